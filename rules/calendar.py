"""Game time. A date is a whole number of days, counted from the campaign's start."""

import re
from functools import cached_property

from pydantic import Field, PositiveInt

from rules import limits
from rules.refusal import Refusal
from rules.value import Value
from rules.wording import counted

MOST_DAYS = 1_000
MOST_MONTHS = 100
_MONTH_NAMES = (
    "Thawmonth Seedmonth Blossommonth Haymonth Sunmonth Barleymonth "
    "Harvestmonth Vinemonth Mistmonth Frostmonth Darkmonth Wolfmonth"
)


class Month(Value):
    name: str
    days: PositiveInt


class Lengths(Value):
    """What a weekly and a monthly wage covered before the campaign's day `until`."""

    until: int
    week: PositiveInt
    pay_month: PositiveInt


class Calendar(Value):
    """A month of one day is a festival, and is dated by its name alone."""

    week: PositiveInt = 7
    pay_month: PositiveInt = 30
    earlier: tuple[Lengths, ...] = ()
    """The lengths that these have replaced, oldest first, by which past days are still priced."""
    offset: int = 0
    """How many days after the first day of year 1 the campaign's day 1 falls."""
    months: tuple[Month, ...] = Field(
        default=tuple(Month(name=name, days=30) for name in _MONTH_NAMES.split()), min_length=1
    )

    @cached_property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def locate(self, day: int) -> tuple[int, Month, int]:
        """The day of the month, the month and the year."""
        years, rest = divmod(day - 1 + self.offset, self.year_length)
        for month in self.months:
            if rest < month.days:
                break
            rest -= month.days
        return rest + 1, month, years + 1

    def date(self, day: int) -> str:
        """The day as in "14 Harvestmonth", with the year wherever it is not year 1."""
        number, month, year = self.locate(day)
        name = month.name if month.days == 1 else f"{number} {month.name}"
        return name if year == 1 else f"{name}, year {year}"

    def set_so_that(self, day: int, number: int, month_name: str, year: int) -> "Calendar":
        """This calendar, moved so that the campaign's `day` falls on the given date."""
        before = 0
        for month in self.months:
            if month.name.casefold() == month_name.casefold():
                break
            before += month.days
        else:
            raise Refusal(f"“{month_name}” is not one of the months above.", "month")
        if not 1 <= number <= month.days:
            raise Refusal(f"{month.name} has {counted(month.days, 'day')}.", "number")
        return self.model_copy(
            update={"offset": (year - 1) * self.year_length + before + number - day}
        )

    def replacing(self, old: "Calendar", day: int) -> "Calendar":
        """This calendar, in force from `day`. Earlier days keep the lengths that they had."""
        earlier = old.earlier
        if (self.week, self.pay_month) != (old.week, old.pay_month):
            earlier += (Lengths(until=day, week=old.week, pay_month=old.pay_month),)
        return self.model_copy(update={"earlier": earlier})

    def days_in(self, period: str, on: int = limits.LAST_DAY) -> int | None:
        """The length of a wage period, now or on a past day. An adventure or a task has none."""
        then = next((each for each in self.earlier if on < each.until), self)
        return {"day": 1, "week": then.week, "month": then.pay_month}.get(period)

    def paydays(self, cycle: str, after: int, until: int) -> range:
        """The paydays in a stretch. All on one cycle share them: the first day of each."""
        every = self.days_in(cycle)
        if not every:
            return range(0)
        return range(after + 1 + -(after + self.offset) % every, until + 1, every)

    def next_payday(self, cycle: str, after: int) -> int | None:
        return next(iter(self.paydays(cycle, after, after + (self.days_in(cycle) or 0))), None)


def parse_months(typed: str) -> tuple[Month, ...]:
    """One to a line: "Frostmonth, 30". A name with no number is a festival day."""
    months: list[Month] = []
    for line in filter(None, map(str.strip, typed.splitlines())):
        found = re.fullmatch(
            r"(.*?)[\s,;:(]*(-?[0-9][0-9.]*)?\s*(?:(?<=[0-9\s])days?)?\)?", line[:200]
        )
        name, days = (found[1], found[2] or "1") if found else ("", "")
        if (
            not 0 < len(name) <= limits.NAME
            or not days.isdecimal()
            or not 0 < int(days) <= MOST_DAYS
        ):
            raise Refusal(
                f"“{line[:200]}” needs a name, then from 1 to {MOST_DAYS:,} days: Frostmonth, 30."
            )
        if name.casefold() in (month.name.casefold() for month in months):
            raise Refusal(f"{name} is listed twice.")
        if len(months) == MOST_MONTHS:
            raise Refusal(f"A year can have at most {MOST_MONTHS} months and festivals.")
        months.append(Month(name=name, days=int(days)))
    return tuple(months)


def show_months(months: tuple[Month, ...]) -> str:
    return "\n".join(f"{month.name}, {month.days}" for month in months)
