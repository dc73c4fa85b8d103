"""Armour class, attacks, damage and saves, as they follow from a sheet."""

import re
from collections.abc import Callable, Sequence

from rules.capabilities.sheets import ArmourClass
from rules.engines.classic.book import ClassicBook
from rules.field_specs import Sheet
from rules.steps import look_up
from rules.wording import format_number, signed


def plus(dice: str, bonus: int) -> str:
    """Damage with a bonus added to any that it has: "d6+1" and 1 make "d6+2"."""
    if not (dice and bonus):
        return dice
    if own := re.fullmatch(r"(.*d\d+) ?([-+−]) ?(\d{1,4})", dice):
        dice, bonus = own[1], bonus + int(own[3]) * (1 if own[2] == "+" else -1)
    return dice + signed(bonus) if bonus else dice


class Combat:
    """Works out a retainer's fighting figures. With `descending`, they are shown the old way."""

    def __init__(self, book: ClassicBook, descending: bool) -> None:
        self.book, self.rules, self.descending = book, book.combat, descending

    def proficiency(self, sheet: Sheet) -> int:
        return look_up(self.rules.proficiency, sheet.get("level", 0))

    def ascending_ac(self, sheet: Sheet) -> int:
        armour = self.rules.armour[sheet["armour"]]
        dodge = self.book.modifier(sheet, self.book.abilities.armour_class)
        if armour.ignores_dex:
            dodge = 0
        elif armour.most_dex is not None:
            dodge = min(dodge, armour.most_dex)
        shield = self.rules.shield if sheet["shield"] else 0
        return int(armour.ac + dodge + shield + sheet["ac_bonus"])

    def shown_ac(self, ascending: int) -> int:
        """As the campaign counts it. The same sum turns a shown AC back."""
        return self.rules.pivot - ascending if self.descending else ascending

    def attack_attribute(self, sheet: Sheet) -> str:
        return self.book.abilities.missile if sheet.get("missile") else self.book.abilities.melee

    def attack_bonus(self, sheet: Sheet) -> int:
        if animal := self.book.animal_of(sheet):
            return animal.attack
        attribute, character_class = self.attack_attribute(sheet), self.book.class_of(sheet)
        trained = look_up(character_class.attack, sheet.get("level", 0)) if character_class else 0
        return trained + self.proficiency(sheet) + self.book.modifier(sheet, attribute)

    def damage_bonus(self, sheet: Sheet) -> int:
        abilities = self.book.abilities
        attribute = abilities.missile_damage if sheet.get("missile") else abilities.melee_damage
        return self.book.modifier(sheet, attribute)

    def damage(self, sheet: Sheet) -> str:
        return plus(str(sheet.get("damage", "")), self.damage_bonus(sheet))

    def stat_line(self, sheet: Sheet) -> list[str]:
        """Those of AC, attack and damage that the game has."""
        rules, parts = self.rules, []
        if rules.armour:
            shown = self.shown_ac(self.ascending_ac(sheet))
            parts.append(f"{rules.armour_label} {format_number(shown)}")
        if rules.attacks:
            bonus = self.attack_bonus(sheet)
            to_hit = f"{signed(bonus) if bonus else '+0'} to hit"
            parts.append(f"THAC0 {rules.pivot - bonus}" if self.descending else to_hit)
        return [*parts, self.damage(sheet)]

    def save_targets(self, sheet: Sheet) -> list[tuple[str, int]]:
        """Each save's name and number, for a class or an animal that has a table of them."""
        character_class, animal = self.book.class_of(sheet), self.book.animal_of(sheet)
        if animal and len(animal.saves) == len(self.rules.saves):
            return list(zip(self.rules.saves, animal.saves, strict=True))
        if not (self.rules.saves and character_class and character_class.saves):
            return []
        targets = look_up(character_class.saves, sheet.get("level", 0))
        return list(zip(self.rules.saves, targets, strict=True))

    def save_training(self, sheet: Sheet, attribute: str) -> int:
        character_class = self.book.class_of(sheet)
        is_trained = character_class and attribute in character_class.proficient
        return self.proficiency(sheet) if is_trained else 0

    def saves(self, sheet: Sheet) -> tuple[tuple[str, str], ...]:
        """Each save's name, with its target or its bonus."""
        if targets := self.save_targets(sheet):
            return tuple((name, str(target)) for name, target in targets)
        if not self.rules.saves_by_attribute:
            return ()
        return tuple(
            (field.label, signed(self.book.modifier(sheet, key) + self.save_training(sheet, key)))
            for key, field in self.book.attributes.items()
        )


class ClassicArmourClass(ArmourClass):
    """AC is set by changing the sheet's own bonus to it. `checked` refuses one out of range."""

    def __init__(self, combat: Combat, checked: Callable[[Sheet], Sheet]) -> None:
        self.combat, self.checked = combat, checked
        self.descends, self.pivot = combat.descending, combat.rules.pivot

    def shown(self, sheet: Sheet) -> int:
        return self.combat.shown_ac(self.combat.ascending_ac(sheet))

    def set_to(self, sheet: Sheet, figures: Sequence[int]) -> Sheet:
        is_descending = len(figures) == 1 and self.descends
        wanted = self.pivot - figures[0] if is_descending else figures[-1]
        better_by = sheet["ac_bonus"] + wanted - self.combat.ascending_ac(sheet)
        return self.checked(sheet | {"ac_bonus": better_by})
