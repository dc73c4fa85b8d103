"""A check: its dice, its modifiers and its outcomes."""

from typing import Annotated

from pydantic import Field, PositiveInt

from rules.checks import Tone
from rules.dice import NOTATION
from rules.effects import Effect
from rules.frozen_model import FrozenModel

Notation = Annotated[str, Field(pattern=NOTATION)]


class CheckCircumstance(FrozenModel):
    """A circumstance that the GM ticks, or one with a `range` to choose from.

    It applies by itself while the retainer has an open ruling whose topic is its `mood`.
    """

    label: str
    value: int = 0
    range: dict[int, str] = Field(default_factory=dict)
    mood: str = ""


class OutcomeBand(FrozenModel):
    """A band of totals that ends at `up_to`. The last band has no end."""

    key: str
    label: str
    tone: Tone = "plain"
    up_to: int | None = None
    effects: tuple[Effect, ...] = ()
    by_occasion: dict[str, tuple[Effect, ...]] = Field(default_factory=dict)
    if_hesitant: tuple[Effect, ...] | None = None


class ClassicCheckRule(FrozenModel):
    """The dice, modifiers and outcomes of one check.

    `adds` lists tracks, and the employer's "cha" or "reputation". A roll-under check has two
    outcomes, the pass first, and its modifiers raise the target. It always fails with a score of
    `hopeless_at`, and always passes with `fearless_at`.
    """

    label: str
    hint: str = ""
    track: str = "loyalty"
    dice: Notation = "2d6"
    roll_under: bool = False
    base: int = 0
    adds: tuple[str, ...] = ()
    in_battle: bool = False
    enough_passes: PositiveInt | None = None
    hopeless_at: int | None = None
    fearless_at: int | None = None
    edge_for_generous_terms: bool = False
    occasions: dict[str, str] = Field(default_factory=dict)
    contexts: dict[str, CheckCircumstance] = Field(default_factory=dict)
    outcomes: tuple[OutcomeBand, ...] = Field(min_length=2)
