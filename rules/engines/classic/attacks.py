"""An attack and its damage."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.capabilities.rolls import AttackRoll
from rules.checks import Chance, CheckResult, Modifier, PreparedCheck
from rules.dice_sums import DiceSum
from rules.engines.classic.combat import Combat
from rules.engines.classic.schema.checks import OutcomeBand
from rules.engines.classic.target_rolls import Target, TargetRoll
from rules.field_specs import FieldSpec, Sheet, fill
from rules.items import Stack
from rules.wording import format_number, sentence_case

D20 = 20
LEAST_DAMAGE = 1
ANY_TOTAL = -10_000


def _natural_weapon(combat: Combat, sheet: Sheet) -> str:
    """The first of an animal's attacks, which is the one that its damage is for."""
    animal = combat.book.animal_of(sheet)
    first = animal.attacks.partition(",")[0] if animal and animal.damage else ""
    return sentence_case(first.removeprefix("A "))


class ClassicAttack(AttackRoll):
    """The sheet has the weapon's damage already. Its magic is added here to the roll to hit."""

    def __init__(
        self, combat: Combat, sheet: Sheet, weapon: Stack | None, options: tuple[FieldSpec, ...]
    ) -> None:
        self.combat, self.sheet, self.rules = combat, sheet, combat.book.rolls
        self.weapon = sentence_case(weapon.name) if weapon else _natural_weapon(combat, sheet)
        self.magic = weapon.traits.bonus if weapon else 0
        self.defence = combat.rules.armour_label if combat.rules.attacks else ""
        self.field_specs = options if self.defence else ()
        dice = DiceSum.found_in(str(sheet.get("damage", "")))
        self.damage = None
        if dice and (dice.dice or dice.plus > 0):
            self.damage = DiceSum(dice.dice, dice.plus + combat.damage_bonus(sheet), LEAST_DAMAGE)

    def modifiers(self) -> list[Modifier]:
        book = self.combat.book
        key = self.combat.attack_attribute(self.sheet)
        natural = 0 if book.animal_of(self.sheet) else book.modifier(self.sheet, key)
        return [
            Modifier("attack bonus", self.combat.attack_bonus(self.sheet) - natural),
            Modifier(book.fields[key].label if key else "", natural),
            Modifier("magic", self.magic),
        ]

    def to_hit(self, target: int | None, options: Mapping[str, object]) -> PreparedCheck:
        return RollToHit(self, target, fill(self.field_specs, options))

    def damage_after(self, hit: CheckResult) -> DiceSum | None:
        damage = super().damage_after(hit)
        if damage and hit.outcome == "critical":
            return DiceSum(damage.dice * 2, damage.plus, damage.least)
        return damage


class RollToHit(TargetRoll):
    """With no `defence` it has no odds, and its result is the best defence that it hits."""

    def __init__(self, attack: ClassicAttack, defence: int | None, options: Sheet) -> None:
        self.attack, self.rules, self.defence = attack, attack.rules, defence
        needs, against = ANY_TOTAL, ""
        if defence is not None:
            needs = attack.combat.shown_ac(defence) + self.rules.ties_fail
            against = f"{attack.defence} {format_number(defence)}"
        target = Target(D20, needs, self.rules.attack_naturals, ("Hits", "Misses"))
        super().__init__(target, attack.modifiers(), options, against)

    def _extra(self, rolled: int) -> int:
        return self.rules.twenty_adds if rolled == D20 else 0

    def _outcome(self, rolled: int, edge: int) -> OutcomeBand:
        return super()._outcome(rolled, edge + self._extra(rolled))

    def _reading(self, rolled: int, edge: int) -> str:
        extra = self._extra(rolled)
        return super()._reading(rolled, edge) + (f", and {extra} more for a 20" if extra else "")

    def compute_chances(self) -> tuple[Chance, ...]:
        return () if self.defence is None else super().compute_chances()

    def resolve(self, faces: Sequence[int]) -> CheckResult:
        result, rolled = super().resolve(faces), min(faces) if self.keeps_lower else max(faces)
        if result.tone == "bad":
            return result
        if rolled == D20 and self.rules.twenty_doubles_dice:
            return replace(result, outcome="critical", label="Hits critically")
        if self.defence is not None or (rolled == D20 and self.rules.attack_naturals):
            return result
        reached = rolled + self.bonus + self._extra(rolled) - self.rules.ties_fail
        combat = self.attack.combat
        worst = min((each.ac for each in combat.rules.armour.values()), default=reached)
        if combat.descending and reached < worst:  # It is past the end of the attack table.
            label = f"Misses {self.attack.defence} {format_number(combat.shown_ac(worst))}"
            return replace(result, outcome="fail", label=label, tone="bad")
        shown = format_number(combat.shown_ac(reached))
        return replace(result, label=f"Hits {self.attack.defence} {shown}", tone="plain")
