"""Adding, revealing and passing over candidates."""

from collections.abc import Sequence
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act, Place
from retainers.actions import belongings, sheets
from retainers.models import Retainer
from retainers.models.retainers import terms_as_json
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.terms import Terms
from rules.wording import join_names

SHARED_BY_A_GROUP = (
    *("name", "kind", "sheet", "revealed", "place_id", "arrives", "asks", "starts"),
    *("stance", "last_offer", "character", "notes", "gm_notes", "goal", "fear", "tie"),
)


@action(Act.Kind.HIRING)
def add_candidate(
    act: Draft, place: Place, name: str, kind: str, sheet: Sheet, asks: Terms, **rest: Any
) -> Retainer:
    sheets.check_retainer_limit(act, 1)
    act.tell_gm(f"{name} is looking for work in {place}")
    return new_candidate(act, place, name, kind, sheet, asks, **rest)


def new_candidate(
    act: Draft, place: Place, name: str, kind: str, sheet: Sheet, asks: Terms, **rest: Any
) -> Retainer:
    return sheets.new_retainer(
        act, name, kind, sheet, place=place, asks=terms_as_json(asks), **rest
    )


def set_apart(act: Draft, group: Retainer, heads: int) -> None:
    """Make a group of candidates this many. The rest stay on as a group of their own."""
    if heads > group.heads:
        raise Refusal(f"There are only {group.heads:,} of them.", "heads")
    if heads < group.heads:
        sheets.check_retainer_limit(act, 1)
        alike = {name: getattr(group, name) for name in SHARED_BY_A_GROUP}
        rest = sheets.new_retainer(act, heads=group.heads - heads, **alike)
        belongings.part_with(act, group, rest, of=group.heads)
        tell = act.tell if rest.revealed else act.tell_gm
        tell(f"{group}: {rest.heads:,} more are still looking for work")
        act.change(group, heads=heads)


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
