"""A classic character sheet: its fields, and how it reads."""

from collections.abc import Iterator
from random import Random

from rules import limits
from rules.capabilities.sheets import Attack, BasicFigures, Profile, Sheets, SheetTable
from rules.engines.classic.basic_figures import basic_figures
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.combat import ClassicArmourClass, Combat, plus
from rules.engines.classic.schema.fields import SheetField
from rules.field_specs import FieldSpec, Sheet
from rules.kinds import NOT_PEOPLE
from rules.steps import look_up
from rules.throws import Throw
from rules.wording import format_number, signed


class ClassicSheets(Sheets):
    """Sheets with the fields that a game declares, and those that its other blocks call for."""

    def __init__(self, book: ClassicBook, descending: bool) -> None:
        self.book, self.combat = book, Combat(book, descending)
        self.classless = next(iter(book.classes), "")
        self.employer_fields = tuple(self._employer_fields())
        self.retainer_fields = tuple(self._retainer_fields())
        if book.combat.armour:
            self.armour_class = ClassicArmourClass(self.combat, self.retainer_sheet)

    def _employer_fields(self) -> Iterator[FieldSpec]:
        book = self.book
        if classes := tuple((key, each.label) for key, each in book.classes.items())[1:]:
            yield FieldSpec("class", "Class", classes[0][0], choices=(*classes, ("other", "Other")))
        else:
            yield FieldSpec("trade", "Background or title", "")
        if book.levels.highest:
            yield FieldSpec("level", "Level", 1, 1, book.levels.highest)
        yield from (each.spec(key) for key, each in book.fields.items() if each.on_employers)
        if book.has_xp:
            yield FieldSpec("xp", "XP", 0, 0, limits.XP)
        if book.has_xp and any(book.experience.prime_bonus.values()):
            yield FieldSpec("xp_bonus", "XP bonus %", 0, -50, 50)
        if book.leadership.has_reputation and book.hiring:
            names = ((0, "Fair"), (-1, "Bad (−1)"), (-2, "Very bad (−2)"))
            yield FieldSpec("reputation", "Reputation", 0, choices=names)

    def _retainer_fields(self) -> Iterator[FieldSpec]:
        book, combat, levels = self.book, self.book.combat, self.book.levels
        if classes := tuple((key, each.label) for key, each in book.classes.items()):
            yield FieldSpec("class", "Class", self.classless, choices=classes)
        yield FieldSpec("trade", "Trade or title", "", hint="Torchbearer, guide…")
        if levels.highest:
            yield FieldSpec("level", "Level", levels.lowest, levels.lowest, levels.highest)
        if book.has_xp:
            yield FieldSpec("xp", "XP", 0, 0, limits.XP)
        yield FieldSpec("hp_max", "Full hit points", 3, 1, limits.HIT_POINTS)
        if armours := tuple((key, armour.label) for key, armour in combat.armour.items()):
            yield FieldSpec("armour", "Armour", armours[0][0], choices=armours)
            label = f"{combat.armour_label} better by"
            yield FieldSpec("ac_bonus", label, 0, -10, 20, hint="Magic, or a thick hide")
        if combat.damage:
            yield FieldSpec("damage", "Damage", combat.damage)
        yield from (each.spec(key) for key, each in book.fields.items() if each.on_retainers)
        if armours:
            yield FieldSpec("shield", "Carries a shield", False)
        if book.abilities.missile:
            yield FieldSpec("missile", "Attacks with missiles", False)

    def employer_sheet(self, values: Sheet) -> Sheet:
        return self._levelled(super().employer_sheet(values))

    def retainer_sheet(self, values: Sheet) -> Sheet:
        return self._levelled(super().retainer_sheet(values))

    def _levelled(self, sheet: Sheet) -> Sheet:
        """Anyone with a table of XP is of level 1 at least, and has the XP for their level.

        XP that was filled in this way follows the level down again, if that is corrected.
        """
        if table := self.book.xp_table(sheet):
            sheet["level"] = level = max(sheet["level"], 1)
            own = 0 if sheet["xp"] in table[level - 1 :] else sheet["xp"]
            sheet["xp"] = max([own, *table[: level - 1]])
        return sheet

    def rolled(self, rng: Random) -> Sheet:
        """The values of a new retainer with no class, for each field that says how it is rolled."""
        sheet: Sheet = {}
        for key, field in self.book.fields.items():
            if field.roll and field.is_number and field.on_retainers:
                value = Throw.parse(field.roll).roll(rng)
                if field.type == "attribute" and (table := self.book.abilities.from_3d6):
                    value = look_up(table, value)
                sheet[key] = field.clamp(value)
        return sheet | {"hp_max": max(Throw.parse(self.book.combat.hit_points).roll(rng), 1)}

    def defences(self, sheet: Sheet) -> list[tuple[str, str]]:
        """In a game with no armour class, the numbers of the stat line."""
        if self.book.combat.armour:
            ac = self.combat.shown_ac(self.combat.ascending_ac(sheet))
            return [(self.book.combat.armour_label, format_number(ac))]
        return [
            (field.label, self._show(field, sheet[key]))
            for key, field in self.book.fields.items()
            if field.on_retainers and field.in_stat_line and field.is_number
        ]

    def attack(self, sheet: Sheet) -> Attack | None:
        if not self.book.combat.attacks:
            return None
        bonus = self.combat.attack_bonus(sheet)
        return Attack(bonus, self.book.combat.pivot - bonus)

    def basic_figures(self, sheet: Sheet, kind: str) -> BasicFigures | None:
        return None if kind == "vehicle" else basic_figures(self.combat, sheet)

    def with_whole_damage(self, sheet: Sheet, damage: str) -> Sheet:
        return sheet | {"damage": plus(damage, -self.combat.damage_bonus(sheet))}

    def employer_profile(self, sheet: Sheet) -> Profile:
        character_class = self.book.class_of(sheet)
        title = character_class.label if character_class else sheet.get("trade", "")
        if "level" in sheet:
            title = f"{title or 'Level'} {sheet['level']}"
        parts = [
            self._in_line(field, sheet[key])
            for key, field in self.book.fields.items()
            if field.on_employers and (field.in_stat_line or key == self.book.leadership.attribute)
        ]
        if sheet.get("reputation"):
            parts.append(f"reputation {signed(sheet['reputation'])}")
        return Profile(title, _joined(parts))

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        character_class = self.book.class_of(sheet)
        title = sheet["trade"] or kind.capitalize()
        is_ordinary = sheet.get("class") == self.classless and kind != "retainer"
        if character_class and not sheet["trade"] and not is_ordinary:
            title = character_class.label
        if self.level(sheet) > self.book.levels.lowest:
            title += f" {sheet['level']}"
        if kind == "vehicle":
            return Profile(sheet["trade"] or kind.capitalize(), "", sheet["hp_max"])
        parts = self.combat.stat_line(sheet) + [
            self._in_line(field, sheet[key])
            for key, field in self.book.fields.items()
            if field.on_retainers and field.in_stat_line
        ]
        for label, steps in self.book.levels.figures.items():
            if figure := look_up(steps, self.level(sheet)):
                parts.append(f"{label} {format_number(figure)}")
        progress = _progress(sheet, self.book.xp_table(sheet))
        return Profile(title, _joined(parts), sheet["hp_max"], progress)

    def retainer_tables(self, sheet: Sheet, kind: str) -> list[SheetTable]:
        rest = {k: f for k, f in self.book.fields.items() if f.on_retainers and not f.in_stat_line}
        pairs = {key: (field.label, self._show(field, sheet[key])) for key, field in rest.items()}
        attributes = [pairs.pop(key) for key, field in rest.items() if field.type == "attribute"]
        if kind == "vehicle":
            return []
        if animal := self.book.animal_of(sheet):
            pairs[""] = ("Attacks", animal.attacks)
        tables = [
            SheetTable("Abilities", () if kind in NOT_PEOPLE else tuple(attributes)),
            SheetTable("Saves", self.combat.saves(sheet)),
            SheetTable("Details", tuple(pair for pair in pairs.values() if pair[1])),
        ]
        return [table for table in tables if table.pairs]

    def _show(self, field: SheetField, value: bool | int | str) -> str:
        if isinstance(value, bool):
            return "Yes" if value else ""
        if isinstance(value, str):
            return value
        has_a_sign = field.type == "attribute" and self.book.abilities.are_modifiers
        return signed(value) if has_a_sign else format_number(value)

    def _in_line(self, field: SheetField, value: bool | int | str) -> str:
        """A tick shows its label alone, and a text itself. An empty one is left out."""
        if field.is_number:
            return f"{field.label} {self._show(field, value)}"
        return field.label if value is True else self._show(field, value)


def _joined(parts: list[str]) -> str:
    return " · ".join(filter(None, parts))


def _progress(sheet: Sheet, table: tuple[int, ...]) -> str:
    if not 1 <= sheet.get("level", 0) <= len(table):
        return ""
    wanted = table[sheet["level"] - 1] - sheet["xp"]
    following = f"level {sheet['level'] + 1}"
    return f"{wanted:,} XP to {following}" if wanted > 0 else f"Has the XP for {following}"
