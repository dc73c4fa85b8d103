"""Attacks, saves, abilities, skills, damage and the dice box."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms

from campaigns.web.fields import NameField, NumberField, ParsedField, dice_field
from campaigns.web.forms import ActForm
from retainers.forms.real_dice import MOST_PREVIEWED, RealDiceFields
from retainers.models import Item, Retainer
from retainers.models.items import stack_of
from rules import limits
from rules.capabilities.rolls import SheetCheck
from rules.dice_sums import DiceSum
from rules.items import wielded
from rules.refusal import Refusal
from rules.wording import format_number, join_names, percent

FURTHEST_DEFENCE = 100
HEADINGS = {"save": "Saves", "ability": "Abilities", "skill": "Skills"}


class OfferedCheck(NamedTuple):
    """A button that rolls a check. `odds` are those of each roller in turn, or their range."""

    key: str
    label: str
    odds: str
    aim: str


class RollForm(ActForm):
    """Its link may say `quietly`, where the page shows the result by itself."""

    verb = "Roll"
    can_go_stale = False  # Dice are rolled against the sheets as they stand.

    def __init__(self, *rows: Any, **options: Any) -> None:
        super().__init__(*rows, **options)
        self.carry("quietly")


class AttackForm(RollForm):
    """A card's button sends it with nothing filled in."""

    preview_template = "rolls/attack_preview.html"

    def build(self, retainer: Retainer) -> None:
        held = Item.of(self.campaign).by_holder([retainer.id])[retainer.id]
        weapon = wielded(stack_of(self.system.equipment, each) for each in held)
        if not (attack := self.system.rolls.attack(retainer.sheet, retainer.kind, weapon)):
            raise Refusal(f"{retainer} has no attack to roll.")
        self.attack, self.title = attack, f"{retainer} attacks"
        if attack.defence:
            self.ask_for(
                target=NumberField(
                    label=f"The target’s {attack.defence}",
                    required=False,
                    min_value=-FURTHEST_DEFENCE,
                    max_value=FURTHEST_DEFENCE,
                )
            )
            self.ask_for_specs("", attack.field_specs, {})
        real: dict[str, Any] = {"dice": dice_field("Real dice to hit")} if attack.defence else {}
        if attack.damage:
            real["damage_dice"] = dice_field("Real dice for damage")
        self.ask_for(**real)

    def preview(self) -> dict[str, Any]:
        attack, options = self.attack, self.sheet(self.attack.field_specs)
        to_hit = attack.to_hit(self.typed("target"), options) if attack.defence else None
        return {"to_hit": to_hit and to_hit.working(), "damage": _spread(attack.damage)}

    def answers(self) -> dict[str, Any]:
        return self.picked("target", "dice", "damage_dice") | {
            "attack": self.attack,
            "options": self.sheet(self.attack.field_specs),
        }


def _spread(dice: DiceSum | None) -> str:
    if not dice:
        return ""
    low, high = map(format_number, dice.ends())
    return f"{dice.aim}, from {low} to {high}" if dice.dice else low


class SheetCheckForm(RollForm, RealDiceFields):
    """Its preview is a button for each check, with its odds. Several people can only save."""

    verb = ""
    preview_template = "rolls/checks_preview.html"

    def build(self, retainers: Sequence[Retainer]) -> None:
        rolls, self.retainers = self.system.rolls, retainers
        self.offered: dict[str, list[tuple[Retainer, SheetCheck]]] = {}
        for each in retainers:
            for key, check in rolls.checks(each.sheet, each.kind).items():
                if check.sort == "save" or len(retainers) == 1:
                    self.offered.setdefault(key, []).append((each, check))
        names = join_names([each.name for each in retainers], 3)
        if not self.offered:
            raise Refusal(f"There is nothing to roll for {names}.")
        self.title = f"Roll for {names}"
        (_, self.check), *_ = next(iter(self.offered.values()))
        self.ask_for_specs("", rolls.field_specs, {})
        self.ask_for_dice()
        self.fields["check"] = forms.CharField(required=False)

    def _buttons(self, sort: str) -> Iterator[OfferedCheck]:
        options = self.sheet(self.system.rolls.field_specs)
        for key, rollers in self.offered.items():
            if (first := rollers[0][1]).sort == sort:
                prepared = [check.prepare_for(each.sheet, options) for each, check in rollers]
                odds = [each.chance_of_passing for each in prepared]
                ends = dict.fromkeys(map(percent, (min(odds), max(odds))))
                aims = dict.fromkeys(each.aim for each in prepared[:MOST_PREVIEWED])
                yield OfferedCheck(key, first.label, " to ".join(ends), "; ".join(aims))

    def preview(self) -> dict[str, Any]:
        return {"buttons": {label: list(self._buttons(sort)) for sort, label in HEADINGS.items()}}

    def answers(self) -> dict[str, Any]:
        if (key := self.cleaned_data["check"]) not in self.offered:
            raise Refusal(f"Choose one of: {', '.join(self.offered)}.", "check")
        options = self.sheet(self.system.rolls.field_specs)
        return {"check": key, "options": options, "dice": self.typed_dice()}

    def refuse(self, refusal: Refusal) -> None:
        """The check is chosen by a button, which has no place for an error."""
        super().refuse(Refusal(refusal.message) if refusal.field == "check" else refusal)


def _formula_field(label: str, hint: str) -> ParsedField:
    return ParsedField(DiceSum.parse, label=label, required=True, help_text=hint)


class DiceBoxForm(RollForm):
    title = "Roll any dice"
    preview_template = "rolls/dice_preview.html"

    def build(self) -> None:
        self.ask_for(
            formula=_formula_field("Dice", "Such as 2d6+1, 3d6-1d4 or d%"),
            reason=NameField("What for", required=False),
            dice=dice_field(),
        )
        if self.request.member.is_gm:
            self.ask_for(secret=forms.BooleanField(label="Only the GM sees it", required=False))

    def preview(self) -> dict[str, Any]:
        dice = self.typed("formula")
        return {"spread": _spread(dice), "average": dice and f"{float(dice.average()):,.10g}"}


class DamageForm(RollForm):
    verb = "Deal it"
    table_template = "rolls/halved.html"

    def build(self, retainers: Sequence[Retainer]) -> None:
        self.retainers = retainers
        self.title = f"Damage to {join_names([each.name for each in retainers], 3)}"
        self.intro = self.system.sheets.hp_hint
        if any(each.heads > 1 for each in retainers):
            self.intro += " In a group it falls on the one being hit."
        hint = "A number, or dice such as 3d6, rolled once for all"
        self.ask_for(damage=_formula_field("Damage", hint), dice=dice_field())
        self.add_checkbox_columns("halved", among=[each.id.hex for each in retainers])

    def clean_damage(self) -> DiceSum:
        damage: DiceSum = self.cleaned_data["damage"]
        if not 1 <= damage.ends()[1] <= limits.HIT_POINTS:
            raise forms.ValidationError(f"Damage is from 1 to {limits.HIT_POINTS:,}.")
        return damage

    def answers(self) -> dict[str, Any]:
        ticked = self.cleaned_data["halved"]
        halved = {each.id for each in self.retainers if each.id.hex in ticked}
        return self.picked("damage", "dice") | {"halved": halved}
