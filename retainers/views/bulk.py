from uuid import UUID

from django.http import Http404, HttpResponse

from campaigns.web.access import button_view, form_view
from campaigns.web.form_views import handle_form
from campaigns.web.request import ActRequest, MemberRequest
from retainers.actions import bulk, conditions, payments, table_rolls
from retainers.forms.bulk import (
    BulkCheckForm,
    BulkConditionForm,
    BulkDamageForm,
    BulkDismissForm,
    BulkFactorsForm,
    BulkForm,
    BulkPayForm,
    BulkSaveForm,
    BulkShiftForm,
    BulkTransferForm,
)
from retainers.models import Engagement, Retainer
from rules.refusal import Refusal


def _chosen(request: MemberRequest) -> list[Engagement]:
    """By engagement, from the roster's ticks or from a form's list with commas."""
    try:
        ids = {UUID(pk) for ticked in request.POST.getlist("chosen") for pk in ticked.split(",")}
    except ValueError:
        raise Http404 from None
    if not ids:
        raise Refusal("Tick some retainers on the roster first.")
    if not (found := Engagement.of(request.campaign).with_people(ids)):
        raise Refusal("They are no longer on the roster.")
    return found


@form_view()
def check(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkCheckForm, bulk.run_check, _chosen(request))


def _people(request: MemberRequest) -> list[Retainer]:
    return BulkForm.people(_chosen(request))


@form_view()
def save(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkSaveForm, table_rolls.make_check, _people(request))


@form_view()
def damage(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkDamageForm, table_rolls.take_damage, _people(request))


@form_view()
def condition(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkConditionForm, conditions.tag, _people(request))


@form_view()
def pay(request: MemberRequest) -> HttpResponse | None:
    action = payments.pay_in_part if "in_part" in request.POST else payments.pay_all
    owed = [each for each in _chosen(request) if each.owed > 0]
    if not owed:
        raise Refusal("None of them is owed anything.")
    return handle_form(request, BulkPayForm, action, owed)


@form_view()
def shift(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkShiftForm, bulk.shift, _chosen(request))


@form_view()
def factors(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkFactorsForm, bulk.pick_factors, _chosen(request))


@form_view()
def transfer(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkTransferForm, bulk.transfer, _chosen(request))


@form_view()
def dismiss(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, BulkDismissForm, bulk.dismiss, _chosen(request))


@button_view()
def absence(request: ActRequest) -> None:
    how = "" if "back" in request.POST else "stayed behind"
    bulk.set_absence(request.act, _chosen(request), how)
