"""Entering service without an offer: enlisting, transferring and rehiring."""

from collections.abc import Mapping
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import departures, engagements, rulings, scores, sheets, wages
from retainers.actions.corrections import TRANSFERRED
from retainers.actions.engagements import Position
from retainers.actions.preconditions import require_running
from retainers.actions.slots import Slots
from retainers.models import Engagement, Retainer
from rules import history
from rules.field_specs import Sheet
from rules.history import LEAVES, Fact, History
from rules.kinds import KINDS
from rules.refusal import Refusal
from rules.wages import ORDINARY


@action(Act.Kind.SERVICE)
def enlist(
    act: Draft,
    name: str,
    post: Position,
    kind: str = "retainer",
    sheet: Sheet | None = None,
    day: int | None = None,
    starting: Mapping[str, int] | None = None,
    prepaid_days: int = 0,
    facts: History | None = None,
    **rest: Any,
) -> Retainer:
    """Add someone who already serves. `facts` are the dated terms that they bring along."""
    sheets.check_retainer_limit(act, 1)
    if rest.get("heads", 1) > 1 and KINDS[kind].fills_slot and act.system.companies:
        raise Refusal("Each in a company has a slot and a die. Add them one at a time.", "heads")
    retainer = sheets.new_retainer(act, name, kind, sheet or {}, **rest)
    _announce(act, retainer, "entered the service of", post, day)
    began, facts = act.today if day is None else day, facts or []
    if prepaid_days:
        if not post.terms.daily_wage(act.campaign.calendar):
            raise Refusal(
                "There is no wage by the day, week or month for a patron to prepay.", "wage"
            )
        facts = history.add(facts, Fact("prepaid", began, until=began + prepaid_days))
        act.tell(f"A patron has paid the ordinary wage until day {began + prepaid_days}.")
    engagements.engage(act, retainer, post, began, starting, facts)
    return retainer


@action(Act.Kind.SERVICE)
def transfer(act: Draft, old: Engagement, post: Position, day: int | None = None) -> None:
    """What is owed stays with the old employer. Wounds, absence and all terms carry over."""
    retainer = require_running(old).retainer
    if (post.employer.id, post.leader.id) == (old.employer_id, old.leader_id):
        raise Refusal(f"{retainer} serves {post.employer} already.", "employer")
    _announce(act, retainer, f"passed from {old.employer.mid_sentence} to", post, day)
    absence = retainer.absence
    departures.end(act, old, TRANSFERRED, day)
    new = engagements.engage(act, retainer, post, day)
    carry_over(act, old, new, absence)
    wages.bring_credits(act, old, new)
    rulings.carry_over(act, old, new)
    scores.rebase(act, new, old.basis, f"Passed to {post.leader}")


def carry_over(act: Draft, old: Engagement, new: Engagement, absence: str) -> None:
    """What follows a person from one engagement to another, besides their dated facts."""
    act.change(new, generous=old.generous)
    act.change(new.retainer, absence=absence)


@action(Act.Kind.SERVICE)
def rehire(act: Draft, old: Engagement, post: Position, day: int | None = None) -> None:
    """Take back one who left or died. It is a new spell, unless there was no break."""
    retainer = old.retainer
    if old.ended is None or retainer.engagement_id != old.id:
        raise Refusal(f"{retainer} is in service already.")
    if retainer.status == Retainer.Status.STEPPED_UP:
        raise Refusal(f"{retainer} is a player character now.")
    day = act.today if day is None else day
    if day < old.ended:
        raise Refusal(f"{retainer}’s last service ended on day {old.ended}.", "day")
    _announce(act, retainer, "returned to the service of", post, day)
    if retainer.status == Retainer.Status.DEAD:
        rulings.close(act, retainer)
        act.change(retainer, hp=max(retainer.hp, 1))
    basis, new = old.basis, old
    if (post.employer.id, day) == (old.employer_id, old.ended):
        engagements.reopen(act, old, post)
    else:
        facts = history.with_span_ended(retainer.facts, LEAVES, old.ended)
        # Every term starts afresh, so none that is later entered for an earlier spell runs on.
        steps = [*engagements.steps_of(post.terms, day), Fact("rate", day, ORDINARY)]
        new = engagements.engage(act, retainer, post, day, facts=history.add(facts, *steps))
        wages.bring_credits(act, old, new)
    scores.rebase(act, new, basis, f"Rehired by {post.leader}")


def _announce(act: Draft, retainer: Retainer, verb: str, post: Position, day: int | None) -> None:
    act.tell(f"{retainer} {verb} {post.employer.mid_sentence}{engagements.as_of_text(act, day)}")
    coinage = act.system.coinage
    upkeep = (
        f", with {coinage.show(post.terms.upkeep)} a day in upkeep" if post.terms.upkeep else ""
    )
    if act.system.pay:
        act.tell(f"The terms: {post.terms.describe(coinage)}{upkeep}.")
    act.insist(Slots.of(act).objections(retainer, post.leader))
    Slots.of(act).seat(retainer, post.leader)
