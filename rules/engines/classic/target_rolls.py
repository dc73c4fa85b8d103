"""One die against a number, as a check that the engine can roll."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from rules.checks import CheckResult, Modifier
from rules.engines.classic.rolling import PreparedClassicCheck, Setup
from rules.engines.classic.schema.checks import ClassicCheckRule, NaturalRoll, OutcomeBand


class Target(NamedTuple):
    """What a die must do. With no `needs`, it is rolled at or under the sum of its modifiers."""

    sides: int
    needs: int | None
    naturals: bool
    words: tuple[str, str] = ("Passes", "Fails")


@lru_cache(maxsize=256)
def _rule(target: Target) -> ClassicCheckRule:
    passes = OutcomeBand(key="pass", label=target.words[0], tone="good")
    up_to = None if target.needs is None else target.needs - 1
    fails = OutcomeBand(key="fail", label=target.words[1], tone="bad", up_to=up_to)
    low, high = (passes, fails) if target.needs is None else (fails, passes)
    ends = (NaturalRoll(roll=1, outcome=low.key), NaturalRoll(roll=target.sides, outcome=high.key))
    return ClassicCheckRule(
        label=target.words[0],
        dice=f"1d{target.sides}",
        roll_under=target.needs is None,
        naturals=ends if target.naturals else (),
        outcomes=(low, high),
    )


class TargetRoll(PreparedClassicCheck):
    """`against` names the number to reach. `options` may hold a modifier and advantage."""

    def __init__(
        self,
        target: Target,
        modifiers: Iterable[Modifier],
        options: Mapping[str, Any],
        against: str = "",
    ) -> None:
        added = (*modifiers, Modifier("modifier", options["modifier"]))
        setup = Setup(
            modifiers=tuple(each for each in added if each.value),
            on_roll=(),
            edge_dice=(),
            advantage=options.get("advantage", 0),
            occasion="",
            hesitant=False,
            score=None,
            passes=0,
        )
        super().__init__(_rule(target), setup)
        self.against = f" against {against}" if against else ""
        self.aim += self.against

    def resolve(self, faces: Sequence[int]) -> CheckResult:
        result = super().resolve(faces)
        total, comma, natural = result.reading.partition(", ")
        if self.against and not (self.modifiers or self.setup.advantage):
            total = ""
        return replace(result, reading=f"{total}{self.against}{comma}{natural}".strip())
