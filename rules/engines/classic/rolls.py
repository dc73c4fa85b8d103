"""A classic game's attacks, saves, abilities, skills, spells and wounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from rules.capabilities.rolls import (
    AttackRoll,
    Rolls,
    SheetCheck,
    Sort,
    Wound,
    WoundSave,
    check_key,
)
from rules.checks import Modifier, PreparedCheck, Situation
from rules.engines.classic.attacks import D20, ClassicAttack
from rules.engines.classic.checks import MOST_MODIFIER
from rules.engines.classic.combat import Combat
from rules.engines.classic.schema.rolls import D20Rule
from rules.engines.classic.target_rolls import Target, TargetRoll
from rules.field_specs import FieldSpec, Sheet
from rules.items import Stack
from rules.kinds import NOT_PEOPLE
from rules.steps import look_up
from rules.wording import format_number

MODIFIER = FieldSpec(
    "modifier", "Modifier", 0, -MOST_MODIFIER, MOST_MODIFIER, hint="A plus always helps."
)
ADVANTAGE = FieldSpec(
    "advantage", "Roll", 0, choices=((0, "Once"), (1, "With advantage"), (-1, "With disadvantage"))
)
BY_ATTRIBUTE = ("under", "bonus")


@dataclass
class ClassicSheetCheck(SheetCheck):
    """One whose figures have been read from a sheet. With `beat_by`, the roller sets its target."""

    key: str
    label: str
    sort: Sort
    field_specs: tuple[FieldSpec, ...]
    target: Target
    modifiers: tuple[Modifier, ...] = ()
    beat_by: int | None = None

    def prepare(self, situation: Situation) -> PreparedCheck:
        options, target = self.options_in(situation), self.target
        number = target.needs
        if self.beat_by is not None:
            number = options["target"] or number or 0
            target = target._replace(needs=number + self.beat_by)
        against = "" if number is None else format_number(number)
        return TargetRoll(target, self.modifiers, options, against)


class ClassicRolls(Rolls):
    """Reads `[rolls]`, with the figures that a sheet and its class give."""

    def __init__(self, combat: Combat) -> None:
        self.combat, self.book, self.rules = combat, combat.book, combat.book.rolls
        rules = self.rules
        self.attack_options = (MODIFIER, ADVANTAGE) if rules.advantage else (MODIFIER,)
        self.field_specs = (*self._target_option(), *self.attack_options)
        self.has_saves = bool(rules.saves.method)
        self.has_checks = bool(self.has_saves or rules.abilities.method or rules.skills)
        self.spell_levels = rules.spell_levels
        if rules.wounds and rules.saves.method in BY_ATTRIBUTE:
            due = f"{self.book.fields[rules.wounds].label} save due"
            self.wound_save = WoundSave(f"save_{rules.wounds}", due, rules.failed_wound_save)

    def _target_option(self) -> Iterator[FieldSpec]:
        rules = (self.rules.saves, self.rules.abilities)
        usual = {rule.target for rule in rules if rule.method == "bonus"}
        label = "Number to beat" if self.rules.ties_fail else "Difficulty"
        spec = FieldSpec("target", label, 0, 0, MOST_MODIFIER)
        if len(usual) == 1:
            yield replace(spec, default=usual.pop(), least=1)
        elif usual:
            yield replace(spec, hint="0 is the usual one for each roll.")

    def attack(self, sheet: Sheet, kind: str, weapon: Stack | None) -> AttackRoll | None:
        if kind == "vehicle":
            return None
        attack = ClassicAttack(self.combat, sheet, weapon, self.attack_options)
        return attack if attack.damage or (attack.defence and kind not in NOT_PEOPLE) else None

    def checks(self, sheet: Sheet, kind: str) -> dict[str, SheetCheck]:
        found = [] if kind == "vehicle" else [*self._saves(sheet)]
        if kind not in NOT_PEOPLE:
            found += self._by_attribute("ability", self.rules.abilities, sheet)
            found += self._skills(sheet)
        return {check.key: check for check in found}

    def _saves(self, sheet: Sheet) -> Iterator[SheetCheck]:
        rule = self.rules.saves
        yield from self._by_attribute("save", rule, sheet)
        for name, number in self.combat.save_targets(sheet) if rule.method == "table" else ():
            key, target = check_key("save", name), Target(D20, number, rule.naturals)
            yield ClassicSheetCheck(key, name, "save", self.field_specs, target)

    def _by_attribute(self, sort: Sort, rule: D20Rule, sheet: Sheet) -> Iterator[SheetCheck]:
        for key, field in self.book.attributes.items() if rule.method in BY_ATTRIBUTE else ():
            target = Target(D20, None, rule.naturals)
            check = ClassicSheetCheck(f"{sort}_{key}", field.label, sort, self.field_specs, target)
            if rule.method == "under":
                yield replace(check, modifiers=(Modifier(field.label, sheet[key]),))
            else:
                trained = self.combat.save_training(sheet, key) if sort == "save" else 0
                own = Modifier(field.label, self.book.modifier(sheet, key))
                yield replace(
                    check,
                    target=target._replace(needs=rule.target),
                    modifiers=(own, Modifier("proficiency", trained)),
                    beat_by=int(self.rules.ties_fail),
                )

    def _skills(self, sheet: Sheet) -> Iterator[SheetCheck]:
        for key, skill in self.rules.skills.items():
            if not skill.everyone and sheet.get("class") not in skill.classes:
                continue
            number = look_up(dict(enumerate(skill.numbers, start=1)), sheet.get("level", 0))
            target = Target(skill.die, number if skill.roll_over else None, skill.naturals)
            own = () if skill.roll_over else (Modifier("skill", number),)
            yield ClassicSheetCheck(
                f"skill_{key}", skill.label, "skill", self.field_specs, target, own
            )

    def spell_slots(self, sheet: Sheet) -> tuple[int, ...] | None:
        character_class, level = self.book.class_of(sheet), sheet.get("level", 0)
        if not (self.spell_levels and character_class and character_class.spells):
            return None
        table = character_class.spells
        return look_up(table, level)[: self.spell_levels] if level >= min(table) else ()

    def wound(self, sheet: Sheet, excess: int) -> Wound | None:
        if not (key := self.rules.wounds):
            return None
        field, before = self.book.fields[key], sheet[key]
        after = field.clamp(before - excess)
        text = f"{field.label} fell from {format_number(before)} to {format_number(after)}"
        return Wound({key: after}, text, is_fatal=before - excess <= 0)

    def to_restore(self, sheet: Sheet, unwounded: Mapping[str, int]) -> dict[str, int]:
        fields = self.book.attributes
        full = {key: fields[key].clamp(unwounded[key]) for key in unwounded if key in fields}
        return {key: value for key, value in full.items() if value > sheet[key]}
