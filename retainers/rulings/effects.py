"""Carrying out what the rules, or the GM's ruling, call for."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.acts import Draft
from campaigns.models import Mark, Roll
from retainers.loyalty import scores
from retainers.models import Engagement, Retainer
from retainers.pay import actions as pay
from retainers.pay import paydays
from retainers.rulings import docket
from retainers.service import departures
from rules import effects
from rules.refusal import Refusal


def apply(
    act: Draft,
    engagement: Engagement,
    called_for: Iterable[effects.Effect],
    *,
    roll: Roll | None = None,
    place: UUID | None = None,
    amount: int | None = None,
) -> None:
    """`roll` and `place` are where the effects came from. `amount` is the sum of any gift."""
    retainer = engagement.retainer
    for effect in called_for:
        match effect:
            case effects.Shift():
                scores.shift(act, retainer, effect.track, effect.by, effect.reason, roll)
            case effects.Ask():
                docket.put(act, engagement, effect)
            case effects.Leave():
                departures.leave(act, engagement, effect.how)
            case effects.Absent():
                departures.set_absence(act, engagement, effect.how)
            case effects.Perish():
                departures.die(act, engagement)
            case effects.Grievance():
                act.change(engagement, aggrieved=True)
            case effects.MarkPlace():
                mark_place(act, place, effect.cause, retainer)
            case effects.PayOwed():
                pay.pay(act, engagement)
            case effects.Excuse():
                paydays.excuse(act, engagement)
            case effects.Gift():
                if not amount:
                    raise Refusal("Say how much is paid.", "amount")
                pay.give(act, engagement, effect.kind, amount)
            case effects.Repute():
                leader = act.own(engagement.leader)
                act.change(leader, sheet=act.system.reputed(leader.sheet, effect.by))
                act.tell(f"Word spreads about how {leader} treats retainers.")
            case _:
                raise ValueError(f"{effect!r} belongs to an offer.")


def mark_place(act: Draft, place: UUID | None, cause: str, about: Retainer) -> None:
    if place:
        act.add(Mark(place_id=place, cause=cause, about=about.name, day=act.today))
        act.confide("That will count against the party when hiring here.")
