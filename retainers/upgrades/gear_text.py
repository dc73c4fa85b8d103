"""Release 0.1 kept a retainer's gear as one text. It becomes items that are bare words.

None is worn or wielded, so no sheet changes. A group's text says what each of them has.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import uuid4

Row = dict[str, Any]
Part = tuple[str, int]

MOST = 10**9
_NUMBER = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,8}"
_MEASURE = r"(?:ft|foot|feet|yards?|inch|inches|lbs?|oz)\b"
_LEADING = re.compile(rf"(?i)(?P<number>{_NUMBER})(?: ?[x×])? (?!{_MEASURE})(?P<name>\S.*)")
_TRAILING = re.compile(rf"(?i)(?P<name>.*\S) [x×] ?(?P<number>{_NUMBER})")
_MARKS = re.compile(r"[(\[\])\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")


def items_of(retainer: Row, text: str) -> list[Row]:
    """New rows, whose links are named "retainer" and not "retainer_id"."""
    return [_item(retainer, *part) for part in _parts(text, retainer["heads"])]


def follow_acts_back(retainers: Iterable[Row], footprints: Iterable[Row]) -> list[Row]:
    """Everyone's items. The footprints, of the standing acts from the latest back, are changed.

    An act that changed a text now adds the items that it listed and empties those that it struck
    out, and one that added a retainer adds their items too. So each can still be undone.
    """
    people = {row["id"]: row for row in retainers if not row["voided"]}
    held = defaultdict(list, {pk: items_of(row, row["gear"]) for pk, row in people.items()})
    items = [item for theirs in held.values() for item in theirs]
    for footprint in footprints:
        for pk, before in footprint["before"].get("retainers.Retainer", {}).items():
            if "gear" in before:
                text = before.pop("gear")
                items += _step_back(footprint, people[pk], held[pk], text) if pk in people else []
        for pk in footprint["added"].get("retainers.Retainer", ()):
            _note_as_added(footprint, held[pk])
    return items


def _step_back(footprint: Row, retainer: Row, held: list[Row], text: str) -> list[Row]:
    """Make `held` what `text` lists. Returns the empty stacks that this needs."""
    wanted = Counter(_parts(text, retainer["heads"]))
    for item in list(held):
        part = item["name"], item["gained"]
        if wanted[part]:
            wanted[part] -= 1
        else:
            held.remove(item)
            _note_as_added(footprint, [item])
    struck_out = [_item(retainer, *part) for part in wanted.elements()]
    for item in struck_out:
        before = {"count": item["count"], "spent": 0}
        footprint["before"].setdefault("retainers.Item", {})[item["id"]] = before
        item |= {"count": 0, "spent": item["count"]}
    held += struck_out
    return struck_out


def _note_as_added(footprint: Row, items: list[Row]) -> None:
    for item in items:
        footprint["added"].setdefault("retainers.Item", []).append(item["id"])


def _item(retainer: Row, name: str, count: int) -> Row:
    return {
        "id": uuid4().hex,
        "voided": False,
        "name": name,
        "count": count,
        "gained": count,
        "spent": 0,
        "weight": "0",
        "traits": {},
        "in_use": False,
        "retainer": retainer["id"],
        "revealed": retainer["revealed"],
        **dict.fromkeys(("employer", "place", "lender", "found_on")),
    }


def _parts(text: str, heads: int) -> Iterator[Part]:
    for part in _split(text):
        found = _TRAILING.fullmatch(part) or _LEADING.fullmatch(part)
        number = int(found["number"].replace(",", "")) if found else 1
        if found and number > 1 and number * heads <= MOST:
            yield found["name"], number * heads
        else:
            yield part, heads


def _split(text: str) -> Iterator[str]:
    depth = start = 0
    for mark in _MARKS.finditer(text + "\n"):
        if mark[0] == "\n" or (mark[0] == "," and not depth):
            if part := " ".join(text[start : mark.start()].split()):
                yield part
            depth, start = 0, mark.end()
        elif mark[0] != ",":
            depth = depth + 1 if mark[0] in "([" else max(depth - 1, 0)
