"""Making an offer to a candidate."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Roll
from retainers.actions import effects, engagements, ledger, payments, reputation, scores
from retainers.actions.candidates import require_candidate, set_apart
from retainers.actions.engagements import Position
from retainers.actions.open_offers import as_stored, describe_offer, last_picked, open_offer
from retainers.actions.slots import Slots
from retainers.models import Employer, Retainer, ScoreEvent
from retainers.models.retainers import terms_from_json
from rules.capabilities.hiring import SIGNING
from rules.checks import CheckResult, PreparedCheck, Situation
from rules.effects import Decline, Hire, MarkPlace
from rules.field_specs import Sheet
from rules.offers import AS_ASKED, Offer
from rules.shares import show_share
from rules.system import System

_ANSWERS = {
    "refused": "turned down",
    "hesitant": "hesitated over",
    "undecided": "is thinking over",
}


def expected_share(system: System, candidate: Retainer, leader: Employer) -> Fraction:
    if not candidate.takes_share:
        return Fraction()
    return system.leadership.expected_share(leader.sheet, candidate.sheet, candidate.kind)


def _weighed(campaign: Campaign, candidate: Retainer, post: Position) -> Offer:
    """What the rules lead them to expect counts as asked for."""
    asks = terms_from_json(candidate.asks)
    share = max(asks.share, expected_share(campaign.system, candidate, post.leader))
    return Offer(post.terms, replace(asks, share=share), campaign.calendar)


def proposal(campaign: Campaign, candidate: Retainer, post: Position) -> Sheet:
    """The options of the hiring roll that an offer has until the GM picks others."""
    if not (hiring := campaign.system.hiring_for(candidate.kind)):
        return {}
    least = hiring.least_signing(candidate.sheet)
    return hiring.proposal(_weighed(campaign, candidate, post)) | (
        {SIGNING: least} if least else {}
    )


def _options(campaign: Campaign, candidate: Retainer, post: Position, picked: Sheet) -> Sheet:
    said = {key: value for key, value in picked.items() if value is not None}
    return proposal(campaign, candidate, post) | said


def _signing_sum(system: System, candidate: Retainer, options: Sheet) -> int:
    """For each head."""
    hiring = system.hiring_for(candidate.kind)
    return hiring.signing_sum(options) if hiring else 0


def prepare(
    campaign: Campaign, candidate: Retainer, post: Position, picked: Sheet
) -> PreparedCheck | None:
    """The hiring roll, if the game has one for their kind."""
    if not (hiring := campaign.system.hiring_for(candidate.kind)):
        return None
    held = reputation.marks(campaign, candidate.place_id)
    situation = Situation(
        post.leader.sheet,
        candidate.sheet,
        options=_options(campaign, candidate, post, picked),
        reputation=reputation.offer_modifiers(campaign, held, post.leader),
        hesitant=candidate.stance == "hesitant",
    )
    return hiring.prepare(situation)


def objections(
    campaign: Campaign, candidate: Retainer, post: Position, picked: Sheet, rolling: bool = True
) -> Iterator[str]:
    system = campaign.system
    if (candidate.arrives or 0) > campaign.today:
        yield f"{candidate} won’t be here until day {candidate.arrives}."
    yield from Slots(campaign).objections(candidate, post.leader)
    if not (rolling and system.hiring_for(candidate.kind)):
        return
    signing = _signing_sum(system, candidate, _options(campaign, candidate, post, picked))
    if signing < (least := _signing_sum(system, candidate, proposal(campaign, candidate, post))):
        yield f"{candidate} won’t hear of less than {system.coinage.show(least)} for signing."
    if candidate.stance == "refused":
        yield f"{candidate} has said no already."
    if candidate.stance == "hesitant":
        last = terms_from_json(candidate.last_offer)
        before = _signing_sum(system, candidate, last_picked(system, candidate))
        if not post.terms.improves_on(last, campaign.calendar, besides=signing - before):
            yield (
                f"{candidate} will only think again for better terms than "
                f"{describe_offer(system, last, before)}: raise one, and lower neither."
            )


def warnings(campaign: Campaign, candidate: Retainer, post: Position) -> Iterator[str]:
    """What the GM may want to weigh in the roll's context."""
    expected = expected_share(campaign.system, candidate, post.leader)
    if post.terms.share < expected:
        yield f"By the rules, {candidate} expects a share of at least {show_share(expected)}."
    hiring, offer = campaign.system.hiring_for(candidate.kind), _weighed(campaign, candidate, post)
    if hiring and hiring.proposes and (worth := hiring.worth(offer)) != AS_ASKED:
        yield f"These terms are worth {worth:,}% of what was asked."
    elif offer.terms.improves_on(offer.asks, campaign.calendar):
        yield "This is more than was asked."
    elif offer.asks.improves_on(offer.terms, campaign.calendar):
        yield "This is less than was asked."


@action(Act.Kind.HIRING)
def make_offer(
    act: Draft,
    candidate: Retainer,
    post: Position,
    options: Mapping[str, Any] | None = None,
    dice: Sequence[int] | None = None,
    rolling: bool = True,
    chosen_leader: Employer | None = None,
    heads: int | None = None,
) -> None:
    """Roll for an offer, to `heads` of a group; or, if not `rolling`, take it as accepted."""
    picked = {key: value for key, value in (options or {}).items() if value is not None}
    act.insist(objections(act.campaign, require_candidate(candidate), post, picked, rolling))
    set_apart(act, candidate, heads or candidate.heads)
    signing = _signing_sum(act.system, candidate, _options(act.campaign, candidate, post, picked))
    if signing:  # Before the roll, or else a yes would be refused and a no would stand.
        ledger.refuse_overdraft(act, post.employer, signing * candidate.heads)
    if not (prepared := prepare(act.campaign, candidate, post, picked) if rolling else None):
        _hire(act, candidate, post, signing)
        if act.system.hiring_for(candidate.kind):
            act.tell_gm("The GM waived the hiring roll.")
        return
    result, roll = act.roll(f"{candidate} · offer from {post.employer}", prepared, dice)
    for effect in result.effects:
        match effect:
            case Hire():
                _hire(act, candidate, post, signing)
                _note_in_history(act, candidate, result, roll)
            case Decline(stance=stance):
                if (candidate.stance, stance, result.tone) == ("hesitant", "refused", "plain"):
                    act.tell_gm("Hesitating twice is a no, though it harms no reputation.")
                offer = as_stored(candidate, post, picked, chosen_leader)
                act.change(candidate, stance=stance, last_offer=offer)
                act.rely_on(candidate, "status")
                whose, terms = (
                    post.employer.mid_sentence,
                    describe_offer(act.system, post.terms, signing),
                )
                act.headline(f"{candidate} {_ANSWERS[stance]} {whose}’s offer of {terms}")
            case MarkPlace(cause=cause):
                reputation.mark_place(act, candidate.place_id, cause, candidate, post.leader)
            case _:
                assert candidate.engagement
                effects.apply(act, candidate.engagement, [effect])


def _hire(act: Draft, candidate: Retainer, post: Position, signing: int) -> None:
    engagement = engagements.engage(act, candidate, post)
    terms = f" for {post.terms.describe(act.system.coinage)}" if act.system.pay else ""
    act.headline(f"{post.employer} hired {candidate}{terms}")
    if signing:
        payments.give(act, engagement, "bonus", signing * candidate.heads, "For signing")


def _note_in_history(act: Draft, hired: Retainer, result: CheckResult, roll: Roll) -> None:
    for key in act.system.scores.tracks_for(hired.kind) or [ScoreEvent.NO_SCORE]:
        scores.note(act, hired, key, f"Offer: {result.label.lower()}", roll=roll)


@action(Act.Kind.HIRING)
def roll_again(act: Draft, candidate: Retainer, dice: Sequence[int] | None = None) -> None:
    """Put the same offer to someone who was undecided."""
    offer = open_offer(act.campaign, candidate)
    make_offer(act, candidate, offer.post, offer.picked, dice, chosen_leader=offer.chosen_leader)
