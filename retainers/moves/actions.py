from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.acts import Draft
from retainers.loading import running
from retainers.models import Engagement
from retainers.rulings import docket, effects
from rules.blanks import fill
from rules.moves import Move
from rules.refusal import Refusal
from rules.wording import counted


def make(
    act: Draft, engagement: Engagement, move: Move, options: Mapping[str, Any] | None = None
) -> None:
    blanks = move.blanks(docket.situation(running(engagement)))
    made = move.make(docket.situation(engagement, options=fill(blanks, options or {})))
    act.tell(f"{engagement.retainer} {made.line}")
    effects.apply(act, engagement, made.effects)


def make_for_all(act: Draft, engagements: Sequence[Engagement], move: Move) -> None:
    """For each of them to whom it is offered."""
    able = [
        each for each in engagements if move.for_everyone and move.offered(docket.situation(each))
    ]
    if not able:
        raise Refusal(f"{move.label} would do nothing for anyone here.")
    act.tell(f"{move.label} for {counted(len(able), 'retainer')}")
    for engagement in able:
        make(act, engagement, move)
