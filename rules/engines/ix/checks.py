"""Building a pool of narrative dice, and reading it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from random import Random
from typing import Any, Protocol

from rules import limits
from rules.checks import Chance, Check, CheckResult, PreparedCheck, Situation
from rules.dice import Die, ways_to_roll
from rules.effects import Answer, Ask, Effect, Leave, Narrate, SetTerms, Shift
from rules.engines.ix.book import DieKind, IxBook, IxCheckRule
from rules.engines.ix.symbols import NetSymbols, can_show, net_of, parse_net
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal
from rules.wording import pluralize, signed

AVERAGE = 2
MOST_ADDED = 20
Pool = Counter[DieKind]
ADDED_DICE = (
    FieldSpec("boons", "More Boon dice", 0, 0, MOST_ADDED),
    FieldSpec("banes", "More Bane dice", 0, 0, MOST_ADDED),
)


class PoolCheck(Protocol):
    """What a pool needs of its check, to name its outcomes."""

    book: IxBook
    rule: IxCheckRule

    def is_good(self, succeeded: bool) -> bool: ...


def difficulty_fields(book: IxBook) -> Iterator[FieldSpec]:
    levels = tuple((dice, f"{name} ({dice})") for dice, name in book.difficulties.items())
    hint = book.stand_ins["difficulty"]
    yield FieldSpec("difficulty", "Difficulty", AVERAGE, choices=levels, hint=hint)
    yield FieldSpec("upgrades", "Upgrades to it", 0, 0, MOST_ADDED)


def add_difficulty(book: IxBook, options: Sheet, pool: Pool, why: list[str]) -> None:
    difficulty, upgrades = options["difficulty"], options["upgrades"]
    pool["trial"], pool["crisis"] = upgrade_dice(difficulty, upgrades)
    why.append(f"{book.difficulties[difficulty]}: {difficulty} Trial")
    if upgrades:
        why.append(f"The GM: {pluralize(upgrades, 'upgrade')} of the difficulty")


def upgrade_dice(plain: int, times: int) -> tuple[int, int]:
    """The plain and the better dice. An upgrade with no plain die left adds one."""
    better = 0
    for _ in range(times):
        plain, better = (plain - 1, better + 1) if plain else (1, better)
    return plain, better


class TraitCheck(Check):
    """The retainer rolls Willpower, upgraded by a trait."""

    dice_label = "Net result of real dice"
    dice_hint = "Such as “2 successes, 1 bane”, “1 failure” or “0”. Count any Breakthrough in."
    read_dice = staticmethod(parse_net)

    def __init__(self, key: str, book: IxBook) -> None:
        self.key = self.track = key
        self.book, self.rule = book, book.checks[key]
        self.label, self.hint = self.rule.label, self.rule.hint
        self.reads = ("willpower", key, "morale")
        self.in_battle = any(trigger.in_combat for trigger in self.rule.triggers.values())
        self.at_first_death, self.at_half_strength = False, {"trigger": "half_strength"}
        self.field_specs = (*self._own_fields(), *self._situational_fields())
        # A party's checks are of a few shapes, and each is put together once.
        self._trial = lru_cache(maxsize=128)(self._new_trial)

    def _own_fields(self) -> Iterator[FieldSpec]:
        triggers = tuple((key, trigger.label) for key, trigger in self.rule.triggers.items())
        yield FieldSpec(
            "trigger", "What calls for it", triggers[0][0], choices=triggers, starts_row=True
        )
        yield from difficulty_fields(self.book)

    def _situational_fields(self) -> Iterator[FieldSpec]:
        for key, circumstance in self.rule.circumstances.items():
            yield FieldSpec(
                key, f"{circumstance.label} ({_kind(circumstance.dice).title()})", False
            )
        yield from ADDED_DICE

    def prepare(self, situation: Situation) -> PreparedCheck:
        options, pool, why = self.options_in(situation), Pool(), list[str]()
        self._build(situation, options, pool, why)
        ticked = [each for key, each in self.rule.circumstances.items() if options[key]]
        added = [(each.label, each.dice) for each in ticked]
        for reason, dice in (*added, ("The GM", options["boons"]), ("The GM", -options["banes"])):
            add_dice(pool, why, reason, dice)
        trigger = self.rule.triggers.get(options.get("trigger", ""))
        in_combat = bool(trigger and trigger.in_combat)
        if in_combat and not situation.retainer["combat"]:
            why.append("Combat is not among their duties, so the book calls for Flexibility first.")
        return self._trial(tuple(pool.items()), tuple(why), situation.terms.wage, in_combat)

    def _new_trial(
        self,
        dice: tuple[tuple[DieKind, int], ...],
        why: tuple[str, ...],
        wage: int,
        in_combat: bool,
    ) -> PreparedCheck:
        return PreparedPoolCheck(self, Pool(dict(dice)), why, self._consequences(wage, in_combat))

    def _build(self, situation: Situation, options: Sheet, pool: Pool, why: list[str]) -> None:
        willpower, trait = situation.retainer["willpower"], situation.scores[self.track]
        pool["ability"], pool["mastery"] = upgrade_dice(willpower, trait)
        why.append(f"Willpower {willpower}: {willpower} Ability")
        why.append(f"{self.label} {trait}: {pluralize(trait, 'upgrade')}")
        add_difficulty(self.book, options, pool, why)
        morale = situation.scores["morale"]
        add_dice(pool, why, f"Morale {signed(morale)}", morale)

    def _consequences(self, wage: int, in_combat: bool) -> tuple[Effect, ...]:
        answers = self.rule.answers_in_combat if in_combat else self.rule.answers
        if self.in_battle and not in_combat:
            demand = (Narrate(how="demanded new terms"), self._demand(wage))
            answers += (Answer(label="Demands new terms", effects=demand),)
        return (
            Ask(topic=self.key, text=self.rule.text, answers=(*answers, Answer(label="Waive"))),
        )

    def _demand(self, present_wage: int) -> Ask:
        wage = raised_wage(self.book, present_wage) or self.book.coinage.unit
        refusal = Shift(track="morale", by=-1, reason="Refused new terms")
        answers = (
            Answer(
                label=f"Raise to {self.book.coinage.show(wage)}", effects=(SetTerms(wage=wage),)
            ),
            Answer(label="Refuse: Morale −1", effects=(refusal,)),
            Answer(label="Leaves", effects=(Leave(how="quit"),)),
            Answer(label="Settled otherwise"),
        )
        return Ask(topic="terms", text="demands new terms. The sum is a stand-in.", answers=answers)

    def is_good(self, succeeded: bool) -> bool:
        return succeeded


class CorruptionCheck(TraitCheck):
    """Someone else rolls, against a difficulty that the retainer's Loyalty upgrades."""

    one_click = False

    def __init__(self, key: str, book: IxBook) -> None:
        super().__init__(key, book)
        self.track, self.reads = "loyalty", ("loyalty",)

    def _own_fields(self) -> Iterator[FieldSpec]:
        yield FieldSpec("ability", "The corrupter’s Ability dice", 2, 0, MOST_ADDED)
        yield FieldSpec("mastery", "Their Mastery dice", 0, 0, MOST_ADDED)

    def _build(self, situation: Situation, options: Sheet, pool: Pool, why: list[str]) -> None:
        pool["ability"], pool["mastery"] = options["ability"], options["mastery"]
        if not pool.total():
            raise Refusal("The corrupter needs at least one Ability or Mastery die.", "ability")
        loyalty = situation.scores["loyalty"]
        pool["trial"], pool["crisis"] = upgrade_dice(AVERAGE, loyalty)
        why.append(
            f"The corrupter’s social skill: {pool['ability']} Ability, {pool['mastery']} Mastery"
        )
        why.append(f"Average: {AVERAGE} Trial")
        why.append(f"Loyalty {loyalty}: {pluralize(loyalty, 'upgrade')} of the difficulty")

    def is_good(self, succeeded: bool) -> bool:
        return not succeeded


def raised_wage(book: IxBook, wage: int) -> int:
    return wage * (100 + book.raise_percent) // 100


def _kind(dice: int) -> DieKind:
    return "boon" if dice > 0 else "bane"


def add_dice(pool: Pool, why: list[str], reason: str, dice: int) -> None:
    if dice:
        pool[_kind(dice)] += abs(dice)
        why.append(f"{reason}: {abs(dice)} {_kind(dice).title()}")


class PreparedPoolCheck(PreparedCheck):
    """A check with its pool of narrative dice built, ready to roll."""

    modifiers = ()

    def __init__(
        self, check: PoolCheck, pool: Pool, why: tuple[str, ...], if_bad: tuple[Effect, ...]
    ) -> None:
        if pool.total() > limits.DICE:
            raise Refusal(f"That is a pool of {pool.total()}. The limit is {limits.DICE} dice.")
        self.check, self.book, self.if_bad, self.why = check, check.book, if_bad, why
        self.pool = {kind: pool[kind] for kind in self.book.dice if pool[kind]}
        kinds = [
            (kind, self.book.dice[kind]) for kind, count in self.pool.items() for _ in range(count)
        ]
        self.faces = tuple(die.faces for _, die in kinds)
        self.dice = tuple(
            Die(len(die.faces), kind.title(), colour=die.colour) for kind, die in kinds
        )
        self.aim = " + ".join(f"{count} {kind.title()}" for kind, count in self.pool.items())
        self.caveat = self.book.stand_ins["dice"]

    def compute_chances(self) -> tuple[Chance, ...]:
        success = _chance_above_zero(self.faces, "successes")
        return self._chance(False, 1 - success), self._chance(True, success)

    def _chance(self, succeeded: bool, odds: Fraction = Fraction()) -> Chance:
        rule: IxCheckRule = self.check.rule
        key = "success" if succeeded else "failure"
        good = self.check.is_good(succeeded)
        return Chance(key, rule.good, "good", odds) if good else Chance(key, rule.bad, "bad", odds)

    def side_chances(self) -> Mapping[str, Fraction]:
        return _side_chances(self.faces)

    def roll(self, rng: Random, typed: Sequence[int] | None = None) -> CheckResult:
        if typed is None:
            return super().roll(rng)
        return self._result(self._typed_net(typed), ())

    def doubts(self, typed: Sequence[int]) -> Iterator[str]:
        if not can_show(self.faces, net := self._typed_net(typed)):
            faces = ", with the stand-in faces," if self.caveat else ""
            yield f"{self.aim}{faces} can’t come to {net}."

    def _typed_net(self, typed: Sequence[int]) -> NetSymbols:
        net = NetSymbols(*typed)
        for count, symbol, kind in (
            (net.breakthroughs, "Breakthrough", "Mastery"),
            (net.calamities, "Calamity", "Crisis"),
        ):
            if count > sum(symbol in die for die in self.faces):
                raise Refusal(f"This pool has too few {kind} dice for that {symbol}.", "dice")
        return net

    def resolve(self, faces: Sequence[int]) -> CheckResult:
        shown = [die[face - 1] for die, face in zip(self.faces, faces, strict=True)]
        return self._result(net_of(shown), tuple(face.replace("-", "−") or "·" for face in shown))

    def _result(self, net: NetSymbols, shown: tuple[str, ...]) -> CheckResult:
        outcome, label, tone, _ = self._chance(net.successes > 0)
        effects = self.if_bad if tone == "bad" else ()
        return CheckResult(net, f"= {net}.", outcome, label, tone, effects, shown)

    def working(self, result: CheckResult | None = None) -> dict[str, Any]:
        return super().working(result) | {"pool": self.pool}


@lru_cache(maxsize=256)
def _chance_above_zero(dice: tuple[tuple[str, ...], ...], symbol: str, sign: int = 1) -> Fraction:
    values = tuple(tuple(sign * getattr(net_of([face]), symbol) for face in die) for die in dice)
    ways, out_of = ways_to_roll(values)
    return Fraction(sum(count for total, count in ways if total > 0), out_of)


@lru_cache(maxsize=256)
def _side_chances(dice: tuple[tuple[str, ...], ...]) -> Mapping[str, Fraction]:
    def at_least_one(face: str) -> Fraction:
        misses = (1 - Fraction(die.count(face), len(die)) for die in dice)
        return 1 - prod(misses, start=Fraction(1))

    chances = {
        "Net Boons": _chance_above_zero(dice, "boons"),
        "Net Banes": _chance_above_zero(dice, "boons", -1),
        "Breakthrough": at_least_one("Breakthrough"),
        "Calamity": at_least_one("Calamity"),
    }
    return {label: odds for label, odds in chances.items() if odds}
