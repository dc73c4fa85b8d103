"""Applying the effects of a check, a move or a ruling."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from uuid import UUID

from campaigns.acts import Draft
from campaigns.models import Roll
from retainers.actions import (
    belongings,
    departures,
    engagements,
    experience,
    groups,
    paydays,
    payments,
    reputation,
    rulings,
    scores,
    sheets,
)
from retainers.models import Engagement
from rules import effects
from rules.refusal import Refusal
from rules.terms import show_wage


def apply(
    act: Draft,
    engagement: Engagement,
    called_for: Iterable[effects.Effect],
    *,
    roll: Roll | None = None,
    place: UUID | None = None,
    amount: int | None = None,
    dice: Sequence[int] | None = None,
    how: str = "",
) -> None:
    """`roll` and `place` are where the effects came from. The rest are as typed."""
    retainer = engagement.retainer
    for effect in called_for:
        match effect:
            case effects.Shift():
                scores.shift(act, engagement, effect.track, effect.by, effect.reason, roll)
            case effects.ShiftOnce():
                scores.shift_once(act, engagement, effect.track, effect.by, effect.reason, roll)
            case effects.Ask():
                rulings.open_ruling(act, engagement, effect)
            case effects.Leave():
                departures.leave(act, engagement, effect.how)
            case effects.Absent():
                departures.set_absence(act, engagement, effect.how)
                belongings.ask_about(act, engagement)
            case effects.Recover():
                belongings.recover_as_usual(act, engagement, effect)
            case effects.Perish() if retainer.heads > 1:
                groups.take_casualties(act, engagement, 1, new_fight=False)
            case effects.Perish():
                departures.die(act, engagement, note=how, how=effect.how)
            case effects.Grievance():
                act.change(engagement, aggrieved=True)
            case effects.MarkPlace():
                reputation.mark_place(act, place, effect.cause, retainer, engagement.leader)
            case effects.PayOwed():
                payments.pay(act, engagement)
            case effects.DeferPay():
                paydays.defer_pay(act, engagement)
            case effects.Gift():
                if not amount:
                    raise Refusal("Say how much is paid.", "amount")
                payments.give(act, engagement, effect.kind, amount)
            case effects.ChangeReputation():
                leader = act.own(engagement.leader)
                if hiring := act.system.hiring:
                    act.change(
                        leader, sheet=hiring.with_reputation_changed(leader.sheet, effect.by)
                    )
                act.tell(f"Word spreads about how {leader} treats retainers.")
            case effects.TakeClass():
                experience.take_class(act, engagement, effect.key, dice)
            case effects.RaiseAttribute():
                experience.raise_attribute(act, engagement, effect.key, effect.level)
            case effects.SetTerms():
                _set_terms(act, engagement, effect)
            case effects.Narrate():
                act.announce(f"{retainer} {effect.how}")
            case effects.ChangeSheet(leader=True):
                leader = act.own(engagement.leader)
                act.change(
                    leader,
                    sheet=act.system.sheets.employer_sheet(leader.sheet | dict(effect.changes)),
                )
            case effects.ChangeSheet():
                sheets.change_sheet(act, retainer, retainer.sheet | dict(effect.changes))
            case effects.SetHitPoints():
                sheets.move_hit_points(act, retainer, engagement, effect.to)
            case _:
                raise ValueError(f"{effect!r} belongs to an offer or to an answer.")


def _set_terms(act: Draft, engagement: Engagement, effect: effects.SetTerms) -> None:
    terms = engagement.terms
    if effect.wage and effect.wage <= terms.wage:
        wage = show_wage(terms.wage, terms.per, act.system.coinage)
        act.tell_gm(f"{engagement.retainer} has {wage} already, which stands.")
        return
    wage_asked = terms.wage if effect.wage is None else effect.wage
    share = terms.share if effect.share is None else effect.share
    engagements.change_terms(act, engagement, replace(terms, wage=wage_asked, share=share))
