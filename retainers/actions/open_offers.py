"""The last offer made to a candidate: storing it, and reading it back to make it again."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from campaigns.fingerprints import fingerprint
from campaigns.models import Campaign
from retainers.actions.engagements import Position
from retainers.actions.slots import Slots
from retainers.models import Employer, Retainer
from retainers.models.retainers import terms_as_json, terms_from_json
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.system import System
from rules.terms import USUAL_PAYDAY, Terms

FINE_PRINT = ("upkeep", "payday", "autopay", "from_cut")
"""The terms of an offer that a candidate doesn't bargain over."""


class OpenOffer(NamedTuple):
    """An offer that is still on the table. `picked` are the roll's options that the GM chose."""

    post: Position
    picked: Sheet
    chosen_leader: Employer | None

    def describe(self, system: System) -> str:
        signing = system.hiring.signing_sum(self.picked) if system.hiring else 0
        terms = describe_offer(system, self.post.terms, signing)
        return f"{terms}, from {self.post.employer.mid_sentence}"


def describe_offer(system: System, terms: Terms, signing: int) -> str:
    besides = f", with {system.coinage.show(signing)} for signing" if signing else ""
    return terms.describe(system.coinage) + besides


def as_stored(
    candidate: Retainer, post: Position, picked: Sheet, leader: Employer | None
) -> dict[str, Any]:
    """All of an offer but its dice. `rolls` tells it from the same offer, rolled once before."""
    return {
        **terms_as_json(post.terms),
        **{name: getattr(post.terms, name) for name in FINE_PRINT},
        **({"leader": leader.id.hex} if leader else {}),
        "employer": post.employer.id.hex,
        "options": picked,
        "rolls": candidate.last_offer.get("rolls", 0) + 1,
    }


def last_offer_seen(candidate: Retainer) -> str:
    """For a form or a button, which is refused once another roll has been made."""
    return fingerprint(candidate.stance, candidate.heads, sorted(candidate.last_offer.items()))


def whole_terms(system: System, candidate: Retainer, stored: dict[str, Any]) -> Terms:
    """Those that were asked or offered, with the usual for any that were not stored."""
    terms = terms_from_json(stored)
    usual = replace(
        system.recruiting.usual_terms(candidate.kind), payday=USUAL_PAYDAY.get(terms.per, "")
    )
    return replace(terms, **{name: stored.get(name, getattr(usual, name)) for name in FINE_PRINT})


def last_picked(system: System, candidate: Retainer) -> Sheet:
    """The options of the last roll, but for any that the rules have since taken away."""
    stored = candidate.last_offer.get("options", {})
    specs = system.hiring.field_specs if system.hiring else ()
    return {
        spec.key: stored[spec.key]
        for spec in specs
        if spec.key in stored and not spec.fault(stored[spec.key])
    }


def open_offer(campaign: Campaign, candidate: Retainer) -> OpenOffer:
    """Refused if it can't be rolled again as it stands. The party's is led by whoever has room."""
    employers = list(Employer.of(campaign).in_play())
    offer = open_offer_among(employers, campaign.system, candidate)
    if offer.post.leader.is_party:
        characters = [each for each in employers if not each.is_party]
        leader = Slots(campaign).first_with_room(characters) or offer.post.leader
        return offer._replace(post=replace(offer.post, leader=leader))
    return offer


def open_offer_among(in_play: Sequence[Employer], system: System, candidate: Retainer) -> OpenOffer:
    last, by_id = candidate.last_offer, {each.id.hex: each for each in in_play}
    if not (last and candidate.stance == "undecided" and system.hiring_for(candidate.kind)):
        raise Refusal(f"{candidate} is not thinking over any offer.")
    if not by_id.keys() >= {last[role] for role in ("employer", "leader") if role in last}:
        raise Refusal(f"Whoever made {candidate} that offer is no longer in play. Make a new one.")
    employer, chosen = by_id[last["employer"]], by_id.get(last.get("leader", ""))
    leader = chosen if chosen and employer.is_party else employer
    post = Position(employer, leader, whole_terms(system, candidate, last))
    return OpenOffer(post, last_picked(system, candidate), chosen)
