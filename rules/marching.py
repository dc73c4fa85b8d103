"""A marching order: three rows, and an order within each."""

from collections.abc import Mapping, Sequence
from typing import Literal

Row = Literal["front", "middle", "rear"]
ROWS: tuple[Row, ...] = ("front", "middle", "rear")
Order = dict[Row, list[str]]


def usual_row(kind: str) -> Row:
    """Where a kind of retainer walks until told otherwise, or with no `kind` a character."""
    if not kind:
        return "front"
    return "middle" if kind in ("retainer", "hireling") else "rear"


def arranged(stored: Mapping[Row, Sequence[str]], kinds: Mapping[str, str]) -> Order:
    """Each of those in `kinds` once. Whoever has no place yet ends their usual row."""
    unplaced, order = dict(kinds), Order()
    for row in ROWS:
        order[row] = [key for key in stored.get(row, ()) if unplaced.pop(key, None) is not None]
    for key, kind in unplaced.items():
        order[usual_row(kind)].append(key)
    return order


def moved(order: Order, key: str, to: Row, before: str = "") -> Order:
    """They end the row, unless they go `before` someone who is in it."""
    if before == key and key in order[to]:
        return order
    result = {row: [each for each in keys if each != key] for row, keys in order.items()}
    result[to].insert(result[to].index(before) if before in result[to] else len(result[to]), key)
    return result
