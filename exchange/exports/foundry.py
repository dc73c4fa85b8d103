"""A retainer as an actor of Foundry VTT's Old-School Essentials system."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import Http404
from django.utils.html import linebreaks

from campaigns.models import Membership
from exchange.exports import people
from exchange.roster_import.armour import BARE_ASCENDING, BOTH_WAYS
from exchange.roster_import.foundry import FLAGS, dex_modifier
from retainers.models.items import stack_of
from retainers.models.retainers import terms_from_json
from rules.capabilities.equipment import Carrier
from rules.capabilities.sheets import BasicFigures
from rules.items import Stack, Traits
from rules.shares import show_share
from rules.system import System

Document = dict[str, Any]

SAVES = ("death", "wand", "paralysis", "breath", "spell")
STATS = {"systemId": "ose", "systemVersion": "2.1.1", "coreVersion": "13.346"}
"""The versions whose documents these follow."""
HEAVY_FROM = 14
USUAL_MOVEMENT = 120


def actor_for(member: Membership, retainer_id: UUID) -> Document:
    """404 unless the member's pages show their sheet, and the game suits."""
    campaign, system = member.campaign, member.campaign.system
    for person in people.people(
        campaign, people.known_to(member) & Q(pk=retainer_id), member.is_gm
    ):
        if figures := system.sheets.basic_figures(person.retainer.sheet, person.retainer.kind):
            return _actor(system, person, figures)
    raise Http404


def _actor(system: System, person: people.ExportedPerson, figures: BasicFigures) -> Document:
    retainer, show = person.retainer, system.coinage.show
    terms = person.terms if person.engagement else terms_from_json(retainer.asks)
    scores = person.secrets.scores if person.secrets and person.secrets.makes_checks else {}
    stacks = [stack_of(system.equipment, row) for row in person.items]
    load = system.equipment.load(
        Carrier(retainer.sheet, retainer.kind, retainer.heads, retainer.name), stacks
    )
    movement = USUAL_MOVEMENT if not load or load.movement is None else load.movement
    # Foundry works the AC out from what is worn, so the rest of it goes in the modifier.
    worn = figures.armours[figures.armour][1] + (figures.shield_adds if figures.shield else 0)
    better_by = figures.ascending_ac - worn - dex_modifier(figures.abilities["dex"])
    gm_notes = _html(person.secrets.gm_notes) if person.secrets else ""
    payload = {
        "retainer": {
            "enabled": True,
            "loyalty": scores.get("loyalty", 0),
            "wage": f"{show(terms.wage)}/{terms.per}" if terms.wage else "",
        },
        "hp": {"hd": figures.hit_dice, "value": retainer.hp, "max": figures.hp_max},
        "ac": {"value": BOTH_WAYS - figures.ascending_ac, "mod": better_by},
        "aac": {"value": figures.ascending_ac, "mod": better_by},
        "thac0": {
            "value": BOTH_WAYS - figures.attack,
            "bba": figures.attack,
            "mod": {"missile": 0, "melee": 0},
        },
        "saves": {name: {"value": n} for name, n in zip(SAVES, figures.saves, strict=False)},
        "scores": {name: {"value": n, "bonus": 0} for name, n in figures.abilities.items()},
        "movement": {"base": movement},
        "config": {"movementAuto": False},
        "initiative": {"value": 0, "mod": 0},
        "languages": {"value": []},
        "spells": {"enabled": False},
        "details": {
            "class": figures.class_name,
            "title": figures.title,
            "level": figures.level,
            "xp": {"value": figures.xp, "next": figures.next_xp, "share": 100, "bonus": 0},
            "alignment": "",
            "morale": scores.get("morale", 0),
            "biography": _html(retainer.notes),
            "notes": gm_notes and f'<section class="secret">{gm_notes}</section>',
        },
    }
    ours = {
        "kind": retainer.kind,
        "heads": retainer.heads,
        "share": show_share(terms.share) if terms.share else "0",
        "upkeep": show(terms.upkeep),
        "missile": "yes" if figures.missile else "no",
        "personality": retainer.character,
    }
    items = _items(stacks, figures, retainer.heads)
    return {
        "name": retainer.name,
        "type": "character",
        "img": "icons/svg/mystery-man.svg",
        "system": payload,
        "items": [{"_id": f"retinueItem{n:05}", "sort": n, **item} for n, item in enumerate(items)],
        "effects": [],
        "flags": {FLAGS: ours},
        "prototypeToken": {"name": retainer.name, "actorLink": True, "disposition": 1},
        "_stats": STATS,
    }


def _html(text: str) -> str:
    return linebreaks(text, autoescape=True) if text else ""


def _items(stacks: list[Stack], figures: BasicFigures, heads: int) -> Iterator[Document]:
    """Foundry has armour and damage only as items, so one stands in for each that they lack."""
    label = figures.armours[figures.armour][0]
    weapon = Traits(sort="weapon", damage=figures.damage, missile=figures.missile)
    unmet = {"weapon": Stack("Attack", heads, traits=weapon)}
    if figures.armours[figures.armour][1] != BARE_ASCENDING:
        unmet["armour"] = Stack(label, heads, traits=Traits(sort="armour", armour=figures.armour))
    if figures.shield:
        unmet["shield"] = Stack("Shield", heads, traits=Traits(sort="shield"))
    for stack in stacks:
        sort = stack.traits.sort
        counts = stack.in_use and sort in unmet and _agrees(stack.traits, figures)
        if counts:
            del unmet[sort]
        yield _item(stack._replace(in_use=counts), figures, heads)
    for stack in unmet.values():
        item = _item(stack._replace(in_use=True), figures, heads)
        item["flags"][FLAGS]["stands_in"] = True
        yield item


def _agrees(traits: Traits, figures: BasicFigures) -> bool:
    """What the GM has typed on the sheet stands, whatever is in use."""
    if traits.sort == "weapon":
        return traits.damage + (f"{traits.bonus:+}" if traits.bonus else "") == figures.damage
    return traits.sort == "shield" or traits.armour == figures.armour


def _item(stack: Stack, figures: BasicFigures, heads: int) -> Document:
    """A group's is what each of them has, unless it can't be shared out."""
    traits, in_all = stack.traits, bool(stack.number % heads)
    ours: Document = {"in_all": True} if in_all else {}
    kind = "item"
    own: Document = {"treasure": traits.sort == "treasure"}
    if traits.sort == "weapon":
        kind = "weapon"
        own = {
            "damage": traits.damage,
            "bonus": traits.bonus,
            "melee": not traits.missile,
            "missile": traits.missile,
            "slow": traits.hands == 2 and not traits.missile,
        }
    elif traits.sort == "shield":
        adds = {"value": figures.shield_adds}
        kind, own = "armor", {"type": "shield", "ac": adds, "aac": adds}
    elif traits.sort == "armour" and traits.armour in figures.armours:
        ours["armour"], ac = figures.armours[traits.armour]
        kind = "armor"
        own = {
            "type": "heavy" if ac >= HEAVY_FROM else "light",
            "ac": {"value": BOTH_WAYS - ac},
            "aac": {"value": ac},
        }
    common = {
        "description": "",
        "quantity": {"value": stack.number if in_all else stack.number // heads, "max": 0},
        "weight": float(stack.weight),
        "equipped": stack.in_use,
        "containerId": "",
        "tags": [],
    }
    return {
        "name": stack.name,
        "type": kind,
        "system": common | own,
        "effects": [],
        "flags": {FLAGS: ours},
    }
