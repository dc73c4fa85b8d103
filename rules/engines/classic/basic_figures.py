"""A classic sheet in the terms of the Basic and Expert rules, where a game keeps to them."""

from rules.capabilities.sheets import BasicFigures
from rules.engines.classic.combat import Combat
from rules.field_specs import Sheet

ABILITIES = ("str", "int", "wis", "dex", "con", "cha")
SAVES = 5
PIVOT, UNARMOURED = 19, 10


def _suits(combat: Combat, sheet: Sheet) -> bool:
    rules = combat.rules
    return (
        (len(rules.saves), rules.pivot) == (SAVES, PIVOT)
        and [armour.ac for armour in rules.armour.values()][:1] == [UNARMOURED]
        and rules.saves[0].startswith("Death")
        and not combat.book.abilities.are_modifiers
        and sheet.keys() >= {*ABILITIES, "level", "xp", "damage"}
    )


def basic_figures(combat: Combat, sheet: Sheet) -> BasicFigures | None:
    book = combat.book
    if not (_suits(combat, sheet) and (character_class := book.class_of(sheet))):
        return None
    level, table = sheet["level"], book.xp_table(sheet)
    ability = 0 if book.animal_of(sheet) else book.modifier(sheet, combat.attack_attribute(sheet))
    dice = min(max(level, 1), combat.rules.last_hit_die or level or 1)
    return BasicFigures(
        class_name=character_class.label,
        title=sheet["trade"],
        level=level,
        xp=sheet["xp"],
        next_xp=table[level - 1] if 1 <= level <= len(table) else 0,
        hit_dice=f"{dice}d{character_class.hit_die}",
        hp_max=sheet["hp_max"],
        abilities={key: sheet[key] for key in ABILITIES},
        attack=combat.attack_bonus(sheet) - ability,
        damage=sheet["damage"],
        missile=bool(sheet.get("missile")),
        saves=[target for _, target in combat.save_targets(sheet)],
        ascending_ac=combat.ascending_ac(sheet),
        armour=sheet["armour"],
        armours={key: (each.label, each.ac) for key, each in combat.rules.armour.items()},
        shield=sheet["shield"],
        shield_adds=combat.rules.shield,
    )
