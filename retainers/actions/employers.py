"""Adding and editing employers, and recording their absences."""

from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import rulings, scores, wages
from retainers.actions.absences import with_absence
from retainers.actions.arms import new_identity
from retainers.actions.engagements import as_of_text
from retainers.models import Employer, Engagement
from rules import history, limits
from rules.field_specs import Sheet
from rules.history import History, Term
from rules.refusal import Refusal


def check_employer_limit(act: Draft, newcomers: int) -> None:
    if Employer.of(act.campaign).characters().count() + newcomers > limits.EMPLOYERS:
        raise Refusal(f"A campaign can hold at most {limits.EMPLOYERS} employers.")


def new_employer(act: Draft, name: str, sheet: Sheet, **rest: Any) -> Employer:
    """Call `check_employer_limit` first."""
    sheet = act.system.sheets.employer_sheet(sheet)
    return act.add(Employer(name=name, sheet=sheet, **new_identity() | rest))


@action(Act.Kind.SERVICE)
def add_employer(act: Draft, name: str, sheet: Sheet, **rest: Any) -> Employer:
    check_employer_limit(act, 1)
    act.tell(f"{name} joined the party")
    _insist_on_own_name(act, name)
    return new_employer(act, name, sheet, **rest)


def _insist_on_own_name(act: Draft, name: str) -> None:
    if any(each.name.casefold() == name.casefold() for each in Employer.of(act.campaign).in_play()):
        act.insist(
            [f"There is an employer called {name} already, and lists won’t tell them apart."]
        )


@action(Act.Kind.SHEET)
def edit_employer(
    act: Draft, employer: Employer, name: str, sheet: Sheet, **rest: str | bool
) -> None:
    before = employer.sheet
    act.change(employer, name=name, sheet=act.system.sheets.employer_sheet(before | sheet), **rest)
    act.tell(f"{employer}’s sheet was edited")
    if employer.sheet != before:
        led = Engagement.of(act.campaign).running().filter(leader=employer)
        for engagement in led.with_people():
            scores.rebase(act, engagement, engagement.basis, f"{employer}’s sheet changed")
            rulings.review(act, engagement, before, engagement.retainer.sheet)


@action(Act.Kind.SERVICE)
def set_away(
    act: Draft, employer: Employer, away: bool, day: int | None = None, until: int | None = None
) -> None:
    """While an employer is away, their retinue's wages, upkeep and rulings pause."""
    day = act.today if day is None else day
    if until is not None:
        act.tell(f"{employer} was away from day {day} until day {until}")
    elif employer.away == away:
        raise Refusal(f"{employer} is {'away' if away else 'back'} already.")
    elif away:
        act.tell(f"{employer} is away{as_of_text(act, day)}, and owes nothing for the time")
    else:
        act.tell(f"{employer} is back{as_of_text(act, day)}")
    begins: Term | None = "away" if away else None
    record_absences(act, employer, with_absence(employer.facts, ["away"], begins, day, until))


def record_absences(act: Draft, employer: Employer, absences: History) -> None:
    """Post the difference to everyone who served them at the time."""
    since = min((each.day for each in {*absences} ^ {*employer.facts}), default=act.today)
    act.pin(act.campaign, "today")
    act.change(
        employer,
        history=[list(each) for each in absences],
        away=bool(history.open_span(absences, ["away"])),
    )
    reached = Engagement.of(act.campaign).running_or_ended_since(since + 1)
    for engagement in [act.own(each) for each in reached.filter(employer=employer).with_people()]:
        wages.recount(act, engagement)
