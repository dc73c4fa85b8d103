"""The months and festivals of a year, and how a GM types them."""

import re
from itertools import pairwise
from typing import Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from rules import limits
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal

MOST_DAYS = 1_000
MOST_MONTHS = 100
GREGORIAN = (4, 100, 400)

_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth"
_YEARS = {word: n for n, word in enumerate(_ORDINALS.split(), start=2)} | {"other": 2}
_COUNT = rf"(?:[0-9]{{1,6}}|{'|'.join(_YEARS)})"
_PERIOD = rf"{_COUNT}(?:st|nd|rd|th)?(?: years?)?"
_EXCEPT = ",?(?: (?:and|but|not|except|unless|every))+"
_LEAP = re.compile(
    r"[ ,;:(]+(?P<extra>\+ ?1(?: day)?,? )?"
    rf"(?P<rule>gregorian|every {_PERIOD}(?:{_EXCEPT} {_PERIOD})*)\)?$",
    re.IGNORECASE,
)
_LENGTH = re.compile(
    r"(?P<name>.*?)[ ,;:(]*"
    r"(?:(?P<days>-?[0-9][0-9.]*)(?: ?days?)?\)?(?:[ ,;:(]+(?P<festival>festival)\)?)?)?",
    re.IGNORECASE,
)
_HALF_A_RULE = re.compile(rf"\bevery {_COUNT}|\bin leap year|[0-9].*\bleap\b", re.IGNORECASE)
_LEAP_EXAMPLES = (
    "Write a leap day as “Shieldmeet, every 4 years”, “Frost, 30, +1 every 4 years” "
    "or “February, 28, +1 Gregorian”."
)


class Month(FrozenModel):
    """A month, or a one-day festival, with any rule for leap days."""

    name: str
    days: NonNegativeInt
    """In a common year. A festival that only leap years have has none."""
    leap: tuple[PositiveInt, ...] = ()
    """It is a day longer every so many years, except every so many, and so on by turns."""
    festival: bool = False
    """For a festival of several days. A single day is one without saying."""

    @model_validator(mode="after")
    def _can_be_kept(self) -> Self:
        if not (self.days or self.leap) or not _is_nested(self.leap):
            raise ValueError("A month needs days, and each leap period divides the next.")
        return self

    @property
    def is_festival(self) -> bool:
        return self.festival or self.days <= 1

    def leap_days_before(self, year: int) -> int:
        """Counted from year 1, and so below zero for earlier years."""
        return sum((year - 1) // every * (-1 if n % 2 else 1) for n, every in enumerate(self.leap))

    def length(self, year: int) -> int:
        return self.days + self.leap_days_before(year + 1) - self.leap_days_before(year)


def _is_nested(periods: tuple[int, ...]) -> bool:
    return all(periods) and all(
        long > short and not long % short for short, long in pairwise(periods)
    )


def parse_months(typed: str) -> tuple[Month, ...]:
    """One to a line: "Frostmonth, 30". A name with no number is a festival day."""
    months: list[Month] = []
    for line in filter(str.split, typed.splitlines()):
        month = _parse_month(" ".join(line.split())[:250])
        if month.name.casefold() in (each.name.casefold() for each in months):
            raise Refusal(f"{month.name} is listed twice.")
        if len(months) == MOST_MONTHS:
            raise Refusal(f"A year can have at most {MOST_MONTHS} months and festivals.")
        months.append(month)
    if not any(month.days for month in months):
        raise Refusal("List at least one month that every year has.")
    return tuple(months)


def _parse_month(line: str) -> Month:
    leap = _LEAP.search(line)
    found = _LENGTH.fullmatch(line[: leap.start()] if leap else line)
    assert found
    name, days = found["name"], found["days"] or "1"
    is_bare_leap = bool(leap and not leap["extra"])
    if _HALF_A_RULE.search(name) or (is_bare_leap and re.search("[0-9]( or)?$", name)):
        raise Refusal(f"“{line}” is not understood. {_LEAP_EXAMPLES}")
    is_mistyped = not found["days"] and re.search("[,;:(] ?[0-9]", name)
    if (
        is_mistyped
        or not 0 < len(name) <= limits.NAME
        or not days.isdecimal()
        or not 0 < int(days) <= MOST_DAYS
    ):
        raise Refusal(f"“{line}” needs a name, then from 1 to {MOST_DAYS:,} days: Frostmonth, 30.")
    only_in_leap_years = leap and (not found["days"] or (is_bare_leap and int(days) == 1))
    return Month(
        name=name,
        days=0 if only_in_leap_years else int(days),
        leap=_parse_leap(leap["rule"]) if leap else (),
        festival=bool(found["festival"]),
    )


def _parse_leap(rule: str) -> tuple[int, ...]:
    counts = re.findall(_COUNT, rule.lower())
    periods = tuple(_YEARS.get(each) or int(each) for each in counts) or GREGORIAN
    if not _is_nested(periods):
        raise Refusal(
            f"“{rule}” can’t be kept. Each number must be a larger multiple of the one before: "
            "every 4 years, not every 100, but every 400."
        )
    return periods


def show_months(months: tuple[Month, ...]) -> str:
    return "\n".join(map(_show_month, months))


def _show_month(month: Month) -> str:
    parts = [month.name]
    if month.days:
        parts.append(f"{month.days}, festival" if month.festival else str(month.days))
    if month.leap:
        first, *exceptions = month.leap
        parts.append(f"+1 every {first} years" if month.days else f"every {first} years")
        parts += (f"{'but' if n % 2 else 'not'} every {each}" for n, each in enumerate(exceptions))
    return ", ".join(parts)
