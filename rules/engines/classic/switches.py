"""The parts of a book that a campaign can switch off."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.engines.classic.book import ClassicBook
from rules.engines.classic.schema.classes import ClassicClass
from rules.steps import look_up

EXPERIENCE_WITHOUT: dict[str, dict[str, Any]] = {
    "xp_growth": {"for_retainers": False},
    "treasure_xp": {"for_treasure": Fraction()},
    "prime_bonus": {"prime_bonus": {0: 0}},
}


def with_switches(book: ClassicBook, uses: Callable[[str], bool]) -> ClassicBook:
    """The book without the rules that are switched off."""
    experience, classes = book.experience, book.classes
    for switch, changes in EXPERIENCE_WITHOUT.items():
        if not uses(switch):
            experience = experience.model_copy(update=changes)
    if not uses("high_level_attacks"):
        last = book.levels.attacks_rise_until
        classes = {key: _with_attacks_until(each, last) for key, each in classes.items()}
    off = {key for key, track in book.tracks.items() if not uses(track.switch)}
    tracks = {key: track for key, track in book.tracks.items() if key not in off}
    checks = {key: rule for key, rule in book.checks.items() if not off & {rule.track, *rule.adds}}
    return book.model_copy(
        update={"experience": experience, "classes": classes, "tracks": tracks, "checks": checks}
    )


def _with_attacks_until(character_class: ClassicClass, last: int) -> ClassicClass:
    attack = {level: look_up(character_class.attack, level) for level in range(last + 1)}
    return character_class.model_copy(update={"attack": attack})
