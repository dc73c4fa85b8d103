"""A classic character sheet: its fields, and the numbers that follow from them."""

from collections.abc import Iterator, Sequence
from typing import get_args

from rules import limits
from rules.capabilities.sheets import ArmourClass, Profile, Sheets, SheetTable
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.schema.classes import ClassicClass
from rules.engines.classic.schema.fields import Ability
from rules.field_specs import FieldSpec, Sheet
from rules.steps import look_up
from rules.wording import format_number, signed

ABILITIES: tuple[Ability, ...] = get_args(Ability)
HIGHEST_LEVEL = 36
AC_PIVOT = 19
"""Descending AC is this less the ascending one, and THAC0 is this less the attack bonus."""


class ClassicSheets(Sheets):
    """Sheets with a class, a level, abilities and armour."""

    def __init__(self, book: ClassicBook, descending: bool) -> None:
        self.book, self.descending = book, descending
        self.classless = next(iter(book.classes))
        self.employer_fields = tuple(self._employer_fields())
        self.retainer_fields = tuple(self._retainer_fields())
        self.armour_class = ClassicArmourClass(self)

    def _employer_fields(self) -> Iterator[FieldSpec]:
        classes = tuple(
            (key, character_class.label) for key, character_class in self.book.classes.items()
        )
        yield FieldSpec("class", "Class", classes[1][0], choices=(*classes[1:], ("other", "Other")))
        yield FieldSpec("level", "Level", 1, 1, HIGHEST_LEVEL)
        yield self._ability("cha")
        yield FieldSpec("xp", "XP", 0, 0, limits.XP)
        if any(self.book.experience.prime_bonus.values()):
            yield FieldSpec("xp_bonus", "XP bonus %", 0, -50, 50)
        if self.book.leadership.has_reputation:
            names = ((0, "Fair"), (-1, "Bad (−1)"), (-2, "Very bad (−2)"))
            yield FieldSpec("reputation", "Reputation", 0, choices=names)

    def _retainer_fields(self) -> Iterator[FieldSpec]:
        classes = tuple(
            (key, character_class.label) for key, character_class in self.book.classes.items()
        )
        armours = tuple((key, armour.label) for key, armour in self.book.combat.armour.items())
        yield FieldSpec("class", "Class", self.classless, choices=classes)
        yield FieldSpec("trade", "Trade or title", "", hint="Torchbearer, mule…")
        yield FieldSpec("level", "Level", 0, 0, HIGHEST_LEVEL)
        yield FieldSpec("xp", "XP", 0, 0, limits.XP)
        yield FieldSpec("hp_max", "Full hit points", 3, 1, limits.HIT_POINTS)
        yield FieldSpec("armour", "Armour", armours[0][0], choices=armours)
        yield FieldSpec("ac_bonus", "AC better by", 0, -10, 20, hint="Magic, or a thick hide")
        yield FieldSpec("damage", "Damage", "d4")
        yield from map(self._ability, ABILITIES)
        yield FieldSpec("shield", "Carries a shield", False)
        yield FieldSpec("missile", "Attacks with missiles", False)

    def _ability(self, key: str) -> FieldSpec:
        abilities = self.book.abilities
        hint = "The modifier, not the score" if key == "cha" and not abilities.modifiers else ""
        return FieldSpec(
            key, key.upper(), abilities.default, abilities.least, abilities.most, hint=hint
        )

    def employer_sheet(self, values: Sheet) -> Sheet:
        return self._levelled(super().employer_sheet(values))

    def retainer_sheet(self, values: Sheet) -> Sheet:
        return self._levelled(super().retainer_sheet(values))

    def _levelled(self, sheet: Sheet) -> Sheet:
        """Anyone with a class is of level 1 at least, and has the XP for their level.

        XP that was filled in this way follows the level down again, if that is corrected.
        """
        if (character_class := self.book.classes.get(sheet["class"])) and character_class.xp:
            sheet["level"] = level = max(sheet["level"], 1)
            own = 0 if sheet["xp"] in character_class.xp[level - 1 :] else sheet["xp"]
            sheet["xp"] = max([own, *character_class.xp[: level - 1]])
        return sheet

    def modifier(self, sheet: Sheet, ability: str) -> int:
        table = self.book.abilities.modifiers
        return look_up(table, sheet[ability]) if table else int(sheet[ability])

    def proficiency(self, sheet: Sheet) -> int:
        return look_up(self.book.combat.proficiency, sheet["level"])

    def _show(self, score: int) -> str:
        return str(score) if self.book.abilities.modifiers else signed(score)

    def employer_profile(self, sheet: Sheet) -> Profile:
        character_class = self.book.classes.get(sheet["class"])
        line = f"CHA {self._show(sheet['cha'])}"
        if sheet.get("reputation"):
            line += f" · reputation {signed(sheet['reputation'])}"
        return Profile(
            f"{character_class.label if character_class else 'Level'} {sheet['level']}", line
        )

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        character_class = self.book.classes[sheet["class"]]
        ordinary = sheet["class"] == self.classless and kind != "retainer"
        title = sheet["trade"] or (kind.capitalize() if ordinary else character_class.label)
        if sheet["level"]:
            title += f" {sheet['level']}"
        line = self._stat_line(sheet, character_class)
        return Profile(title, line, sheet["hp_max"], _progress(sheet, character_class))

    def retainer_tables(self, sheet: Sheet, kind: str) -> list[SheetTable]:
        tables = [SheetTable("Saves", self._saves(sheet, self.book.classes[sheet["class"]]))]
        if kind != "animal":
            abilities = tuple((key.upper(), self._show(sheet[key])) for key in ABILITIES)
            tables.insert(0, SheetTable("Abilities", abilities))
        return [table for table in tables if table.pairs]

    def ascending_ac(self, sheet: Sheet) -> int:
        armour = self.book.combat.armour[sheet["armour"]]
        dex = 0 if armour.ignores_dex else self.modifier(sheet, "dex")
        dex = dex if armour.most_dex is None else min(dex, armour.most_dex)
        return int(armour.ac + dex + sheet["shield"] + sheet["ac_bonus"])

    def _stat_line(self, sheet: Sheet, character_class: ClassicClass) -> str:
        ac = self.ascending_ac(sheet)
        ability = self.modifier(sheet, "dex" if sheet["missile"] else "str")
        attack = look_up(character_class.attack, sheet["level"]) + self.proficiency(sheet) + ability
        damage = sheet["damage"]
        if damage and ability and not sheet["missile"]:
            damage += signed(ability)
        if self.descending:
            parts = [f"AC {format_number(AC_PIVOT - ac)}", f"THAC0 {AC_PIVOT - attack}", damage]
        else:
            parts = [f"AC {ac}", f"{signed(attack) if attack else '+0'} to hit", damage]
        return " · ".join(filter(None, parts))

    def _saves(self, sheet: Sheet, character_class: ClassicClass) -> tuple[tuple[str, str], ...]:
        if character_class.saves:
            targets = map(str, look_up(character_class.saves, sheet["level"]))
            return tuple(zip(self.book.combat.saves, targets, strict=True))
        if self.book.abilities.modifiers:
            return ()
        proficiency = self.proficiency(sheet)
        return tuple(
            (
                key.upper(),
                signed(sheet[key] + (proficiency if key in character_class.proficient else 0)),
            )
            for key in ABILITIES
        )


class ClassicArmourClass(ArmourClass):
    """AC is set by changing the sheet's own bonus to it."""

    def __init__(self, sheets: ClassicSheets) -> None:
        self.sheets, self.descends = sheets, sheets.descending

    def set_to(self, sheet: Sheet, figures: Sequence[int]) -> Sheet:
        is_descending = len(figures) == 1 and self.descends
        wanted = AC_PIVOT - figures[0] if is_descending else figures[-1]
        better_by = sheet["ac_bonus"] + wanted - self.sheets.ascending_ac(sheet)
        return self.sheets.retainer_sheet(sheet | {"ac_bonus": better_by})


def _progress(sheet: Sheet, character_class: ClassicClass) -> str:
    if not 1 <= sheet["level"] <= len(character_class.xp):
        return ""
    wanted = character_class.xp[sheet["level"] - 1] - sheet["xp"]
    following = f"level {sheet['level'] + 1}"
    return f"{wanted:,} XP to {following}" if wanted > 0 else f"Has the XP for {following}"
