"""A caster's spells for the day."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

HIGHEST_LEVEL = 9
MOST_OF_A_LEVEL = 20


class Spell(NamedTuple):
    """One slot, which needn't have a name."""

    level: int
    name: str = ""
    is_cast: bool = False

    def __str__(self) -> str:
        return self.name or f"a level {self.level} spell"


def in_slots(stored: Iterable[tuple[int, str, bool]], slots: Sequence[int] | None) -> list[Spell]:
    """One for each slot, by level. A spell with a name stays even if it has no slot."""
    spells, room = [Spell(*each) for each in stored], dict(enumerate(slots or (), start=1))
    found: list[Spell] = []
    for level in sorted({*room, *(each.level for each in spells)}):
        own, count = [each for each in spells if each.level == level], room.get(level, 0)
        found += [each for place, each in enumerate(own) if each.name or place < count]
        found += [Spell(level)] * (count - len(own))
    return found


def renamed(spells: Sequence[Spell], level: int, names: Sequence[str]) -> list[Spell]:
    """With other names at one level. As many of its slots stay spent."""
    before = [each for each in spells if each.level == level]
    spent = [each.name for each in before if each.is_cast]
    after = [Spell(level, name) for name in (*names, *[""] * (len(before) - len(names)))]
    for name in sorted(spent, key=lambda name: Spell(level, name) not in after):
        ready = [place for place, each in enumerate(after) if not each.is_cast]
        old = {each.name for each in before}
        place = min(ready, key=lambda n: (after[n].name != name, after[n].name in old))
        after[place] = after[place]._replace(is_cast=True)
    others = [each for each in spells if each.level != level]
    return sorted([*others, *after], key=lambda each: each.level)
