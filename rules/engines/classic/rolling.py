"""A classic check that is ready to roll: its odds, and what its dice come to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules.checks import Chance, CheckResult, Modifier, PreparedCheck
from rules.dice import Die, parse_dice, ways_to_roll
from rules.effects import Effect
from rules.engines.classic.schema.checks import ClassicCheckRule, NaturalRoll, OutcomeBand
from rules.wording import format_number, signed


class Setup(NamedTuple):
    """All that tells one roll of a check from another, before the dice."""

    modifiers: tuple[Modifier, ...]
    on_roll: tuple[Modifier, ...]
    """When rolling under: what adds to the roll, and not to the target."""
    edge_dice: tuple[Die, ...]
    advantage: int
    """1 keeps the better of two rolls, and -1 the worse."""
    occasion: str
    hesitant: bool
    score: int | None
    passes: int


class PreparedClassicCheck(PreparedCheck):
    """Its dice are the check's own, the same again for a second roll, and then any for Edge."""

    def __init__(self, rule: ClassicCheckRule, setup: Setup) -> None:
        self.rule, self.setup, self.own_dice = rule, setup, parse_dice(rule.dice)
        self.dice = self.own_dice * (2 if setup.advantage else 1) + setup.edge_dice
        on_roll = (Modifier(f"to the roll for {label}", value) for label, value in setup.on_roll)
        self.modifiers = (*setup.modifiers, *on_roll)
        self.bonus = rule.base + sum(modifier.value for modifier in setup.modifiers)
        self.hindrance = sum(modifier.value for modifier in setup.on_roll)
        self.keeps_lower = (setup.advantage > 0) == rule.roll_under
        self.naturals = [each for each in rule.naturals if each.occasion in {"", setup.occasion}]
        self.decided, why = self._decided()
        self.aim = why or self._aim()

    def _decided(self) -> tuple[OutcomeBand | None, str]:
        """The outcome whatever the dice show, if there is one, and why."""
        rule, score, passes = self.rule, self.setup.score, self.setup.passes
        if score is not None and score == rule.hopeless_at:
            return rule.worst, f"{rule.label} {score} never fights"
        if score is not None and score == rule.fearless_at:
            return rule.best, f"{rule.label} {score} never breaks"
        if rule.enough_passes and passes >= rule.enough_passes:
            return rule.best, f"Passed {passes} times in this fight"
        return None, ""

    def _aim(self) -> str:
        dice = self.rule.dice
        if self.setup.advantage:
            dice = f"The {'lower' if self.keeps_lower else 'higher'} of two rolls of {dice}"
        edge = "".join(f" {'+' if die.sign > 0 else '−'} {die}" for die in self.setup.edge_dice)
        if not self.rule.roll_under:
            return f"{dice}{edge} {signed(self.bonus) if self.bonus else ''}".strip()
        if self.hindrance:
            dice += f" {signed(self.hindrance)}"
        return f"{dice} at or under {format_number(self.bonus)}{edge}"

    def working(self, result: CheckResult | None = None) -> dict[str, Any]:
        """A target is a sum, not bonuses to the roll. A result’s reading gives it already."""
        working, parts = super().working(result), self.setup.modifiers
        if self.rule.roll_under and parts and not (self.decided or result):
            base = [format_number(self.rule.base)] if self.rule.base else []
            summed = " ".join([*base, *_listed(self.modifiers)]).removeprefix("+")
            working["sum"] = parts[0].label if len(self.modifiers) == 1 and not base else summed
        return working

    def _naturals(self, rolled: int) -> list[NaturalRoll]:
        return [] if self.decided else [each for each in self.naturals if each.roll == rolled]

    def _outcome(self, rolled: int, edge: int) -> OutcomeBand:
        bands = self.rule.outcomes
        if self.decided:
            return self.decided
        for natural in self._naturals(rolled):
            if natural.outcome:
                return next(band for band in bands if band.key == natural.outcome)
        # Edge helps whichever way a check runs, so when rolling under it raises the target.
        bonus = self.bonus + edge
        figure = rolled + self.hindrance - bonus if self.rule.roll_under else rolled + bonus
        if self.rule.is_pass_or_fail:
            return bands[figure > 0]
        return next(band for band in bands if band.up_to is None or figure <= band.up_to)

    def compute_chances(self) -> tuple[Chance, ...]:
        edge_ways, _ = ways_to_roll(_faces(self.setup.edge_dice))
        counts = Counter[str]()
        for rolled, count in self._ways_to_keep():
            for edge, edge_count in edge_ways:
                counts[self._outcome(rolled, edge).key] += count * edge_count
        return tuple(
            Chance(band.key, band.label, band.tone, Fraction(counts[band.key], counts.total()))
            for band in self.rule.outcomes
        )

    def _ways_to_keep(self) -> Iterator[tuple[int, int]]:
        """Each sum of the check's own dice, with the ways in which it is the one that counts."""
        ways, _ = ways_to_roll(_faces(self.own_dice))
        if not self.setup.advantage:
            yield from ways
            return
        # A sum is kept if both rolls show it, or if either does and the other loses to it.
        losing = 0
        for rolled, count in reversed(ways) if self.keeps_lower else ways:
            yield rolled, count * count + 2 * count * losing
            losing += count

    def resolve(self, faces: Sequence[int]) -> CheckResult:
        size, edge_dice = len(self.own_dice), self.setup.edge_dice
        own = len(faces) - len(edge_dice)
        rolls = [sum(faces[start : start + size]) for start in range(0, own, size)]
        rolled = min(rolls) if self.keeps_lower else max(rolls)
        edge = sum(face * die.sign for face, die in zip(faces[own:], edge_dice, strict=True))
        outcome = self._outcome(rolled, edge)
        reading = f"({self.aim})" if self.decided else self._reading(rolled, edge)
        effects = self._effects(outcome, rolled)
        return CheckResult(tuple(faces), reading, outcome.key, outcome.label, outcome.tone, effects)

    def _effects(self, outcome: OutcomeBand, rolled: int) -> tuple[Effect, ...]:
        effects = outcome.effects + outcome.by_occasion.get(self.setup.occasion, ())
        if self.setup.hesitant and outcome.if_hesitant is not None:
            effects = outcome.if_hesitant
        return effects + tuple(each for n in self._naturals(rolled) for each in n.effects)

    def _reading(self, rolled: int, edge: int) -> str:
        words = [f"keeps {rolled}"] if self.setup.advantage else []
        if self.rule.roll_under:
            words += _listed(self.setup.on_roll)
            if self.setup.on_roll or not (len(self.dice) == 1 or self.setup.advantage):
                words.append(f"= {format_number(rolled + self.hindrance)}")
            words.append(f"against {self._target(edge)}")
        else:
            words += [signed(self.rule.base)] if self.rule.base else []
            words += _listed(self.setup.modifiers)
            words.append(f"= {format_number(rolled + edge + self.bonus)}")
        return " ".join(words) + (f", a natural {rolled}" if self._naturals(rolled) else "")

    def _target(self, edge: int) -> str:
        base, modifiers = self.rule.base, self.setup.modifiers
        target = format_number(self.bonus + edge)
        if len(modifiers) == 1 and not base and not edge:
            return f"{modifiers[0].label} {target}"
        if edge:
            modifiers += (Modifier(self.setup.edge_dice[0].label, edge),)
        sources = " ".join([str(base), *_listed(modifiers)] if base else _listed(modifiers))
        return f"{target} ({sources.removeprefix('+')})" if modifiers else target


def _faces(dice: Sequence[Die]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(die.sign * face for face in range(1, die.sides + 1)) for die in dice)


def _listed(modifiers: Sequence[Modifier]) -> list[str]:
    return [f"{signed(value)} {label}" for label, value in modifiers]
