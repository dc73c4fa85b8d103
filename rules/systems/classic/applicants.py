"""Rolling up the people who answer a call for retainers."""

import tomllib
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from importlib.resources import files
from random import Random
from typing import TypeVar

from rules.blanks import Sheet, fill
from rules.steps import look_up
from rules.systems.base import Applicant
from rules.systems.classic.advancement import ClassicAdvancement
from rules.systems.classic.book import Calling, Kit
from rules.systems.classic.sheets import ABILITIES
from rules.terms import Terms
from rules.value import Value

T = TypeVar("T")


class Names(Value):
    given: tuple[str, ...]
    family: tuple[str, ...]


class Trade(Value):
    name: str
    weapon: str
    damage: str
    gear: str


class Folk(Value):
    names: dict[str, Names]
    trades: tuple[Trade, ...]
    looks: tuple[str, ...]
    manners: tuple[str, ...]
    remarks: tuple[str, ...]
    keepsakes: tuple[str, ...]


@cache
def read_folk() -> Folk:
    text = (files(__package__) / "folk.toml").read_text(encoding="utf-8")
    return Folk.model_validate(tomllib.loads(text))


class Crowd:
    """The applicants of one search. They will be unlike the people described in `known`."""

    def __init__(self, advancement: ClassicAdvancement, rng: Random, known: str) -> None:
        self.advancement, self.sheets, self.book = advancement, advancement.sheets, advancement.book
        self.rng, self.known = rng, known
        self.folk = read_folk()

    def applicant(self, source: str, rivals: int, top_level: int) -> Applicant:
        """One of `rivals` who apply, of a level that the party's best could lead."""
        rules, leadership = self.book.applicants, self.book.leadership
        weights = rules.sources[source].levels[: max(top_level - leadership.levels_below, 0) + 1]
        level = self.rng.choices(range(len(weights)), weights)[0]
        demihuman = rules.demihuman_one_in and not self.rng.randrange(rules.demihuman_one_in)
        if demihuman:
            level = max(level, 1)
        key = self._class(bool(demihuman)) if level else self.sheets.classless
        calling = self.book.classes[key]
        sheet: Sheet = {"class": key, "level": level, **self._abilities(calling)}
        sheet["xp"] = calling.xp[level - 2] if level > 1 else 0
        sheet["hp_max"] = self._hit_points(sheet, calling)
        if calling.kits:
            kit = self.rng.choice(calling.kits)
        else:
            trade = self._fresh(self.folk.trades)
            kit = Kit(damage=trade.damage, gear=f"{trade.weapon}, {trade.gear}")
            sheet["trade"] = trade.name
        names = self.folk.names[calling.folk]
        gear = f"{kit.gear}, {self._fresh(self.folk.keepsakes)}"
        look, manner, remark = map(
            self._fresh, (self.folk.looks, self.folk.manners, self.folk.remarks)
        )
        return Applicant(
            name=f"{self._fresh(names.given)} {self._fresh(names.family)}",
            sheet=fill(self.sheets.retainer_blanks(), sheet | kit.model_dump()),
            gear=gear[0].upper() + gear[1:],
            character=f"{look} {manner} “{remark}”",
            asks=Terms(
                wage=self._asking_wage(level, rivals),
                share=leadership.equal_share if level >= top_level else leadership.junior_share,
            ),
        )

    def _fresh(self, table: Sequence[T]) -> T:
        """An entry that nobody met so far has, as long as there are any."""

        def text(entry: T) -> str:
            return entry.gear if isinstance(entry, Trade) else str(entry)

        entry = self.rng.choice([each for each in table if text(each) not in self.known] or table)
        self.known += f"\n{text(entry)}"
        return entry

    def _class(self, demihuman: bool) -> str:
        return self.rng.choice(
            [
                key
                for key, calling in self.book.classes.items()
                if key != self.sheets.classless and (calling.folk != "human") == demihuman
            ]
        )

    def _abilities(self, calling: Calling) -> dict[str, int]:
        """3d6 each, with the best rolls where the class wants them."""
        rolls = sorted(sum(self.rng.randint(1, 6) for _ in range(3)) for _ in ABILITIES)
        scores = {ability: rolls.pop() for ability in calling.primes}
        self.rng.shuffle(rolls)
        scores |= {ability: rolls.pop() for ability in ABILITIES if ability not in scores}
        table = self.book.abilities.from_3d6
        return {
            ability: look_up(table, score) if table else max(score, calling.needs.get(ability, 0))
            for ability, score in scores.items()
        }

    def _hit_points(self, sheet: Sheet, calling: Calling) -> int:
        if not sheet["level"]:
            return self.rng.randint(1, calling.hit_die)
        return sum(
            self.advancement.hit_points(sheet, level, self.rng.randint(1, calling.hit_die))
            for level in range(1, sheet["level"] + 1)
        )

    def _asking_wage(self, level: int, rivals: int) -> int:
        rules = self.book.applicants
        wage = Fraction(look_up(rules.daily_wage, level) * look_up(rules.competition, rivals), 100)
        small_coin = max(self.book.coinage.unit // 10, 1)
        return max(round(wage / small_coin), 1) * small_coin
