from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import find, gm_form
from campaigns.web.asking import ask
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.loyalty import actions
from retainers.loyalty.forms import CheckForm, ShiftForm
from retainers.models import Employer


@gm_form
def check_one(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, CheckForm, actions.run_check, [loading.find_service(request, retainer_id)])


@gm_form
def check_present(request: TableRequest, employer_id: UUID | None = None) -> HttpResponse | None:
    """Everyone who is with the party, in one retinue or in all."""
    if employer_id:
        serving = loading.retinue(request.campaign, find(request, Employer, employer_id))
    else:
        serving = loading.engagements(request.campaign)
    present = [each for each in serving if loading.is_standing(each)]
    return ask(request, CheckForm, actions.run_check, present)


@gm_form
def shift(request: TableRequest, retainer_id: UUID) -> HttpResponse | None:
    return ask(request, ShiftForm, actions.shift, loading.find_service(request, retainer_id))
