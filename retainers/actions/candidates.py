"""Searching for, adding, revealing and passing over candidates."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Place
from retainers.actions import ledger, sheets
from retainers.models import Employer, Retainer
from retainers.models.retainers import terms_as_json
from rules.dice import roll_dice
from rules.field_specs import Sheet
from rules.people import Personality
from rules.refusal import Refusal
from rules.terms import Terms
from rules.wording import join_names, pluralize

REMEMBERED = 60
"""How many of the latest retainers a new applicant is made to differ from."""


def _met(campaign: Campaign) -> QuerySet[Retainer, Any]:
    return Retainer.of(campaign).reverse()[:REMEMBERED].values_list(*Personality._fields)


@action(Act.Kind.HIRING)
def search(
    act: Draft,
    place: Place,
    source: str,
    dice: Sequence[int] | None = None,
    payer: Employer | None = None,
    cost: int = 0,
) -> list[Retainer]:
    """Look for candidates, who stay hidden from the players until they are revealed."""
    system = act.system
    faces = roll_dice(system.recruiting.search_dice, act.rng, dice)
    applicants = system.recruiting.applicants(
        source,
        faces,
        large_town=place.large,
        party=[each.sheet for each in Employer.of(act.campaign).in_play() if not each.is_party],
        known="\n".join(text[:500] for row in _met(act.campaign) for text in row),
        rng=act.rng,
    )
    sheets.check_retainer_limit(act, len(applicants))
    found = [
        _candidate(
            act,
            place,
            kind="retainer",
            sheet=sheet,
            asks=asks,
            starts=dict(scores),
            **who._asdict(),
        )
        for who, sheet, asks, scores in applicants
    ]
    act.tell_gm(f"{pluralize(len(found), 'candidate')} turned up in {place}")
    label = system.recruiting.sources[source].label
    rolled = " and ".join(map(str, faces)) + (", with more in a large town" if place.large else "")
    act.tell_gm(f"{label}: rolled {rolled}. {join_names([c.name for c in found], 6)}.")
    if payer and cost:
        ledger.post(
            act, "expense", cost, payer, outsider=place.name, memo="A notice of help wanted"
        )
        act.tell(f"{payer} paid {system.coinage.show(cost)} to post a notice in {place}")
    return found


@action(Act.Kind.HIRING)
def add_candidate(
    act: Draft, place: Place, name: str, kind: str, sheet: Sheet, asks: Terms, **rest: Any
) -> Retainer:
    sheets.check_retainer_limit(act, 1)
    act.tell_gm(f"{name} is looking for work in {place}")
    return _candidate(act, place, name, kind, sheet, asks, **rest)


def _candidate(
    act: Draft, place: Place, name: str, kind: str, sheet: Sheet, asks: Terms, **rest: Any
) -> Retainer:
    return sheets.new_retainer(
        act, name, kind, sheet, place=place, asks=terms_as_json(asks), **rest
    )


@action(Act.Kind.HIRING)
def edit_candidate(act: Draft, candidate: Retainer, asks: Terms, **rest: Any) -> None:
    sheets.edit(act, require_candidate(candidate), asks=terms_as_json(asks), **rest)


@action(Act.Kind.HIRING)
def reveal(act: Draft, candidates: Sequence[Retainer]) -> None:
    for candidate in candidates:
        act.change(require_candidate(candidate), revealed=True)
    if candidates:
        names = join_names([candidate.name for candidate in candidates])
        act.tell(f"Looking for work in {candidates[0].place}: {names}")


@action(Act.Kind.HIRING)
def hide(act: Draft, candidate: Retainer) -> None:
    act.change(require_candidate(candidate), revealed=False)
    act.tell_gm(f"{candidate} is hidden from the players again")


@action(Act.Kind.HIRING)
def pass_over(act: Draft, candidate: Retainer) -> None:
    act.change(require_candidate(candidate), status=Retainer.Status.PASSED_OVER)
    act.tell(f"{candidate} is no longer looking for work")


def require_candidate(candidate: Retainer) -> Retainer:
    if candidate.status != Retainer.Status.CANDIDATE:
        raise Refusal(f"{candidate} is no longer a candidate.")
    return candidate
