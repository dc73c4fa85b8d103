from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import find, form_view
from campaigns.web.form_views import ask
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.actions import loyalty
from retainers.forms.loyalty import CheckForm, ShiftForm
from retainers.models import Employer


@form_view()
def check_one(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, CheckForm, loyalty.run_check, [loading.find_service(request, retainer_id)])


@form_view()
def check_present(request: TableRequest, employer_id: UUID | None = None) -> HttpResponse | None:
    """Everyone who is with the party, in one retinue or in all."""
    if employer_id:
        serving = loading.retinue(request.campaign, find(request, Employer, employer_id))
    else:
        serving = loading.engagements(request.campaign)
    present = [each for each in serving if loading.is_fit_to_check(each)]
    return ask(request, CheckForm, loyalty.run_check, present)


@form_view()
def shift(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, ShiftForm, loyalty.shift, loading.find_service(request, retainer_id))
