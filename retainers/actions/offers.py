"""Making an offer to a candidate."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign
from retainers.actions import effects, engagements, reputation, scores
from retainers.actions.candidates import require_candidate, set_apart
from retainers.actions.engagements import Position
from retainers.actions.slots import Slots
from retainers.models import Employer, Retainer, ScoreEvent
from retainers.models.retainers import terms_as_json, terms_from_json
from rules.checks import PreparedCheck, Situation
from rules.effects import Decline, Hire, MarkPlace
from rules.shares import show_share

FINE_PRINT = ("upkeep", "payday", "autopay", "from_cut")
"""The terms of an offer that a candidate doesn't bargain over."""
_ANSWERS = {
    "refused": "turned down",
    "hesitant": "hesitated over",
    "undecided": "is thinking over",
}


def prepare(
    campaign: Campaign, candidate: Retainer, post: Position, options: Mapping[str, Any]
) -> PreparedCheck | None:
    """The hiring roll, in a game that has one."""
    if not campaign.system.hiring:
        return None
    held = reputation.marks(campaign, candidate.place_id)
    situation = Situation(
        post.leader.sheet,
        candidate.sheet,
        options=options,
        reputation=reputation.offer_modifiers(campaign, held),
        hesitant=candidate.stance == "hesitant",
    )
    return campaign.system.hiring.check.prepare(situation)


def objections(
    campaign: Campaign, candidate: Retainer, post: Position, rolling: bool
) -> Iterator[str]:
    yield from Slots(campaign).objections(candidate, post.leader)
    if (candidate.arrives or 0) > campaign.today:
        yield f"{candidate} won’t be here until day {candidate.arrives}."
    if rolling and candidate.stance == "refused":
        yield f"{candidate} has said no already."
    if rolling and candidate.stance == "hesitant":
        last = terms_from_json(candidate.last_offer)
        if not post.terms.improves_on(last, campaign.calendar):
            yield (
                f"{candidate} will only think again for better terms than "
                f"{last.describe(campaign.system.coinage)}: raise one, and lower neither."
            )


def warnings(campaign: Campaign, candidate: Retainer, post: Position) -> Iterator[str]:
    """What the GM may want to weigh in the roll's context."""
    asks, offered = terms_from_json(candidate.asks), post.terms
    expected = campaign.system.leadership.expected_share(post.leader.sheet, candidate.sheet)
    if candidate.takes_share and offered.share < expected:
        yield f"By the rules, {candidate} expects a share of at least {show_share(expected)}."
    if offered.improves_on(asks, campaign.calendar):
        yield "This is more than was asked. You may count it as generous."
    elif asks.improves_on(offered, campaign.calendar):
        yield "This is less than was asked. You may count it against the offer."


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
    act.insist(objections(act.campaign, require_candidate(candidate), post, rolling))
    set_apart(act, candidate, heads or candidate.heads)
    terms = post.terms.describe(act.system.coinage)
    hired = f"{post.employer} hired {candidate}"
    if act.system.pay:
        hired += f" for {terms}"
    prepared = prepare(act.campaign, candidate, post, options or {}) if rolling else None
    if not prepared:
        engagements.engage(act, candidate, post)
        act.headline(hired)
        if act.system.hiring:
            act.tell_gm("The GM waived the hiring roll.")
        return
    result, roll = act.roll(f"{candidate} · offer from {post.employer}", prepared, dice)
    for effect in result.effects:
        match effect:
            case Hire():
                engagements.engage(act, candidate, post)
                act.headline(hired)
                for key in act.system.scores.tracks_for(candidate.kind) or [ScoreEvent.NO_SCORE]:
                    scores.note(act, candidate, key, f"Offer: {result.label.lower()}", roll=roll)
            case Decline(stance=stance):
                offer = _as_sent(post, options or {}, chosen_leader)
                if (candidate.stance, stance, result.tone) == ("hesitant", "refused", "plain"):
                    act.tell_gm("Hesitating twice is a no, though it harms no reputation.")
                act.change(candidate, stance=stance, last_offer=offer)
                act.rely_on(candidate, "status")
                whose = post.employer.mid_sentence
                act.headline(f"{candidate} {_ANSWERS[stance]} {whose}’s offer of {terms}")
            case MarkPlace(cause=cause):
                reputation.mark_place(act, candidate.place_id, cause, candidate)
            case _:
                assert candidate.engagement
                effects.apply(act, candidate.engagement, [effect])


def _as_sent(post: Position, options: Mapping[str, Any], leader: Employer | None) -> dict[str, Any]:
    """All of an offer but its dice, for the form of the next one to open with."""
    return {
        **terms_as_json(post.terms),
        **{name: getattr(post.terms, name) for name in FINE_PRINT},
        **({"leader": leader.id.hex} if leader else {}),
        "employer": post.employer.id.hex,
        "options": {key: value for key, value in options.items() if value is not None},
    }
