"""XP and levels in a classic game."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence

from rules import limits
from rules.capabilities.advancement import (
    CLASS_TOPIC,
    HIT_POINTS,
    Advancement,
    Gains,
    level_topic,
)
from rules.dice import Die
from rules.effects import Answer, Ask, RaiseAttribute, TakeClass
from rules.engines.classic.sheets import ClassicSheets
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal
from rules.steps import look_up
from rules.xp import XpShares, split_xp

AWARD_LABELS = {"monsters": "Monster XP", "plain": "XP earned"}


class ClassicAdvancement(Advancement):
    """XP comes in the ways that the book lists, and a class or the book has a table of levels.

    An amendment may bring a sheet from before a change of rules, so no field is taken for granted.
    """

    def __init__(self, sheets: ClassicSheets) -> None:
        self.sheets, self.book = sheets, sheets.book
        self.rules, self.levels = self.book.experience, self.book.levels
        self.for_retainers = self.rules.for_retainers
        self.field_specs = tuple(self._field_specs())
        self.foes_field = "other_xp" if self.field_specs else ""
        is_shared = bool(self.field_specs or self.rules.for_treasure)
        self.divides_a_total = is_shared and self.rules.method != "each"

    def _field_specs(self) -> Iterator[FieldSpec]:
        if label := AWARD_LABELS.get(self.rules.award):
            hints = ["For each character."] if self.rules.method == "each" else []
            hints += ["Treasure adds its own."] if self.rules.for_treasure else []
            yield FieldSpec("other_xp", label, 0, 0, limits.XP, hint=" ".join(hints))

    def divide(
        self, options: Sheet, treasure: int, characters: int, retainers: int
    ) -> tuple[XpShares, str]:
        rules = self.rules
        total = int(treasure * rules.for_treasure) + options.get("other_xp", 0)
        split = split_xp(total, characters, retainers, rules.method, rules.retainer_part)
        theirs = f", {split.each_retainer:,} to each retainer"
        theirs = theirs if retainers and rules.retainer_part else ""
        lost = f", and {split.lost:,} lost" if split.lost else ""
        line = f"{total:,} XP: {split.each_character:,} to each character{theirs}{lost}."
        return split, line if total else ""

    def rewards_gifts_to(self, kind: str) -> bool:
        return self.for_retainers and bool(self.rules.for_gifts.of(kind))

    def for_gift(self, kind: str, amount: int, heads: int) -> int:
        return amount * self.rules.for_gifts.of(kind) // (self.book.coinage.unit * max(heads, 1))

    def _prime_bonus(self, sheet: Sheet) -> int:
        """An employer's sheet has no prime scores, so it states its own."""
        if HIT_POINTS not in sheet:
            return int(sheet.get("xp_bonus", 0))
        if not (character_class := self.book.class_of(sheet)):
            return 0
        scores = {key: field.default for key, field in self.book.attributes.items()}
        scores |= {key: value for key, value in sheet.items() if type(value) is int}
        if character_class.xp_bonuses:
            met = (each for each in character_class.xp_bonuses if each.is_met_by(scores))
            return max((each.percent for each in met), default=0)
        primes = [scores[key] for key in character_class.primes]
        return look_up(self.rules.prime_bonus, min(primes)) if primes else 0

    def _ancestry_bonus(self, sheet: Sheet) -> int:
        character_class = self.book.class_of(sheet)
        ancestry = str(sheet.get("ancestry", "")).strip()
        ancestry = ancestry or (character_class.ancestry if character_class else "human")
        bonuses = {name.casefold(): each for name, each in self.rules.ancestry_bonus.items()}
        return bonuses.get(ancestry.casefold(), 0)

    def gain(self, sheet: Sheet, award: int) -> int:
        ceiling, beyond_next = limits.XP, self.book.xp_table(sheet)[self.sheets.level(sheet) :]
        if self.rules.one_level_at_a_time and beyond_next:
            ceiling = beyond_next[0] - 1
        percent = 100 + self._prime_bonus(sheet) + self._ancestry_bonus(sheet)
        return max(min(award * percent // 100, ceiling - self.xp(sheet)), 0)

    def with_xp(self, sheet: Sheet, change: int) -> Sheet:
        changed, level = super().with_xp(sheet, change), self.sheets.level(sheet)
        table = self.book.xp_table(sheet)
        if not (change and table and "level" in sheet and level <= len(table) + 1):
            return changed
        earned = 1 + bisect_right(table, changed["xp"])
        if change > 0:
            level = max(level, earned)
        elif level <= 1 + bisect_right(table, self.xp(sheet)):
            # A level that this table's XP never gave, as after a change of class, stands.
            level = min(level, earned)
        return changed | {"level": level}

    def with_level(self, sheet: Sheet, level: int) -> Sheet:
        table = self.book.xp_table(sheet)
        # Someone whose class was removed keeps a level, though no table gives it.
        is_possible = level <= len(table) + 1 if table else self.sheets.level(sheet) > 0
        is_possible &= 1 <= level <= self.levels.highest
        return sheet | {"level": level} if is_possible else sheet

    def _hit_die(self, sheet: Sheet) -> int:
        character_class = self.book.class_of(sheet)
        return character_class.hit_die if character_class else self.levels.hit_die

    def _last_hit_die(self, sheet: Sheet) -> int | None:
        character_class = self.book.class_of(sheet)
        return (character_class and character_class.last_hit_die) or self.book.combat.last_hit_die

    def _hit_dice(self, sheet: Sheet, level: int) -> tuple[Die, ...]:
        combat, sides = self.book.combat, self._hit_die(sheet)
        last = self._last_hit_die(sheet) or level
        if not sides or (level == 1 and combat.full_first_die):
            return ()
        if self.levels.hit_points == "reroll":
            return (Die(sides),) * min(level, last)
        return (Die(sides),) if level <= last else ()

    def hit_points(self, sheet: Sheet, level: int, face: int) -> int:
        """What one level's hit die is worth."""
        character_class = self.book.class_of(sheet)
        if level > (self._last_hit_die(sheet) or level):
            return (character_class.flat_hp or 0) if character_class else 0
        rolled = face if self._hit_dice(sheet, level) else self._hit_die(sheet)
        return max(rolled + self.book.modifier(sheet, self.book.abilities.hit_points), 1)

    def level_dice(self, sheet: Sheet, level: int) -> tuple[Die, ...]:
        sides = self.levels.attribute_die
        tested = self.book.attributes.values() if sides and level > 1 else ()
        return (*self._hit_dice(sheet, level), *(Die(sides, field.label) for field in tested))

    def level_gains(self, sheet: Sheet, level: int, faces: Sequence[int]) -> Gains:
        count = len(self._hit_dice(sheet, level))
        gains = {HIT_POINTS: self._hit_points_gained(sheet, level, faces[:count])}
        for (key, field), face in zip(self.book.attributes.items(), faces[count:], strict=False):
            if sheet[key] < min(face, field.most):
                gains[key] = 1
        return gains

    def _hit_points_gained(self, sheet: Sheet, level: int, faces: Sequence[int]) -> int:
        if not self._hit_die(sheet):
            return 0
        if self.levels.hit_points == "add" or level == 1:
            return self.hit_points(sheet, level, sum(faces))
        total = sum(self.hit_points(sheet, nth, face) for nth, face in enumerate(faces, start=1))
        return max(total - int(sheet[HIT_POINTS]), 1)

    def with_gains(self, sheet: Sheet, gains: Mapping[str, int]) -> Sheet:
        changed = dict(sheet)
        for spec in self.sheets.retainer_fields:
            if spec.key in gains and type(sheet[spec.key]) is int:
                value = sheet[spec.key] + gains[spec.key]
                changed[spec.key] = max(spec.least, min(spec.most, value))
        return changed

    def describe_gains(self, before: Sheet, after: Sheet) -> list[str]:
        attributes = self.book.attributes.items()
        return [f"{f.label} {after[key]}" for key, f in attributes if after[key] != before[key]]

    def level_question(self, sheet: Sheet, level: int, raised: Collection[str]) -> Ask | None:
        wanted, attributes = self.levels.attributes_chosen, self.book.attributes
        made = len(attributes.keys() & raised)
        answers = [
            Answer(label=field.label, effects=(RaiseAttribute(key=key, level=level),))
            for key, field in attributes.items()
            if key not in raised and sheet[key] < field.most
        ]
        if made >= wanted or not answers:
            return None
        text = f"raises an ability by 1 for level {level}: choice {made + 1} of {wanted}."
        return Ask(topic=level_topic(level), text=text, answers=(*answers, Answer(label="No more")))

    def has_no_class(self, sheet: Sheet) -> bool:
        return sheet.get("class") == self.sheets.classless and not self.sheets.level(sheet)

    def class_question(self, sheet: Sheet) -> Ask | None:
        if not self.has_no_class(sheet) or self.xp(sheet) < self.levels.first_class_at:
            return None
        only = self.levels.first_class
        answers = [
            Answer(label=each.label, effects=(TakeClass(key=key),))
            for key, each in self.book.classes.items()
            if (key == only if only else each.ancestry == "human")
            and self.book.xp_table({"class": key})
        ]
        if not answers:
            return None
        text = "has earned XP, and now chooses a class."
        if only:
            text = f"has the XP to become a level 1 {answers[0].label.lower()}."
        return Ask(topic=CLASS_TOPIC, text=text, answers=(*answers, Answer(label="Not yet")))

    def most_xp_on_taking(self, key: str) -> int:
        table = self.book.xp_table({"class": key})
        return table[0] - 1 if table else limits.XP

    def with_class(self, sheet: Sheet, key: str) -> Sheet:
        if key not in self.book.classes or not self.book.xp_table({"class": key}):
            raise Refusal("The rules no longer offer that class. Choose one on their sheet.")
        xp = min(self.xp(sheet), self.most_xp_on_taking(key))
        return sheet | {"class": key, "level": 1, "xp": xp, "trade": ""}
