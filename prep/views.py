from uuid import UUID

from django.http import HttpResponse

from campaigns.models import Clock, Preparation
from campaigns.web.access import button_view, find, form_view, page_view
from campaigns.web.form_views import handle_form, row_form_view
from campaigns.web.rendering import Context, show_cached
from campaigns.web.request import ActRequest, MemberRequest
from prep import actions, contests, forms
from prep.contest_forms import OpposedForm
from prep.encounters import FoesForm, party_budget
from retainers.actions import reputation


@page_view()
def prep(request: MemberRequest) -> HttpResponse:
    def build() -> Context:
        campaign = request.campaign
        clocks = list(Clock.of(campaign).filter(retired=False, key=""))
        name, note = reputation.clock(campaign), Preparation.of(campaign).first()
        return {
            "title": "Prep",
            "clocks": [*clocks, name] if name and name.filled else clocks,
            "has_fronts": any(clock.front for clock in clocks),
            "note": [(label, getattr(note, key, "")) for key, (label, _) in forms.HEADINGS.items()],
            "contests": {contest["first"].id for contest in contests.contests_among(clocks)},
            **_encounters(request),
        }

    return show_cached(request, "prep/prep.html", build)


def _encounters(request: MemberRequest) -> Context:
    if not (encounters := request.campaign.system.encounters):
        return {}
    party, foes = party_budget(request.campaign, encounters), FoesForm(encounters, request.GET)
    rating = encounters.rate(foes.cleaned_data, party.budgets) if foes.is_valid() else None
    return {"party": party, "foes": foes, "rating": rating}


@form_view()
def opposed(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, OpposedForm, contests.roll_opposed)


def _clock(request: MemberRequest, pk: UUID) -> Clock:
    return find(request, Clock, pk)


edit_clock = row_form_view(_clock, forms.ClockForm, actions.edit_clock)


@form_view()
def add_clock(request: MemberRequest) -> HttpResponse | None:
    return handle_form(request, forms.ClockForm, actions.add_clock)


@button_view()
def tick(request: ActRequest, clock_id: UUID) -> None:
    actions.tick(request.act, _clock(request, clock_id), -1 if "back" in request.POST else 1)


@button_view()
def touch(request: ActRequest, clock_id: UUID) -> None:
    actions.set_touched(request.act, _clock(request, clock_id), "untouched" not in request.POST)


@button_view()
def retire_clock(request: ActRequest, clock_id: UUID) -> None:
    actions.retire_clock(request.act, _clock(request, clock_id))


@button_view()
def between_sessions(request: ActRequest) -> None:
    actions.between_sessions(request.act)


@form_view()
def prepare(request: MemberRequest) -> HttpResponse | None:
    return handle_form(
        request,
        forms.PreparationForm,
        actions.save_preparation,
        Preparation.of(request.campaign).first(),
    )
