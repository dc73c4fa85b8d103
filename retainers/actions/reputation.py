"""The party's reputation: marks against it in one place, and a clock that counts everywhere."""

from collections import Counter
from uuid import UUID

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Clock, Mark
from retainers.models import Employer, Retainer
from rules.checks import Modifier
from rules.refusal import Refusal

KEY = "reputation"


def marks(campaign: Campaign, place: UUID | None) -> list[Mark]:
    return list(Mark.of(campaign).filter(place=place, mended=False)) if place else []


def clock(campaign: Campaign) -> Clock | None:
    """The reputation clock, in a campaign that uses one. It is stored from its first tick."""
    hiring = campaign.system.hiring
    if not hiring or not (rule := hiring.reputation_clock):
        return None
    stored = Clock.of(campaign).filter(key=KEY).first()
    return stored or Clock(key=KEY, name=rule.name, segments=rule.segments)


def local_modifiers(
    campaign: Campaign, held: list[Mark], leader: Employer | None
) -> tuple[Modifier, ...]:
    """What these marks do to an offer by `leader`, or by anyone at all."""
    if not (hiring := campaign.system.hiring):
        return ()

    def counts(mark: Mark) -> bool:
        is_personal = mark.against and mark.cause in hiring.personal_causes
        return not is_personal or (leader is not None and leader.id.hex in mark.against)

    return hiring.local_reputation(Counter(mark.cause for mark in held if counts(mark)))


def offer_modifiers(
    campaign: Campaign, held: list[Mark], leader: Employer | None
) -> tuple[Modifier, ...]:
    """What the party's name does to an offer, in a place that holds these marks."""
    modifiers, hiring = local_modifiers(campaign, held, leader), campaign.system.hiring
    if hiring and (rule := hiring.reputation_clock) and (name := clock(campaign)) and name.is_full:
        return (*modifiers, Modifier("too many deaths", rule.when_full))
    return modifiers


def mark_place(
    act: Draft, place: UUID | None, cause: str, about: Retainer, by: Employer | None = None
) -> None:
    if place and (hiring := act.system.hiring):
        against = [by.id.hex] if by else []
        act.add(Mark(place_id=place, cause=cause, about=about.name, day=act.today, against=against))
        whom = by.mid_sentence if by and cause in hiring.personal_causes else "the party"
        act.tell_gm(f"That will count against {whom} when hiring there.")


@action(Act.Kind.HIRING)
def remove_mark(act: Draft, mark: Mark) -> None:
    act.change(mark, mended=True)
    act.tell_gm(f"{mark.place} no longer holds the matter of {mark.about} against the party")


def count_a_death(act: Draft) -> None:
    if (name := act.keep(_stored_clock)) and not name.is_full:
        act.change(name, filled=name.filled + 1)
        act.tell_gm(f"The reputation clock is at {name.filled} of {name.segments}.")


def _stored_clock(act: Draft) -> Clock | None:
    name = clock(act.campaign)
    return act.add(name) if name and name._state.adding else name


@action(Act.Kind.HIRING)
def clear_name(act: Draft) -> None:
    if not (name := clock(act.campaign)) or not name.filled:
        raise Refusal("The reputation clock is clear already.")
    act.change(name, filled=0)
    act.tell_gm("The party has mended its name, and the reputation clock is cleared")
