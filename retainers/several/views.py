from uuid import UUID

from django.http import Http404, HttpResponse

from campaigns.web.access import gm_button, gm_form
from campaigns.web.asking import ask
from campaigns.web.request import ActRequest, TableRequest
from retainers import loading
from retainers.models import Engagement
from retainers.pay import actions as paying
from retainers.several import actions, forms
from rules.refusal import Refusal


def _chosen(request: TableRequest) -> list[Engagement]:
    """By engagement, from the roster's ticks or from a form's list with commas."""
    try:
        ids = {UUID(pk) for ticked in request.POST.getlist("chosen") for pk in ticked.split(",")}
    except ValueError:
        raise Http404 from None
    if not ids:
        raise Refusal("Tick some retainers on the roster first.")
    if not (found := loading.by_id(request.campaign, ids)):
        raise Refusal("They are no longer on the roster.")
    return found


@gm_form
def check(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.CheckSeveralForm, actions.run_check, _chosen(request))


@gm_form
def pay(request: TableRequest) -> HttpResponse | None:
    action = paying.pay_in_part if "in_part" in request.POST else paying.pay_all
    owed = [each for each in _chosen(request) if each.owed > 0]
    if not owed:
        raise Refusal("None of them is owed anything.")
    return ask(request, forms.PaySeveralForm, action, owed)


@gm_form
def shift(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.ShiftSeveralForm, actions.shift, _chosen(request))


@gm_form
def transfer(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.TransferSeveralForm, actions.transfer, _chosen(request))


@gm_form
def dismiss(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.DismissSeveralForm, actions.dismiss, _chosen(request))


@gm_button
def absence(request: ActRequest) -> None:
    how = "" if "back" in request.POST else "stayed behind"
    actions.set_absence(request.act, _chosen(request), how)
