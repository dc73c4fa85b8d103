from uuid import UUID

from django.http import Http404, HttpResponse

from campaigns.web.access import member_form, member_page
from campaigns.web.asking import ask
from campaigns.web.request import TableRequest
from campaigns.web.showing import Context, show_cached
from retainers.companies import actions, boards
from retainers.companies.forms import OrderForm
from retainers.loading import find_employer, public_employers
from retainers.players import rights


@member_page
def company(request: TableRequest, employer_id: UUID) -> HttpResponse:
    def build() -> Context:
        for employer in public_employers(request.campaign.id):
            if employer.id == employer_id and request.campaign.system.companies:
                return {
                    "title": f"{employer.name}’s Company",
                    "boards": [boards.board(request.member, employer)],
                }
        raise Http404

    return show_cached(request, "companies/company.html", build)


@member_form
def order(request: TableRequest, employer_id: UUID) -> HttpResponse | None:
    employer = find_employer(request, employer_id)
    rights.claim(request, rights.to_command, employer.id)
    return ask(request, OrderForm, actions.give_order, employer)
