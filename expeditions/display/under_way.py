"""The page of an expedition under way. But for the GM's sidebar, it reads only public fields."""

from collections import Counter
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.acts import undo
from campaigns.acts.changes import ADDED, changes_since
from campaigns.journal import entries
from campaigns.models import Act, Membership, Roll
from expeditions.actions import loot
from expeditions.display import gauges
from expeditions.display.roll_call import Marcher, RollCall
from retainers.display import sidebar
from retainers.display.player_pages import played_by
from retainers.models import Item, Retainer, Ruling, TableRoll
from retainers.models.items import holder_id_of, stack_of
from rules.kinds import NOT_PEOPLE
from rules.wording import join_names, pluralize

MOST_CARDS_SENT_ALONE = 100
IN_PLACE: Any = {
    Retainer: {"hp", "conditions", "spells", "scores", "trail", "shown_score", "fight"},
    Roll: {ADDED, "revealed"},
    Ruling: {ADDED, "open"},
}
"""What shows only in the parts that expeditions/changes.html draws."""


class Find(NamedTuple):
    """A line of the loot."""

    id: UUID
    what: str
    carrier: str
    is_astray: bool


def page(member: Membership, expedition: Any) -> dict[str, Any]:
    call, system = RollCall(member, expedition), member.campaign.system
    checked = {each.kind for each in call.present if each.card and each.card.checks}
    made = {check.key for kind in checked for check in system.scores.checks_for(kind)}
    finds, worth = _finds(call)
    manages = member.campaign.players_manage and not (member.is_gm or member.looking_at)
    return _shared(member, expedition) | {
        "who": _who(call.present),
        "rows": call.rows(),
        "absent": [each for each in call.everyone.values() if each.absence],
        "own": set(played_by(member)) if manages else set(),
        "checks": [c for key, c in system.scores.checks.items() if key in made and c.one_click],
        "saving": ",".join(each.card.engagement.id.hex for each in call.present if each.card)
        if system.rolls.has_saves
        else "",
        "time_spent": gauges.time_spent(expedition.turn, system.equipment.turns_an_hour),
        "light": gauges.light(call),
        "pace": gauges.pace(call),
        "food": gauges.rations(call),
        "finds": finds,
        "worth": system.coinage.show(worth) if worth else "",
        "carriers": carriers(call),
    }


def changed_parts(gm: Membership, expedition: Any, revision: int) -> dict[str, Any] | None:
    """The context of expeditions/changes.html, or None if the whole page must be sent."""
    changes = changes_since(gm.campaign, revision)
    if changes is None or len(changes) > MOST_CARDS_SENT_ALONE or not changes.are_within(IN_PLACE):
        return None
    changed = changes.ids(Retainer)
    rolled = TableRoll.objects.filter(act__campaign=gm.campaign.id, act__number__gt=revision)
    changed.update(rolled.exclude(retainer=None).values_list("retainer", flat=True))
    # An open ruling can be a mood, which moves the odds.
    if gm.campaign.system.scores.moods and (rulings := changes.ids(Ruling)):
        changed.update(Ruling.objects.filter(pk__in=rulings).values_list("retainer", flat=True))
    marchers = RollCall(gm, expedition, only=changed).retainers if changed else []
    return _shared(gm, expedition) | {"marchers": marchers}


def _shared(member: Membership, expedition: Any) -> dict[str, Any]:
    campaign, lit = member.campaign, dict[str, list[str]]()
    for bearer, name, left, _ in expedition.lights:
        lit.setdefault(bearer, []).append(f"{name}, {pluralize(left, 'turn')}")
    context = {"title": expedition.name, "expedition": expedition, "lit": lit}
    if member.is_gm:
        return (
            context | sidebar.latest_rulings(campaign) | {"entries": sidebar.recent_acts(campaign)}
        )
    acts = list(Act.of(campaign).public()[: sidebar.ACTS])
    return context | {
        "entries": entries.for_player(campaign, acts, undo.last_undoable_by_player(member))
    }


def _who(present: list[Marcher]) -> str:
    """Such as "3 characters, 4 retainers and 1 animal"."""
    counts = Counter[str]()
    for each in present:
        noun = each.kind if each.kind in NOT_PEOPLE else "retainer" if each.card else "character"
        counts[noun] += each.person.heads if each.card else 1
    return join_names([pluralize(count, noun) for noun, count in counts.items()])


def carriers(call: RollCall) -> list[Marcher]:
    """Beasts and carts first, since they usually take the loot."""
    return sorted(call.present, key=lambda each: each.kind not in NOT_PEOPLE)


def _finds(call: RollCall) -> tuple[list[Find], int]:
    """With the worth of those that are not astray."""
    found = list(Item.of(call.campaign).loot(call.expedition.id).public())
    finds, worth = [], 0
    for item in found:
        holder = holder_id_of(item)
        marcher, employer = call.everyone.get(holder.hex), call.employers.get(holder)
        where = "sent home"
        if employer:
            where = "with the party" if employer.is_party else f"with {employer.name}"
        if marcher:
            where = ", ".join(filter(None, [f"on {marcher.person.name}", marcher.absence]))
        is_astray = bool(marcher and marcher.absence)
        what = loot.describe(call.campaign.system.coinage, stack_of(call.equipment, item))
        finds.append(Find(item.id, what, where, is_astray))
        worth += 0 if is_astray else loot.worth_of(item)
    return finds, worth
