"""What becomes of a retainer's things when they die, flee or leave, or their group changes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.dispatch import receiver

from campaigns.acts import Draft, action
from campaigns.acts.signals import finishing
from campaigns.models import Act
from retainers.actions import items, rulings
from retainers.actions.preconditions import require_open
from retainers.actions.ruling_causes import effects_of
from retainers.models import Employer, Engagement, Item, Retainer, Ruling
from retainers.models.items import Holder
from rules.effects import Answer, Ask, Recover
from rules.items import with_number
from rules.wording import join_names

GONE, FALLEN = TOPICS = ("belongings", "belongings of the fallen")


class Fate(NamedTuple):
    """Of the items at stake in one stack, `number` go `to` someone. The rest of them are lost."""

    item: Item
    at_stake: int
    to: Holder | None
    number: int


def is_owed(item: Item) -> bool:
    """Whether it is not theirs to keep: lent, or loot."""
    return bool(item.lender_id or item.found_on_id)


def fallen_in(ruling: Ruling) -> int:
    return max((each["fallen"] for each in effects_of(ruling.answers, "recover")), default=0)


def is_about_everything(retainer: Retainer, fallen: int) -> bool:
    """The dead keep nothing, and the living keep their own."""
    return bool(fallen) or retainer.status == Retainer.Status.DEAD


def at_stake(retainer: Retainer, held: Iterable[Item], fallen: int) -> list[tuple[Item, int]]:
    """How many of each stack a ruling is about, with lent things and loot first."""
    stakes = [
        (item, item.count * fallen // (retainer.heads + fallen) if fallen else item.count)
        for item in sorted(held, key=lambda item: not is_owed(item))
    ]
    return [(item, count) for item, count in stakes if count]


def usual_finder(item: Item, engagement: Engagement, in_play: Sequence[Employer]) -> Employer:
    """Its lender, or else their employer. The party takes loot, and the things of the dead."""
    owner = item.lender_id or (None if item.found_on_id else engagement.employer_id)
    return next((each for each in in_play if each.id == owner), in_play[-1])


def ask_about(act: Draft, engagement: Engagement) -> None:
    """After a death, a flight or a leaving. The living keep their own things without a word."""
    retainer = engagement.retainer
    if not _has_cause(act, retainer, 0):
        return
    if retainer.status == Retainer.Status.DEAD:
        _ask(act, engagement, GONE, "left gear behind. What is recovered?", Recover(what="all"))
    else:
        text = "is gone with lent gear or loot. What is recovered?"
        _ask(act, engagement, GONE, text, Recover(what="owed"))


def count_the_fallen(act: Draft, engagement: Engagement, more: int) -> None:
    """Casualties add up in one ruling. A correction may make them fewer."""
    group = engagement.retainer
    fallen = _fallen(act, group) + more
    rulings.close(act, group, FALLEN)
    if fallen > 0 and _has_cause(act, group, fallen):
        text = f"left the gear of {fallen:,} behind. What is recovered?"
        _ask(act, engagement, FALLEN, text, Recover(what="all", fallen=fallen))


def _ask(act: Draft, engagement: Engagement, topic: str, text: str, recover: Recover) -> None:
    for item in items.held_by(act, engagement.retainer):
        act.rely_on(item, "count")
        act.rely_on(item, "retainer")
    answers = (
        Answer(label="All of it", effects=(recover,)),
        Answer(label="None of it", effects=(recover.model_copy(update={"lost": True}),)),
    )
    rulings.open_ruling(act, engagement, Ask(topic=topic, text=text, answers=answers))


def _fallen(act: Draft, group: Retainer) -> int:
    """How many of a group have died whose gear has not been ruled on, and is still with it."""
    return sum(fallen_in(each) for each in rulings.pending(act, group) if each.topic == FALLEN)


def _has_cause(act: Draft, retainer: Retainer, fallen: int) -> bool:
    if retainer.in_service and not (fallen or retainer.absence):
        return False
    stakes = at_stake(retainer, items.held_by(act, retainer), fallen)
    return any(is_about_everything(retainer, fallen) or is_owed(item) for item, _ in stakes)


@receiver(finishing)
def close_those_with_no_cause(act: Draft, **signal: Any) -> None:
    """They are back, or nothing is left to ask about."""
    if act.retraces:
        return
    moved = act.changed(Item, "count", "retainer", "lender", "found_on")
    seen = [*act.changed(Retainer, "status", "absence"), *(items.holders(act) if moved else ())]
    for retainer in seen:
        if isinstance(retainer, Retainer) and retainer.engagement_id:
            for ruling in rulings.pending(act, retainer):
                if ruling.topic in TOPICS and not _has_cause(act, retainer, fallen_in(ruling)):
                    act.change(ruling, open=False)


def recover_as_usual(act: Draft, engagement: Engagement, effect: Recover) -> None:
    retainer, in_play = engagement.retainer, act.keep(_in_play)
    fates = [
        Fate(item, count, None if effect.lost else usual_finder(item, engagement, in_play), count)
        for item, count in at_stake(retainer, items.held_by(act, retainer), effect.fallen)
        if effect.what == "all" or is_owed(item)
    ]
    _meet(act, retainer, fates)


def _in_play(act: Draft) -> list[Employer]:
    return list(Employer.of(act.campaign).in_play())


@action(Act.Kind.RULING)
def recover(act: Draft, ruling: Ruling, fates: Sequence[Fate]) -> None:
    """Answer a ruling item by item. What has no fate stays where it is."""
    assert ruling.retainer
    require_open(ruling)
    act.change(act.own(ruling), open=False)
    items.load(act, [ruling.retainer, *(fate.to for fate in fates if fate.to)])
    _meet(act, ruling.retainer, fates)
    act.tell_gm(f"Ruling: {ruling.retainer} {ruling.text} Answered item by item.")


def _meet(act: Draft, retainer: Retainer, fates: Sequence[Fate]) -> None:
    found: dict[Holder, list[str]] = {}
    lost = []
    for item, stake, to, count in fates:
        if to and count:
            found.setdefault(to, []).append(with_number(item.name, count))
            items.move(act, item, to, count)
        if rest := stake - (count if to else 0):
            lost.append(with_number(item.name, rest))
            items.spend(act, item, rest)
    for finder, names in found.items():
        act.tell(f"{finder} recovered from {retainer}: {join_names(names, items.MOST_NAMED)}")
    if lost:
        act.tell(f"Lost with {retainer}: {join_names(lost, items.MOST_NAMED)}")


def part_with(act: Draft, group: Retainer, others: Retainer, of: int) -> None:
    """Those who leave a group of `of` take their part of each stack. Their sheet has it already."""
    of += _fallen(act, group) if group.engagement_id else 0
    for item in items.held_by(act, group):
        if count := item.count * others.heads // of:
            was_in_use = item.in_use
            act.change(items.move(act, item, others, count), in_use=was_in_use)


def equip_reinforcements(act: Draft, group: Retainer, heads: int) -> None:
    """They come with what each of the group owns, but with nothing that is lent or loot."""
    of = group.heads + _fallen(act, group)
    for item in items.held_by(act, group):
        if not (is_owed(item) or item.count % of):
            items.recount(act, item, item.count // of * (of + heads))


def pass_on(act: Draft, holder: Holder, heir: Holder) -> bool:
    """All that one holds goes to another. Returns whether there was anything."""
    items.load(act, [holder, heir])
    held = items.held_by(act, holder)
    for item in held:
        items.move(act, item, heir)
    return bool(held)
