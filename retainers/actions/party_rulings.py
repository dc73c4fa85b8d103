"""Rulings about a whole expedition: its morale and its hunger."""

from collections.abc import Iterable, Sequence
from typing import Any

from campaigns.acts import Draft
from retainers.actions import conditions, loyalty, presence
from retainers.actions.ruling_causes import effects_of
from retainers.models import Engagement, Expedition, Ruling
from rules.checks import Check
from rules.effects import Answer, Ask, Effect, GoHungry, IgnoreFood, MakeCheck
from rules.kinds import NOT_PEOPLE
from rules.refusal import Refusal

HUNGRY = "hungry"
EFFECTS = frozenset({"make_check", "go_hungry", "ignore_food"})
"""Those that `apply` carries out."""


def pending(act: Draft, expedition: Expedition, *topics: str) -> list[Ruling]:
    """Those on these topics that are open at this point of the act."""
    found = [*act.keep(_stored), *act.added(Ruling)]
    theirs = (each for each in found if each.expedition_id == expedition.id)
    return [each for each in theirs if each.open and not each.voided and each.topic in topics]


def _stored(act: Draft) -> list[Ruling]:
    return [act.own(each) for each in Ruling.of(act.campaign).open().exclude(expedition=None)]


def close(act: Draft, expedition: Expedition, *topics: str) -> None:
    for ruling in pending(act, expedition, *topics):
        act.change(ruling, open=False)


def ask(act: Draft, expedition: Expedition, question: Ask) -> None:
    close(act, expedition, question.topic)
    ruling = Ruling(
        expedition_id=expedition.id,
        day=act.today,
        topic=question.topic,
        text=question.text,
        answers=[answer.model_dump(mode="json") for answer in question.answers],
    )
    act.add(ruling)
    act.tell_gm(f"Needs a ruling: {expedition} {question.text}")


def apply(
    act: Draft, expedition: Expedition, effects: Iterable[Effect], dice: Sequence[int] | None
) -> None:
    """Carry out an answer, for those who are there by now."""
    there = presence.as_they_stand(act, presence.retainers_on(expedition))
    for effect in effects:
        present = [each for each in there if each.is_present]
        match effect:
            case MakeCheck():
                _roll(act, present, effect, dice)
            case GoHungry():
                act.announce(f"{expedition} goes hungry")
                for each in present:
                    if each.retainer.kind not in NOT_PEOPLE:
                        conditions.add(act, each.retainer, HUNGRY)
            case IgnoreFood():
                act.change(expedition, food=Expedition.Food.IGNORED)
                act.tell(f"Food is no longer counted for {expedition}")
            case _:
                raise ValueError(f"{effect!r} belongs to a ruling about one retainer.")


def battle_check(act: Draft, engagement: Engagement) -> Check | None:
    retainer = engagement.retainer
    return act.system.scores.battle_check(retainer.kind) if retainer.makes_checks else None


def _roll(
    act: Draft, present: Sequence[Engagement], effect: MakeCheck, dice: Sequence[int] | None
) -> None:
    check = act.system.scores.checks.get(effect.check)
    rolling = [e for e in present if e.is_fit_to_check and check and battle_check(act, e) is check]
    if dice and len(rolling) > 1:
        raise Refusal("Several make this check. Type their dice on the expedition’s page.", "dice")
    if check and rolling:
        typed = {rolling[0].retainer_id: dice}
        loyalty.run_check(act, rolling, check, dict(effect.options), typed)


def check_together(act: Draft, engagements: Sequence[Engagement], check: Check, **how: Any) -> None:
    """A check for everyone present, which answers an expedition's call for it."""
    loyalty.run_check(act, engagements, check, **how)
    rolled = {each.retainer_id for each in engagements}
    for ruling in act.keep(_stored):
        if ruling.expedition and effects_of(ruling.answers, "make_check"):
            there = presence.as_they_stand(act, presence.retainers_on(ruling.expedition))
            if all(each.retainer_id in rolled for each in there if each.is_fit_to_check):
                _strike_out(act, ruling, check)


def _strike_out(act: Draft, ruling: Ruling, check: Check) -> None:
    """The ruling stays open if it calls for another check too, by another kind of retainer."""
    roll, *others = ruling.answers
    called = [each for each in Answer.model_validate(roll).effects if isinstance(each, MakeCheck)]
    if left := [each for each in called if each.check != check.key]:
        act.change(ruling, answers=[to_roll(act, left).model_dump(mode="json"), *others])
    else:
        act.change(ruling, open=False)


def to_roll(act: Draft, rolls: Sequence[MakeCheck]) -> Answer:
    checks = act.system.scores.checks
    labels = " and ".join(
        checks[each.check].label.lower() for each in rolls if each.check in checks
    )
    return Answer(label=f"Roll {labels} for all", effects=tuple(rolls))
