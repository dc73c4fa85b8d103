"""The moments in a fight that call for the party's morale check."""

from collections.abc import Callable, Sequence
from typing import Any

from django.dispatch import receiver

from campaigns.acts import Draft, action
from campaigns.acts.signals import finishing
from campaigns.models import Act, Tracked
from expeditions.actions import party
from expeditions.actions.party import Person
from retainers.actions import party_rulings
from retainers.actions.ruling_causes import effects_of
from retainers.models import Employer, Engagement, Expedition, Retainer, Ruling
from rules.effects import Answer, Ask, MakeCheck
from rules.refusal import Refusal
from rules.wording import join_names

FIRST, EMPLOYER, HALF = TOPICS = ("first down", "employer down", "half down")
Reader = Callable[[Tracked, str], Any]
"""Gives a row's field, as it is or as it was before the act."""


@action(Act.Kind.EXPEDITION)
def set_down(act: Draft, expedition: Expedition, character: Person, down: bool) -> None:
    """Retinue keeps no hit points for a character, so the GM says when one is down."""
    if isinstance(character, Retainer):
        raise Refusal(f"{character} is down by their hit points.", "who")
    expedition, key = party.require_under_way(act, expedition), character.id.hex
    if down != (key in expedition.down):
        others = [each for each in expedition.down if each != key]
        act.change(expedition, down=[*others, key] if down else others)
        act.tell(f"{character} is {'down' if down else 'up again'}")


@receiver(finishing)
def call_for_checks(act: Draft, **signal: Any) -> None:
    if act.retraces or not act.system.scores.checks or not _has_anyone_fallen_or_risen(act):
        return
    for expedition in party.under_way(act):
        _review(act, expedition)


def _has_anyone_fallen_or_risen(act: Draft) -> bool:
    hit, moved = act.changed(Retainer, "hp"), act.changed(Retainer, "status")
    return bool(
        any((each.hp > 0) != (act.was(each, "hp") > 0) for each in hit)
        or any(Retainer.Status.DEAD in (each.status, act.was(each, "status")) for each in moved)
        or act.changed(Employer, "fate")
        or act.changed(Expedition, "down")
    )


def _review(act: Draft, expedition: Expedition) -> None:
    went = party.went(act, expedition)
    retainers = [each for each in went if isinstance(each, Engagement)]
    today = act.campaign.today
    # Those who died on an earlier day were not in this fight.
    accounts = [each for each in went if not each.whereabouts or each.day_of_death == today]
    allies = [p for p in map(party.person_of, accounts) if not party.is_animal_or_vehicle(p)]
    down = [each for each in allies if _is_down(expedition, each, getattr)]
    before = {each for each in allies if _is_down(expedition, each, act.was)}
    leaders = {each.leader_id for each in retainers}
    holds = {
        FIRST: bool(down),
        EMPLOYER: any(each.id in leaders for each in down),
        HALF: len(down) > 1 and 2 * len(down) >= len(allies),
    }
    party_rulings.close(act, expedition, *(topic for topic in TOPICS if not holds[topic]))
    fallen = [each for each in down if each not in before]
    if act.record.is_undo or not fallen:
        return
    names = join_names([each.name for each in fallen])
    if holds[HALF] and not (len(before) > 1 and 2 * len(before) >= len(allies)):
        _ask(act, expedition, retainers, HALF, f"has {len(down)} of {len(allies)} down")
    elif not before:
        _ask(act, expedition, retainers, FIRST, f"has its first ally down, {names}")
    elif any(each.id in leaders for each in fallen):
        _ask(act, expedition, retainers, EMPLOYER, f"has an employer down, {names}")


def _is_down(expedition: Expedition, person: Person, read: Reader) -> bool:
    if isinstance(person, Employer):
        return read(person, "fate") == "died" or person.id.hex in read(expedition, "down")
    is_dead = read(person, "status") == Retainer.Status.DEAD
    return bool(is_dead or (read(person, "hp") <= 0 and person.heads == 1))


def _ask(
    act: Draft, expedition: Expedition, retainers: Sequence[Engagement], topic: str, cause: str
) -> None:
    """It replaces an earlier call that is still open. The game may have called for it already."""
    asked = {r.retainer_id for r in act.added(Ruling) if effects_of(r.answers, "make_check")}
    fit = [each for each in retainers if each.is_fit_to_check and each.retainer_id not in asked]
    checks = dict.fromkeys(party_rulings.battle_check(act, each) for each in fit)
    rolls = [
        MakeCheck(check=check.key, options=tuple(check.at_half_strength.items()))
        for check in checks
        if check and (topic == HALF or check.at_first_death)
    ]
    if rolls:
        answers = (party_rulings.to_roll(act, rolls), Answer(label="Waive"))
        party_rulings.close(act, expedition, *TOPICS)
        text = f"{cause}, which calls for a check."
        party_rulings.ask(act, expedition, Ask(topic=topic, text=text, answers=answers))
