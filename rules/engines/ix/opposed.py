"""Opposed checks: each side rolls a pool, and their net Successes are compared."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import product

from rules.capabilities.opposition import SIDES, OpposedCheck, Opposition, Side
from rules.checks import Chance, CheckResult
from rules.dice import ways_to_roll
from rules.engines.ix.book import IxBook, IxCheckRule
from rules.engines.ix.checks import MOST_ADDED, Pool, PreparedPoolCheck, TraitCheck
from rules.engines.ix.symbols import NetSymbols, net_of, parse_net
from rules.field_specs import FieldSpec, Sheet, fill
from rules.refusal import Refusal, errors_under

OUTCOMES = IxCheckRule(label="", hint="", good="Wins", bad="Loses", text="", answers=())


class _Outcomes:
    """Names a side's outcomes for its pool."""

    rule = OUTCOMES

    def __init__(self, book: IxBook) -> None:
        self.book = book

    def is_good(self, succeeded: bool) -> bool:
        return succeeded


class SideRoll(PreparedPoolCheck):
    """One side's pool. Its result is neither good nor bad until the other's is known."""

    odds_of_winning: Fraction

    def ways(self) -> tuple[tuple[tuple[int, int], ...], int]:
        """The ways to roll each number of net Successes, and the ways in all."""
        values = tuple(tuple(net_of([face]).successes for face in die) for die in self.faces)
        return ways_to_roll(values)

    def compute_chances(self) -> tuple[Chance, ...]:
        wins = self.odds_of_winning
        return self._chance(False, 1 - wins), self._chance(True, wins)

    def _result(self, net: NetSymbols, shown: tuple[str, ...]) -> CheckResult:
        result = super()._result(net, shown)
        return replace(result, reading="=", outcome="rolled", label=str(net), tone="plain")


class IxOpposition(Opposition):
    """More net Successes wins, counting below zero too."""

    dice_label, dice_hint = TraitCheck.dice_label, TraitCheck.dice_hint
    read_dice = staticmethod(parse_net)
    rule = "More net Successes wins, and a tie goes to the defender."
    score_label = "net Successes"

    def __init__(self, book: IxBook) -> None:
        self.book, self.caveat = book, book.stand_ins["dice"]
        self.pool_fields = tuple(
            FieldSpec(kind, kind.title(), 0, 0, MOST_ADDED) for kind in book.dice
        )
        self.usual_pool = {"ability": 2}

    def prepare(self, pools: Mapping[Side, Sheet]) -> OpposedCheck:
        rolls = {side: self._roll_of(side, pools[side]) for side in SIDES}
        (first, first_total), (second, second_total) = (rolls[side].ways() for side in SIDES)
        wins = sum(
            ways * their_ways
            for (score, ways), (theirs, their_ways) in product(first, second)
            if self.winner({"first": score, "second": theirs}) == "first"
        )
        chance = Fraction(wins, first_total * second_total)
        odds = dict(zip(SIDES, (chance, 1 - chance), strict=True))
        for side, roll in rolls.items():
            roll.odds_of_winning = odds[side]
        return OpposedCheck(rolls, odds)

    def _roll_of(self, side: Side, given: Sheet) -> SideRoll:
        with errors_under(side):
            counts = fill(self.pool_fields, given)
            pool = Pool({kind: counts[kind] for kind in self.book.dice})
            if not pool.total():
                raise Refusal(f"The {side} side needs at least one die.")
            why = "A tie is theirs" if side == "second" else "They must roll more"
            return SideRoll(_Outcomes(self.book), pool, (why,), ())

    def score(self, result: CheckResult) -> int:
        return NetSymbols(*result.typed).successes

    def winner(self, scores: Mapping[Side, int]) -> Side:
        return "first" if scores["first"] > scores["second"] else "second"
