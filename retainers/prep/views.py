from uuid import UUID

from django.http import HttpResponse

from campaigns.models import Clock, Preparation
from campaigns.web.access import find, gm_button, gm_form, gm_page
from campaigns.web.asking import about, ask
from campaigns.web.request import ActRequest, TableRequest
from campaigns.web.showing import Context, show_cached
from retainers.hiring import reputation
from retainers.prep import actions, forms


@gm_page
def prep(request: TableRequest) -> HttpResponse:
    def build() -> Context:
        campaign = request.campaign
        clocks = list(Clock.of(campaign).filter(retired=False, key=""))
        name, note = reputation.clock(campaign), Preparation.of(campaign).first()
        return {
            "title": "Prep",
            "clocks": [*clocks, name] if name and name.filled else clocks,
            "has_fronts": any(clock.front for clock in clocks),
            "note": [(label, getattr(note, key, "")) for key, (label, _) in forms.HEADINGS.items()],
        }

    return show_cached(request, "prep/prep.html", build)


def _clock(request: TableRequest, pk: UUID) -> Clock:
    return find(request, Clock, pk)


edit_clock = about(_clock, forms.ClockForm, actions.edit_clock)


@gm_form
def add_clock(request: TableRequest) -> HttpResponse | None:
    return ask(request, forms.ClockForm, actions.add_clock)


@gm_button
def tick(request: ActRequest, clock_id: UUID) -> None:
    actions.tick(request.act, _clock(request, clock_id), -1 if "back" in request.POST else 1)


@gm_button
def touch(request: ActRequest, clock_id: UUID) -> None:
    actions.set_touched(request.act, _clock(request, clock_id), "untouched" not in request.POST)


@gm_button
def retire_clock(request: ActRequest, clock_id: UUID) -> None:
    actions.retire_clock(request.act, _clock(request, clock_id))


@gm_button
def between_sessions(request: ActRequest) -> None:
    actions.between_sessions(request.act)


@gm_form
def prepare(request: TableRequest) -> HttpResponse | None:
    return ask(
        request, forms.PreparationForm, actions.prepare, Preparation.of(request.campaign).first()
    )
