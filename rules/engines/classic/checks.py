"""Checks that add up dice: against bands of totals, or under a score."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from rules.checks import NEW_FIGHT, Chance, Check, CheckResult, Modifier, PreparedCheck, Situation
from rules.dice import Die, parse_dice, ways_to_roll
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.schema.checks import ClassicCheckRule, OutcomeBand
from rules.field_specs import FieldSpec, Sheet
from rules.wording import format_number, signed

MOST_EDGE = 5
MOST_MODIFIER = 100


class ClassicCheck(Check):
    """A check that a `ClassicCheckRule` describes."""

    def __init__(self, key: str, rule: ClassicCheckRule, book: ClassicBook) -> None:
        self.key, self.label, self.hint, self.track = key, rule.label, rule.hint, rule.track
        self.rule, self.book, self.reads = rule, book, rule.adds
        self.in_battle, self.enough_passes = rule.in_battle, rule.enough_passes
        self.moods = frozenset(each.mood for each in rule.contexts.values() if each.mood)
        self.field_specs = tuple(self._fields())
        # A party's checks are of a few shapes, and each works out its odds once.
        self._prepare_cached = lru_cache(maxsize=128)(self._prepare_uncached)

    def _fields(self) -> Iterator[FieldSpec]:
        if occasions := tuple(self.rule.occasions.items()):
            yield FieldSpec("occasion", "Occasion", occasions[0][0], choices=occasions)
        for key, context in self.rule.contexts.items():
            if context.range:
                steps = sorted(context.range.items(), reverse=True)
                choices = tuple((n, f"{word} ({signed(n)})") for n, word in steps)
                yield FieldSpec(key, context.label, 0, choices=choices)
            else:
                hint = "Counted without a tick when the last roll said so." if context.mood else ""
                yield FieldSpec(key, f"{context.label} ({signed(context.value)})", False, hint=hint)
        yield FieldSpec("modifier", "Modifier", 0, -MOST_MODIFIER, MOST_MODIFIER)
        if self.enough_passes:
            hint = "Checks that were passed earlier today no longer count."
            yield FieldSpec(NEW_FIGHT, "This is a new fight", False, hint=hint)
        if self.book.edge_die:
            hint = f"Each adds a d{self.book.edge_die}. Below 0 is Setback."
            yield FieldSpec("edge", "Edge", 0, -MOST_EDGE, MOST_EDGE, hint=hint)

    def prepare(self, situation: Situation) -> PreparedCheck:
        options = self.options_in(situation)
        generous = situation.generous_terms and self.rule.edge_for_generous_terms
        return self._prepare_cached(
            options["edge"] + generous if self.book.edge_die else 0,
            tuple(each for each in self._modifiers(situation, options) if each.value),
            options.get("occasion"),
            situation.hesitant,
            situation.scores.get(self.track),
            0 if options.get(NEW_FIGHT) else situation.passes,
        )

    def _prepare_uncached(
        self,
        edge: int,
        modifiers: tuple[Modifier, ...],
        occasion: str | None,
        hesitant: bool,
        score: int | None,
        passes: int,
    ) -> PreparedCheck:
        rule, dice = self.rule, parse_dice(self.rule.dice)
        if self.book.edge_die:
            label, sign = ("Edge", 1) if edge > 0 else ("Setback", -1)
            dice += (Die(self.book.edge_die, label, sign),) * abs(edge)
        prepared = PreparedClassicCheck(rule, dice, modifiers, occasion, hesitant)
        if score is not None and score == rule.hopeless_at:
            prepared.decide(rule.outcomes[-1], f"{self.label} {score} never fights")
        elif score is not None and score == rule.fearless_at:
            prepared.decide(rule.outcomes[0], f"{self.label} {score} never breaks")
        elif rule.enough_passes and passes >= rule.enough_passes:
            prepared.decide(rule.outcomes[0], f"Passed {passes} times in this fight")
        return prepared

    def _modifiers(self, situation: Situation, options: Sheet) -> Iterator[Modifier]:
        for source in self.rule.adds:
            if source == "cha":
                leadership = self.book.leadership
                reaction = leadership.value_for(leadership.reaction, situation.employer)
                yield Modifier("CHA", reaction)
            elif source == "reputation":
                yield Modifier("bad reputation", situation.employer["reputation"])
            else:
                yield Modifier(self.book.tracks[source].label, situation.scores[source])
        yield from situation.reputation
        for key, context in self.rule.contexts.items():
            applies = options[key] or context.mood in situation.moods
            value = options[key] if context.range else context.value if applies else 0
            yield Modifier(context.label.lower(), value)
        yield Modifier("modifier", options["modifier"])


class PreparedClassicCheck(PreparedCheck):
    """A classic check with its modifiers added up, ready to roll."""

    decided: OutcomeBand | None = None

    def __init__(
        self,
        rule: ClassicCheckRule,
        dice: tuple[Die, ...],
        modifiers: tuple[Modifier, ...],
        occasion: str | None,
        hesitant: bool,
    ) -> None:
        self.rule, self.dice, self.modifiers = rule, dice, modifiers
        self.occasion, self.hesitant = occasion, hesitant
        self.bonus = rule.base + sum(modifier.value for modifier in modifiers)
        extra = "".join(f" {'+' if die.sign > 0 else '−'} {die}" for die in dice if die.label)
        if rule.roll_under:
            self.aim = f"{rule.dice} at or under {format_number(self.bonus)}{extra}"
        else:
            self.aim = f"{rule.dice}{extra} {signed(self.bonus) if self.bonus else ''}".strip()
        # Edge helps whichever way a check runs, so under a score it counts against the roll.
        self.signs = tuple(-die.sign if rule.roll_under and die.label else die.sign for die in dice)

    def decide(self, outcome: OutcomeBand, why: str) -> None:
        """Settle the matter whatever the dice show."""
        self.decided, self.aim = outcome, why

    def _outcome(self, rolled: int) -> OutcomeBand:
        if self.decided:
            return self.decided
        if self.rule.roll_under:
            return self.rule.outcomes[rolled > self.bonus]
        total = rolled + self.bonus
        return next(
            band for band in self.rule.outcomes if band.up_to is None or total <= band.up_to
        )

    def compute_chances(self) -> tuple[Chance, ...]:
        signed_dice = zip(self.dice, self.signs, strict=True)
        ways, out_of = ways_to_roll(
            tuple(tuple(range(s, s * (die.sides + 1), s)) for die, s in signed_dice)
        )
        counts = dict.fromkeys((outcome.key for outcome in self.rule.outcomes), 0)
        for rolled, count in ways:
            counts[self._outcome(rolled).key] += count
        return tuple(
            Chance(outcome.key, outcome.label, outcome.tone, Fraction(counts[outcome.key], out_of))
            for outcome in self.rule.outcomes
        )

    def resolve(self, faces: Sequence[int]) -> CheckResult:
        rolled = sum(face * sign for face, sign in zip(faces, self.signs, strict=True))
        outcome = self._outcome(rolled)
        effects = outcome.effects + outcome.by_occasion.get(self.occasion or "", ())
        if self.hesitant and outcome.if_hesitant is not None:
            effects = outcome.if_hesitant
        reading = f"({self.aim})" if self.decided else self._reading(faces, rolled)
        return CheckResult(tuple(faces), reading, outcome.key, outcome.label, outcome.tone, effects)

    def _reading(self, faces: Sequence[int], rolled: int) -> str:
        parts = [f"{signed(value)} {label}" for label, value in self.modifiers]
        if not self.rule.roll_under:
            return " ".join([*parts, f"= {format_number(rolled + self.bonus)}"])
        edge = sum(face * die.sign for face, die in zip(faces, self.dice, strict=True) if die.label)
        if edge:
            parts.append(f"{signed(edge)} {self.dice[-1].label}")
        target = format_number(self.bonus + edge)
        if len(parts) == 1 and self.modifiers and not self.rule.base:
            return f"= {rolled + edge} against {self.modifiers[0].label} {target}"
        sources = " ".join([str(self.rule.base), *parts] if self.rule.base else parts)
        reading = f"= {rolled + edge} against {target}"
        return f"{reading} ({sources.removeprefix('+')})" if parts else reading
