"""The calculators: splits and rolls that need no campaign. Each takes JSON and returns JSON."""

from random import Random
from typing import Annotated, Any

from pydantic import ConfigDict, Field, StrictInt

from rules import limits
from rules.capabilities.opposition import SIDES, Side
from rules.checks import Situation
from rules.dice import roll_dice
from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.games import load_system, system_names
from rules.refusal import Refusal, errors_under
from rules.shares import Claim, parse_share, split
from rules.system import System

CalculationResult = dict[str, Any]
POOL = "pool"


class Calculation(FrozenModel):
    """The input of one calculator. `answer` works out its result."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    system: str

    def game(self) -> System:
        if self.system not in system_names():
            raise Refusal(f"The systems are {', '.join(system_names())}.", "system")
        return load_system(self.system)

    def answer(self, rng: Random) -> CalculationResult:
        raise NotImplementedError


class PartyMember(FrozenModel):
    """One person in a split of treasure or XP."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = Field(min_length=1, max_length=limits.NAME)
    share: str = "1"
    retainer: bool = False


Parties = Annotated[list[PartyMember], Field(min_length=1, max_length=limits.PARTIES)]


class TreasureSplit(Calculation):
    """A sum of money to split by shares."""

    amount: str
    parties: Parties

    def answer(self, rng: Random) -> CalculationResult:
        coinage, claims = self.game().coinage, []
        with errors_under("amount"):
            pot = coinage.parse(self.amount)
        for n, party in enumerate(self.parties):
            with errors_under(f"parties.{n}.share"):
                claims.append(Claim(n, party.name, parse_share(party.share)))
        with errors_under("parties"):
            made = split(pot, claims)

        def written(amount: int) -> CalculationResult:
            return {"minor": amount, "text": coinage.show(amount)}

        return {
            "payouts": [{"name": c.name, **written(made.payouts[c.key])} for c in claims],
            "remainder": written(made.remainder),
        }


class XpSplit(Calculation):
    """A sum of XP to split between characters and retainers."""

    xp: StrictInt = Field(ge=0, le=limits.XP)
    parties: Parties

    def answer(self, rng: Random) -> CalculationResult:
        rules = self.game().advancement
        if not rules or not rules.divides_a_total:
            raise Refusal("That game doesn’t divide XP among the party.", "system")
        retainers = sum(party.retainer for party in self.parties)
        made, _ = rules.divide({"other_xp": self.xp}, 0, len(self.parties) - retainers, retainers)
        awards = [
            {
                "name": party.name,
                "xp": made.each_retainer if party.retainer else made.each_character,
            }
            for party in self.parties
        ]
        return {"awards": awards, "lost": made.lost}


class CheckRoll(Calculation):
    """A check to roll.

    `retainer` has scores beside the sheet. Any other key is one of the check's options.
    """

    model_config = ConfigDict(extra="allow")

    check: str
    employer: Sheet = Field(default_factory=dict)
    retainer: Sheet = Field(default_factory=dict)
    company: list[Sheet] = Field(default_factory=list, max_length=limits.DICE)
    dice: list[StrictInt] | None = Field(default=None, max_length=limits.DICE)

    def answer(self, rng: Random) -> CalculationResult:
        system = self.game()
        with errors_under("employer"):
            _only(self.employer, *(spec.key for spec in system.sheets.employer_fields))
            employer = system.sheets.employer_sheet(self.employer)
        if system.companies and self.check == POOL:
            with errors_under("company"):
                members = [_retainer(system, each, employer)[0] for each in self.company]
            with errors_under("dice"):
                return system.companies.try_pool(employer, members, rng, self.dice)
        if not (check := system.every_check().get(self.check)):
            known = ", ".join(system.every_check()) or (POOL if system.companies else "")
            message = f"This game’s checks are {known}." if known else "This game has no checks."
            raise Refusal(message, "check")
        # A modifier of 0 says nothing, so any game takes it.
        options = {k: v for k, v in (self.model_extra or {}).items() if (k, v) != ("modifier", 0)}
        _only(options, *(spec.key for spec in check.field_specs))
        with errors_under("retainer"):
            sheet, scores = _retainer(system, self.retainer, employer)
        prepared = check.prepare(Situation(employer, sheet, scores, options))
        with errors_under("dice"):
            faces = roll_dice(prepared.dice, rng, self.dice)
        working = prepared.working(result := prepared.resolve(faces))
        return {
            "outcome": result.outcome,
            "dice": list(faces),
            "odds": {chance.outcome: str(chance.odds) for chance in prepared.chances()},
            **({"pool": working["pool"]} if "pool" in working else {}),
            "working": working,
        }


class OpposedRoll(Calculation):
    """An opposed check. Each side counts its dice by kind, and the second defends.

    A side's `_result` is what its real dice came to. Without one, the server rolls.
    """

    first: Sheet
    second: Sheet
    first_result: str | None = Field(default=None, max_length=limits.NAME)
    second_result: str | None = Field(default=None, max_length=limits.NAME)

    def answer(self, rng: Random) -> CalculationResult:
        if not (opposition := self.game().opposition):
            raise Refusal("That game has no opposed checks.", "system")
        pools: dict[Side, Sheet] = {"first": self.first, "second": self.second}
        for side, pool in pools.items():
            with errors_under(side):
                _only(pool, *(spec.key for spec in opposition.pool_fields))
        check, scores, workings = opposition.prepare(pools), {}, {}
        for side, typed in zip(SIDES, (self.first_result, self.second_result), strict=True):
            prepared = check.rolls[side]
            try:
                dice = opposition.read_dice(typed) if typed else None
                for doubt in prepared.doubts(dice) if dice else ():
                    raise Refusal(doubt)
            except Refusal as refusal:
                raise Refusal(refusal.message, f"{side}_result") from None
            result = prepared.roll(rng, dice)
            scores[side], workings[side] = opposition.score(result), prepared.working(result)
        return {
            "outcome": opposition.winner(scores),
            "odds": {side: str(odds) for side, odds in check.odds.items()},
            "scores": scores,
            "workings": workings,
        }


class EncounterBudget(Calculation):
    """The budget for an encounter. With `foes`, which counts them by kind, also what they cost."""

    stage: str
    difficulty: str
    party: StrictInt = Field(ge=1, le=limits.EMPLOYERS)
    foes: Sheet | None = None

    def answer(self, rng: Random) -> CalculationResult:
        if not (encounters := self.game().encounters):
            raise Refusal("That game has no encounter budgets.", "system")
        _one_of("stage", self.stage, *encounters.rules.stages)
        _one_of("difficulty", self.difficulty, *encounters.rules.difficulties)
        budgets = encounters.budgets(self.stage, self.party)
        xp = budgets[self.difficulty]
        if self.foes is None:
            return {"xp": xp}
        with errors_under("foes"):
            _only(self.foes, *encounters.rules.foes)
            spent, rating = encounters.rate(self.foes, budgets)
        return {"xp": xp, "spent": spent, "left": xp - spent, "rating": rating}


def _one_of(field: str, given: str, *known: str) -> None:
    if given not in known:
        raise Refusal(f"The {field} must be one of {', '.join(known)}.", field)


def _retainer(system: System, given: Sheet, employer: Sheet) -> tuple[Sheet, dict[str, int]]:
    typed = (
        spec.key for spec in system.sheets.retainer_fields if spec.choices or not spec.by_the_rules
    )
    _only(given, *system.scores.tracks, *typed)
    sheet, scores = system.sheets.retainer_sheet(given), system.scores.starting_scores(employer)
    for key, track in system.scores.tracks.items():
        scores[key] = given.get(key, scores[key])
        track.spec(key).validate(scores[key])
        sheet = system.sheets.with_score(sheet, key, scores[key])
    return sheet, scores


def _only(given: Sheet, *known: str) -> None:
    if unknown := given.keys() - known:
        name = min(unknown)[:40]
        raise Refusal(f"“{name}” is not one of {', '.join(known)}.", name)
