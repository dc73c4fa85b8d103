"""Making a game's own moves, such as a full rest."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import effects, rulings
from retainers.actions.preconditions import require_running
from retainers.models import Engagement
from rules.field_specs import fill
from rules.moves import Move
from rules.refusal import Refusal
from rules.wording import pluralize


@action(Act.Kind.SHEET)
def make(
    act: Draft, engagement: Engagement, move: Move, options: Mapping[str, Any] | None = None
) -> None:
    field_specs = move.field_specs(rulings.situation(require_running(engagement)))
    made = move.make(rulings.situation(engagement, options=fill(field_specs, options or {})))
    act.tell(f"{engagement.retainer} {made.line}")
    effects.apply(act, engagement, made.effects)


@action(Act.Kind.SHEET)
def make_for_all(act: Draft, engagements: Sequence[Engagement], move: Move) -> None:
    """For each of them to whom it is offered."""
    able = [
        each for each in engagements if move.for_everyone and move.offered(rulings.situation(each))
    ]
    if not able:
        raise Refusal(f"{move.label} would do nothing for anyone here.")
    act.tell(f"{move.label} for {pluralize(len(able), 'retainer')}")
    for engagement in able:
        make(act, engagement, move)
