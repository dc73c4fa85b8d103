"""How much opposition suits a party: a budget in XP, by its stage, to spend on foes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import NonNegativeInt, PositiveInt

from rules.field_specs import FieldSpec, Sheet, fill
from rules.frozen_model import FrozenModel

MOST_FOES = 999


class PartyStage(FrozenModel):
    """A stretch of a campaign, with its budget for each difficulty."""

    label: str
    from_xp: NonNegativeInt
    budgets: dict[str, PositiveInt]
    peril: NonNegativeInt
    """What the greatest kind of foe starts with."""


class FoeCost(FrozenModel):
    """Something that a budget is spent on."""

    label: str
    xp: NonNegativeInt


class EncounterRules(FrozenModel):
    """The tables. A stage's budgets are for a party of `usual_party`."""

    usual_party: PositiveInt
    per_character: NonNegativeInt
    least: NonNegativeInt
    peril_label: str
    difficulties: dict[str, str]
    stages: dict[str, PartyStage]
    foes: dict[str, FoeCost]


class Rating(NamedTuple):
    """What some foes cost, and the easiest difficulty whose budget covers that, if any does."""

    xp: int
    difficulty: str | None


class Encounters:
    """A game's encounter budgets. `xp_field` is where a character's sheet has their earned XP."""

    def __init__(self, rules: EncounterRules, xp_field: str, caveat: str) -> None:
        self.rules, self.xp_field, self.caveat = rules, xp_field, caveat
        self.foe_fields = tuple(
            FieldSpec(key, foe.label, 0, 0, MOST_FOES, hint=f"{foe.xp:,} XP each")
            for key, foe in rules.foes.items()
        )

    def earned_xp(self, party: Sequence[Sheet]) -> int:
        """The characters' average, rounded down."""
        total: int = sum(sheet[self.xp_field] for sheet in party)
        return total // max(len(party), 1)

    def stage_at(self, xp: int) -> str:
        """The first stage is also for those who haven't reached it."""
        stages = self.rules.stages
        in_order = sorted(stages, key=lambda key: stages[key].from_xp)
        reached = [key for key in in_order if stages[key].from_xp <= xp]
        return reached[-1] if reached else in_order[0]

    def budgets(self, stage: str, characters: int) -> dict[str, int]:
        """By difficulty."""
        rules = self.rules
        for_size = (characters - rules.usual_party) * rules.per_character
        usual = rules.stages[stage].budgets
        return {key: max(usual[key] + for_size, rules.least) for key in rules.difficulties}

    def rate(self, foes: Sheet, budgets: Mapping[str, int]) -> Rating:
        counts = fill(self.foe_fields, foes)
        xp = sum(count * self.rules.foes[key].xp for key, count in counts.items())
        return Rating(xp, next((key for key, budget in budgets.items() if xp <= budget), None))
