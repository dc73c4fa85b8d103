"""The rules for XP and levels that a campaign can switch off."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from rules.engines.classic.book import ClassicBook
from rules.steps import look_up


def with_switches(book: ClassicBook, uses: Callable[[str], bool]) -> ClassicBook:
    """The book without those of its rules for XP and levels that are switched off."""
    without: dict[str, dict[str, Any]] = {
        "xp_growth": {"for_retainers": False},
        "treasure_xp": {"for_treasure": Fraction()},
        "prime_bonus": {"prime_bonus": {0: 0}},
    }
    experience, classes = book.experience, dict(book.classes)
    for switch, changes in without.items():
        if not uses(switch):
            experience = experience.model_copy(update=changes)
    if not uses("high_level_attacks"):
        for key, each in classes.items():
            levels = range(book.levels.attacks_rise_until + 1)
            attack = {level: look_up(each.attack, level) for level in levels}
            classes[key] = each.model_copy(update={"attack": attack})
    return book.model_copy(update={"experience": experience, "classes": classes})
