"""Actors exported from Foundry VTT's Old-School Essentials system, as the rows of a roster."""

import html
import json
import re
from collections.abc import Iterator
from typing import Any

from django.utils.html import strip_tags

from exchange.roster_import import tables
from exchange.roster_import.armour import BARE_ASCENDING, BARE_DESCENDING, BOTH_WAYS
from rules.items import split_list
from rules.refusal import Refusal

ABILITIES = ("str", "int", "wis", "dex", "con", "cha")
DEX_STEPS = (4, 6, 9, 13, 16, 18)
"""The modifier starts at −3, and rises by one at each of these scores."""
FLAGS = "retinue"
"""Where an actor that we exported keeps what Foundry has no place for."""
FLAGGED = {
    "Head count": "heads",
    "Share": "share",
    "Upkeep": "upkeep",
    "Attacks with missiles": "missile",
    "Personality": "personality",
}
CARRIED = {"item", "weapon", "armor", "container"}
_LINK = re.compile(r"@\w+\[[^\[\]]*\](?:\{([^{}]*)\})?")
_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{([^{}]*)\})?")


def is_foundry(text: str) -> bool:
    return bool(re.match(r"\N{BYTE ORDER MARK}?\s*(?:\[\s*)?\{", text))


def rows(text: str) -> tables.Rows:
    """A header and a row for each actor, with only the columns that any of them fills."""
    actors = [_actor(document) for document in _documents(text)]
    if not actors:
        raise Refusal("There is no actor in that JSON.")
    header = [name for name in actors[0] if name == "Name" or any(a[name] for a in actors)]
    return tables.within_limits([header, *([actor[name] for name in header] for actor in actors)])


def _documents(text: str) -> Iterator[Any]:
    """Files come one after another, and each may be a list."""
    position, gap = 0, re.compile(r"[\s\N{BYTE ORDER MARK}]*")
    while (position := gap.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        try:
            found, position = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError) as fault:
            raise Refusal(f"That is not whole JSON: {fault}.") from None
        yield from found if isinstance(found, list) else [found]


def _at(document: Any, path: str) -> Any:
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _text(document: Any, path: str) -> str:
    value = _at(document, path)
    text = str(value).strip() if type(value) in (str, int, float) else ""
    return text.encode(errors="replace").decode()


def _number(document: Any, path: str) -> int:
    """Given as a number, as text, or as an object with a `value`. Otherwise 0."""
    text = _text(document, path) or _text(document, f"{path}.value")
    return int(float(text)) if re.fullmatch(r"[+-]?[0-9]{1,10}(?:\.[0-9]*)?", text) else 0


def _list(document: Any, path: str) -> list[Any]:
    return found if isinstance(found := _at(document, path), list) else []


def _if_set(document: Any, path: str) -> str:
    return str(_number(document, path) or "")


def _payload(document: Any) -> Any:
    return _at(document, "system") or _at(document, "data")


def _actor(document: Any) -> dict[str, str]:
    name, kind, payload = _text(document, "name"), _text(document, "type"), _payload(document)
    if _at(document, "format"):
        raise Refusal("That is a whole campaign. Import it from your list of campaigns.")
    if kind not in {"character", "monster"} or not isinstance(_at(payload, "hp"), dict):
        raise Refusal(f"“{name[:60] or 'That JSON'}” is not a Foundry actor. Export one by itself.")
    made_in = _text(document, "_stats.systemId") or _text(document, "flags.exportSource.system")
    if made_in not in {"", "ose", "ose-dev"}:
        raise Refusal(f"“{name[:60]}” is from Foundry’s {made_in[:40]} system, and not from ose.")
    items, languages = _list(document, "items"), _list(payload, "languages.value")
    items = sorted(items, key=lambda item: not _at(_payload(item), "equipped"))
    weapons = [item for item in items if _text(item, "type") == "weapon"]
    owned = [item for item in items if _text(item, "type") == "armor"]
    worn = [item for item in owned if _at(_payload(item), "equipped")]
    has_spare = kind == "character" and worn != owned
    shields = [item for item in worn if _text(_payload(item), "type") == "shield"]
    armour = next((item for item in worn if item not in shields), None)
    is_character = kind == "character"
    down, up = _armour_class(payload, armour, shields) if is_character else _figures(payload)
    has_ac = is_character or any(_at(payload, scale) is not None for scale in ("ac", "aac"))
    kind = "Retainer" if _at(payload, "retainer.enabled") else "PC"
    ours = _at(document, f"flags.{FLAGS}")
    story, notes = _text(payload, "details.biography"), _text(payload, "details.notes")
    return {
        "Name": name,
        "Kind": (kind == "Retainer" and _text(ours, "kind")) or (kind if is_character else ""),
        "Class": _text(payload, "details.class"),
        "Level": _text(payload, "details.level"),
        "XP": _if_set(payload, "details.xp.value") if is_character else "",
        "HP": _text(payload, "hp.value") or _text(payload, "hp.max"),
        "Max HP": _if_set(payload, "hp.max"),
        "AC": f"{down} [{up}]" if has_ac else "",
        **{key.upper(): _if_set(payload, f"scores.{key}") for key in ABILITIES},
        "Loyalty": _if_set(payload, "retainer.loyalty"),
        "Wage": _text(payload, "retainer.wage"),
        "Morale": _if_set(payload, "details.morale"),
        "XP bonus %": _if_set(payload, "details.xp.bonus"),
        "Armour": _text(armour, f"flags.{FLAGS}.armour")
        or _text(armour, "name")
        or ("None" if has_spare else ""),
        "Shield": "yes" if shields else "no" if has_spare else "",
        "Gear": ", ".join(filter(None, (_item(i) for i in items if _text(i, "type") in CARRIED))),
        "Damage": _damage(_payload(weapons[0])) if weapons else "",
        "Rank": "" if ours else _text(payload, "details.title"),
        "Trade or title": _text(payload, "details.title") if ours else "",
        "Hit dice": "" if is_character else _text(payload, "hp.hd"),
        "Spells and abilities": ", ".join(
            _text(i, "name") for i in items if _text(i, "type") in {"spell", "ability"}
        ),
        "Languages": ", ".join(each for each in languages if isinstance(each, str)),
        "Alignment": _text(payload, "details.alignment"),
        "Notes": _prose(notes) if ours else _prose(story, notes),
        "Public notes": _prose(story) if ours else "",
        **{heading: _text(ours, key) for heading, key in FLAGGED.items()},
    }


def _damage(weapon: Any) -> str:
    dice, bonus = _text(weapon, "damage"), _number(weapon, "bonus")
    return f"{dice}{bonus:+}" if dice and bonus else dice


def dex_modifier(dexterity: int) -> int:
    return sum(dexterity >= step for step in DEX_STEPS) - 3 if dexterity else 0


def _figures(payload: Any) -> tuple[int, int]:
    """The descending and ascending AC. A world keeps one up, and the other stays as it began."""
    down, up = _number(payload, "ac"), _number(payload, "aac")
    if up not in (0, BARE_ASCENDING) and down in (0, BARE_DESCENDING):
        return BOTH_WAYS - up, up
    if not up and not down and _at(payload, "aac") is not None:
        return BARE_DESCENDING, BARE_ASCENDING
    return (down, BOTH_WAYS - down) if up in (0, BARE_ASCENDING) else (down, up)


def _armour_class(payload: Any, armour: Any, shields: list[Any]) -> tuple[int, int]:
    """Foundry works a character's out afresh, and what it stores may be stale."""
    modifier = dex_modifier(_number(payload, "scores.dex"))
    down, up = _figures(_payload(armour)) if armour else (BARE_DESCENDING, BARE_ASCENDING)
    shield = _payload(shields[0]) if shields else None
    # A shield's figure that was never filled in is 0, or the AC of no armour.
    of_shield = [_number(shield, scale) for scale in ("ac", "aac")]
    for lower, higher in (
        [each if each < BARE_DESCENDING else 0 for each in of_shield],
        [_number(payload, "ac.mod"), _number(payload, "aac.mod")],
    ):
        down, up = down - (lower or higher), up + (higher or lower)
    return down - modifier, up + modifier


def _item(item: Any) -> str:
    """As a list has it, in which "Rations, iron" would be two things."""
    count = _number(_payload(item), "quantity")
    has_run_out = not count and _number(_payload(item), "quantity.max")
    if has_run_out or _at(item, f"flags.{FLAGS}.stands_in"):
        return ""
    name, *asides = list(split_list(_text(item, "name"))) or [""]
    name += f" ({', '.join(asides)})" if asides else ""
    listed = f"{name} ×{count}" if count > 1 else name
    return f"{listed} in all" if _at(item, f"flags.{FLAGS}.in_all") else listed


def _prose(*markup: str) -> str:
    broken = re.sub(
        r"(?i)<br[^<>]*>|</(?:p|div|li|tr|h\d)>", "\n", " ".join(" ".join(markup).split())
    )
    text = html.unescape(strip_tags(re.sub(r"(?i)</t[dh]>", " ", broken)))
    text = _ROLL.sub(lambda roll: roll[2] or roll[1], _LINK.sub(r"\1", text))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
