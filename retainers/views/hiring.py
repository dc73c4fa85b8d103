from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse

from campaigns.models import Mark, Place
from campaigns.web.access import button_view, find, form_view, page_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.paging import neighbours, page_number
from campaigns.web.rendering import Context, show_cached
from campaigns.web.request import ActRequest, MemberRequest
from retainers.actions import candidates, offers, places, reputation, searches
from retainers.display import candidate_filter
from retainers.display.candidates import candidate_cards, ways_to_search
from retainers.display.offers import offers_on_the_table, reputation_here
from retainers.display.sidebar import recent_acts
from retainers.forms.hiring import CandidateForm, NewCandidateForm
from retainers.forms.offers import OfferForm, RollAgainForm
from retainers.forms.searches import PlaceForm, SearchForm
from retainers.models import Employer, Retainer
from retainers.views.lookups import find_retainer

PAGE = 12


@page_view()
def hiring(request: MemberRequest, place_id: UUID | None = None) -> HttpResponse:
    campaign = request.campaign

    def build() -> Context:
        known = list(Place.of(campaign))
        place = (
            find(request, Place, place_id)
            if place_id
            else campaign.place or next(iter(known), None)
        )
        context = {"title": "Hiring", "places": known, "place": place}
        if not place:
            return context
        recruiting = campaign.system.recruiting
        size = recruiting.size_of(place.size, place.large)
        page, held = page_number(request), reputation.marks(campaign, place.id)
        asked = candidate_filter.hiring_list_filter(request, campaign.system)
        waiting = candidate_filter.filtered(campaign, _waiting(request, place), asked)
        shown = waiting[(page - 1) * PAGE : page * PAGE + 1]
        found = candidate_cards(campaign, shown, for_gm=True)
        undecided = [card.candidate for card in found if card.candidate.stance == "undecided"]
        in_play = list(Employer.of(campaign).in_play()) if undecided or held else []
        return context | {
            "size": recruiting.sizes[size],
            "ways": list(ways_to_search(campaign.system, size)),
            "list_filter": asked,
            "cards": found[:PAGE],
            "hidden": [
                card.candidate.id.hex
                for card in found[:PAGE]
                if not (card.candidate.revealed or card.arrives)
            ],
            "shows_everyone": page == 1 and len(found) <= PAGE and not asked.narrows,
            "marks": [(mark, campaign.system.hiring.causes[mark.cause]) for mark in held]
            if campaign.system.hiring
            else [],
            "clock": reputation.clock(campaign),
            "reputation": reputation_here(campaign, held, in_play),
            "on_the_table": offers_on_the_table(campaign, undecided, in_play),
            "entries": recent_acts(campaign),
            **neighbours(request, page, len(found) > PAGE),
        }

    return show_cached(request, "hiring/hiring.html", build)


def _waiting(request: MemberRequest, place: Place) -> QuerySet[Retainer]:
    return Retainer.of(request.campaign).candidates().filter(place=place)


@form_view()
def add_place(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, PlaceForm, places.add_place)


@button_view()
def travel(request: ActRequest, place_id: UUID) -> None:
    places.travel_to(request.act, find(request, Place, place_id))


@button_view()
def mend(request: ActRequest, mark_id: UUID) -> None:
    reputation.remove_mark(request.act, find(request, Mark, mark_id, "place"))


def _place(request: MemberRequest, pk: UUID) -> Place:
    return find(request, Place, pk)


edit_place = row_form_view(_place, PlaceForm, places.edit_place)
search = row_form_view(_place, SearchForm, searches.search)
add_candidate = row_form_view(_place, NewCandidateForm, candidates.add_candidate)
edit_candidate = row_form_view(find_retainer, CandidateForm, candidates.edit_candidate)
offer = row_form_view(find_retainer, OfferForm, offers.make_offer)
roll_again = row_form_view(find_retainer, RollAgainForm, offers.roll_again)


@button_view()
def clear_name(request: ActRequest) -> None:
    reputation.clear_name(request.act)


@button_view()
def reveal(request: ActRequest, retainer_id: UUID) -> None:
    candidates.reveal(request.act, [find(request, Retainer, retainer_id, "place")])


@button_view()
def reveal_all(request: ActRequest, place_id: UUID) -> None:
    """Those whom the page showed. A request that names none is for all who have arrived."""
    waiting = _waiting(request, find(request, Place, place_id))
    hidden = list(waiting.filter(revealed=False).exclude(arrives__gt=request.campaign.today))
    if "shown" in request.POST:
        shown = request.POST["shown"].split(",")
        hidden = [each for each in hidden if each.id.hex in shown]
    candidates.reveal(request.act, hidden)


@button_view()
def hide(request: ActRequest, retainer_id: UUID) -> None:
    candidates.hide(request.act, find(request, Retainer, retainer_id))


@button_view()
def pass_over(request: ActRequest, retainer_id: UUID) -> None:
    candidates.pass_over(request.act, find(request, Retainer, retainer_id))
