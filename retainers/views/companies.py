from uuid import UUID

from django.http import Http404, HttpResponse

from campaigns.web.access import form_view, page_view
from campaigns.web.form_views import handle_form
from campaigns.web.rendering import Context, show_cached
from campaigns.web.request import MemberRequest
from retainers import permissions
from retainers.actions import companies
from retainers.display import boards
from retainers.forms.companies import OrderForm
from retainers.models import Employer
from retainers.views.lookups import claim_right, find_employer


@page_view(players=True)
def company(request: MemberRequest, employer_id: UUID) -> HttpResponse:
    def build() -> Context:
        for employer in Employer.of(request.campaign).party_last().public():
            if employer.id == employer_id and request.campaign.system.companies:
                return {
                    "title": f"{employer.name}’s Company",
                    "boards": [boards.board(request.member, employer)],
                }
        raise Http404

    return show_cached(request, "companies/company.html", build)


@form_view(players=True)
def order(request: MemberRequest, employer_id: UUID) -> HttpResponse | None:
    employer = find_employer(request, employer_id)
    claim_right(request, permissions.to_command, employer.id)
    return handle_form(request, OrderForm, companies.give_order, employer)
