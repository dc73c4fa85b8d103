from uuid import UUID

from django.http import HttpResponse

from campaigns.web.access import form_view
from campaigns.web.form_views import handle_form
from campaigns.web.request import MemberRequest
from retainers.actions import factors, loyalty, party_rulings, presence
from retainers.forms.factors import FactorsForm
from retainers.forms.loyalty import CheckForm, ShiftForm
from retainers.models import Engagement
from retainers.views.lookups import find_employer, find_service


@form_view()
def check_one(request: MemberRequest, retainer_id: UUID) -> HttpResponse | None:
    return handle_form(request, CheckForm, loyalty.run_check, [find_service(request, retainer_id)])


@form_view()
def check_present(request: MemberRequest, employer_id: UUID | None = None) -> HttpResponse | None:
    """Everyone who is with the party, in one retinue or in all."""
    serving = Engagement.of(request.campaign).running()
    if employer_id:
        serving = serving.filter(employer=find_employer(request, employer_id))
    present = presence.with_the_party(request.campaign, serving.with_people())
    fit = [each for each in present if each.is_fit_to_check]
    return handle_form(request, CheckForm, party_rulings.check_together, fit)


@form_view()
def shift(request: MemberRequest, retainer_id: UUID) -> HttpResponse | None:
    return handle_form(request, ShiftForm, loyalty.shift, find_service(request, retainer_id))


@form_view()
def pick_factors(request: MemberRequest, retainer_id: UUID) -> HttpResponse | None:
    return handle_form(request, FactorsForm, factors.pick, [find_service(request, retainer_id)])
