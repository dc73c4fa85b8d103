"""XP, levels and hit dice in a classic game."""

from bisect import bisect_right

from rules import limits
from rules.capabilities.advancement import CLASS_TOPIC, Advancement
from rules.dice import Die
from rules.effects import Answer, Ask, TakeClass
from rules.engines.classic.schema.classes import ClassicClass
from rules.engines.classic.sheets import ClassicSheets
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal
from rules.steps import look_up
from rules.xp import XpShares, split_xp


class ClassicAdvancement(Advancement):
    """XP is divided among the party, and each class has a table of levels."""

    divides_a_total = True
    field_specs = (
        FieldSpec("other_xp", "Monster XP", 0, 0, limits.XP, hint="Treasure adds its own."),
    )

    def __init__(self, sheets: ClassicSheets, for_retainers: bool) -> None:
        self.sheets, self.book, self.rules = sheets, sheets.book, sheets.book.experience
        self.for_retainers = for_retainers

    def divide(
        self, options: Sheet, treasure: int, characters: int, retainers: int
    ) -> tuple[XpShares, str]:
        total = treasure + options["other_xp"]
        split = split_xp(total, characters, retainers, self.rules.method)
        half = f", {split.each_retainer:,} to each retainer" if retainers else ""
        lost = f", and {split.lost:,} lost" if split.lost else ""
        line = f"{total:,} XP: {split.each_character:,} to each character{half}{lost}."
        return split, line if total else ""

    def _table(self, sheet: Sheet) -> tuple[int, ...]:
        character_class = self.book.classes.get(sheet["class"])
        return character_class.xp if character_class else ()

    def _bonus(self, sheet: Sheet) -> int:
        """A percentage. An employer's sheet has no prime scores, so it states its own."""
        if "hp_max" not in sheet:
            return int(sheet.get("xp_bonus", 0))
        if not (character_class := self.book.classes.get(sheet["class"])):
            return 0
        if character_class.xp_bonuses:
            met = (each for each in character_class.xp_bonuses if each.is_met_by(sheet))
            return max((each.percent for each in met), default=0)
        return (
            look_up(self.rules.prime_bonus, sheet[character_class.primes[0]])
            if character_class.primes
            else 0
        )

    def gain(self, sheet: Sheet, award: int) -> int:
        ceiling, beyond_next = limits.XP, self._table(sheet)[sheet["level"] :]
        if self.rules.one_level_at_a_time and beyond_next:
            ceiling = beyond_next[0] - 1
        return int(max(min(award * (100 + self._bonus(sheet)) // 100, ceiling - sheet["xp"]), 0))

    def with_xp(self, sheet: Sheet, change: int) -> Sheet:
        xp, level = super().with_xp(sheet, change)["xp"], sheet["level"]
        if change and (table := self._table(sheet)) and level <= len(table) + 1:
            earned = 1 + bisect_right(table, xp)
            if change > 0:
                level = max(level, earned)
            elif level <= 1 + bisect_right(table, sheet["xp"]):
                # A level that this table's XP never gave, as after a change of class, stands.
                level = min(level, earned)
        return sheet | {"xp": xp, "level": level}

    def with_level(self, sheet: Sheet, level: int) -> Sheet:
        table = self._table(sheet)
        # Someone whose class was removed keeps a level, though no table gives it.
        is_possible = level <= len(table) + 1 if table else sheet["level"] > 0
        return sheet | {"level": level} if level >= 1 and is_possible else sheet

    def hit_die(self, sheet: Sheet, level: int) -> Die | None:
        combat = self.book.combat
        if level > (combat.last_hit_die or level) or (level == 1 and combat.full_first_die):
            return None
        return Die(self.book.classes[sheet["class"]].hit_die)

    def hit_points(self, sheet: Sheet, level: int, face: int) -> int:
        character_class = self.book.classes[sheet["class"]]
        if level > (self.book.combat.last_hit_die or level):
            return character_class.flat_hp or 0
        rolled = face if self.hit_die(sheet, level) else character_class.hit_die
        return max(rolled + self.book.modifier(sheet, self.book.abilities.hit_points), 1)

    def class_question(self, sheet: Sheet) -> Ask | None:
        if sheet["class"] != self.sheets.classless or sheet["level"] or not sheet["xp"]:
            return None
        answers = [
            Answer(label=character_class.label, effects=(TakeClass(key=key),))
            for key, character_class in self.book.classes.items()
            if _is_open_to_humans(character_class)
        ]
        if not answers:
            return None
        text = "has earned XP, and now chooses a class."
        return Ask(topic=CLASS_TOPIC, text=text, answers=(*answers, Answer(label="Not yet")))

    def most_xp_on_taking(self, key: str) -> int:
        table = self._table({"class": key})
        return table[0] - 1 if table else limits.XP

    def with_class(self, sheet: Sheet, key: str) -> Sheet:
        if not self._table({"class": key}):
            raise Refusal("The rules no longer offer that class. Choose one on their sheet.")
        xp = min(sheet["xp"], self.most_xp_on_taking(key))
        return sheet | {"class": key, "level": 1, "xp": xp, "trade": ""}


def _is_open_to_humans(character_class: ClassicClass) -> bool:
    return character_class.ancestry == "human" and bool(character_class.xp)
