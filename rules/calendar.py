"""Game time. A date is a whole number of days, counted from the campaign's start."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Self, overload

from pydantic import Field, PositiveInt, model_validator

from rules import limits
from rules.frozen_model import FrozenModel
from rules.months import Month
from rules.refusal import Refusal
from rules.wording import pluralize

_MONTH_NAMES = (
    "Thawmonth Seedmonth Blossommonth Haymonth Sunmonth Barleymonth "
    "Harvestmonth Vinemonth Mistmonth Frostmonth Darkmonth Wolfmonth"
)


class PeriodLengths(FrozenModel):
    """The days that a weekly and a monthly wage covered, before the campaign's day `until`."""

    until: int
    week: PositiveInt
    pay_month: PositiveInt


class DaySequence(Sequence[int]):
    """A lazy sequence of days at uneven steps, such as monthly paydays."""

    def __init__(self, numbers: range, day_of: Callable[[int], int]) -> None:
        self._numbers, self._day_of = numbers, day_of

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, index: slice) -> "DaySequence": ...
    def __getitem__(self, index: int | slice) -> "int | DaySequence":
        if isinstance(index, slice):
            return DaySequence(self._numbers[index], self._day_of)
        return self._day_of(self._numbers[index])


class Calendar(FrozenModel):
    """A campaign's calendar, which turns day numbers into dates and finds paydays.

    A month of one day is a festival, and is dated by its name alone.
    """

    week: PositiveInt = 7
    pay_month: PositiveInt = 30
    earlier: tuple[PeriodLengths, ...] = ()
    """The lengths that these have replaced, oldest first, by which past days are still priced."""
    offset: int = 0
    """How many days after the first day of year 1 the campaign's day 1 falls."""
    week_shift: int = 0
    """How far into its week the first day of year 1 falls."""
    months: tuple[Month, ...] = Field(
        default=tuple(Month(name=name, days=30) for name in _MONTH_NAMES.split()), min_length=1
    )

    @model_validator(mode="after")
    def _has_days(self) -> Self:
        if not any(month.days for month in self.months):
            raise ValueError("Every year needs a day.")
        return self

    def locate(self, day: int) -> tuple[int, Month, int]:
        """The day of the month, the month and the year."""
        year, place = self._month_of(day)
        return day - self._first_day(year, place) + 1, self.months[place], year

    def date(self, day: int) -> str:
        """The day as in "14 Harvestmonth", with the year wherever it is not year 1."""
        number, month, year = self.locate(day)
        name = month.name if month.length(year) == 1 else f"{number} {month.name}"
        return name if year == 1 else f"{name}, year {year}"

    def aligned_to(self, day: int, number: int, month_name: str, year: int) -> "Calendar":
        """This calendar, moved so that the campaign's `day` falls on the given date."""
        names = [month.name.casefold() for month in self.months]
        if month_name.casefold() not in names:
            raise Refusal(f"“{month_name}” is not one of the months above.", "month")
        place = names.index(month_name.casefold())
        month = self.months[place]
        if not (length := month.length(year)):
            raise Refusal(f"Year {year} has no {month.name}.", "year")
        if not 1 <= number <= length:
            when = f" in year {year}" if month.leap else ""
            raise Refusal(f"{month.name} has {pluralize(length, 'day')}{when}.", "number")
        later_by = self._first_day(year, place) + number - 1 - day
        return self.model_copy(update={"offset": self.offset + later_by})

    def with_same_weekdays(self, old: "Calendar", day: int) -> "Calendar":
        """This calendar, with its weeks starting on the days that the old one's did.

        If the week's length or `day`'s number has changed, they start from its month's first day.
        """
        number = self.locate(day)[0]
        is_same = (self.week, number) == (old.week, old.locate(day)[0])
        weekday = old._weekday(day) if is_same else number - 1
        shift = (self.week_shift + weekday - self._weekday(day)) % self.week
        return self.model_copy(update={"week_shift": shift})

    def replacing(self, old: "Calendar", day: int) -> "Calendar":
        """This calendar, in force from `day`. Earlier days keep the lengths that they had."""
        earlier = old.earlier
        if (self.week, self.pay_month) != (old.week, old.pay_month):
            earlier += (PeriodLengths(until=day, week=old.week, pay_month=old.pay_month),)
        return self.model_copy(update={"earlier": earlier})

    def days_in(self, period: str, on: int = limits.LAST_DAY) -> int | None:
        """The length of a wage period, now or on a past day. An adventure or a task has none."""
        then = next((each for each in self.earlier if on < each.until), self)
        return {"day": 1, "week": then.week, "month": then.pay_month}.get(period)

    def paydays(self, cycle: str, after: int, until: int) -> Sequence[int]:
        """The paydays in a stretch. All on one cycle share them: the first day of each."""
        if cycle == "month":
            numbers = range(self._months_begun(after), self._months_begun(until))
            return DaySequence(numbers, self._monthly_payday)
        first, every = self.next_payday(cycle, after), self.days_in(cycle)
        return range(first, until + 1, every) if first is not None and every else range(0)

    def next_payday(self, cycle: str, after: int) -> int | None:
        if cycle == "month":
            return self._monthly_payday(self._months_begun(after))
        if cycle == "week":
            return after + self.week - self._weekday(after)
        return after + 1 if cycle == "day" else None

    def _weekday(self, day: int) -> int:
        return (day - 1 + self.offset + self.week_shift) % self.week

    def _months_begun(self, day: int) -> int:
        """How many monthly paydays there are from the start of year 1 to this day."""
        year, place = self._month_of(day)
        return (year - 1) * len(self._paid_months) + bisect_right(self._paid_months, place)

    def _monthly_payday(self, number: int) -> int:
        """The one that has `number` before it."""
        years, nth = divmod(number, len(self._paid_months))
        return self._first_day(years + 1, self._paid_months[nth])

    def _month_of(self, day: int) -> tuple[int, int]:
        """The year, first guessed from the mean year's length, and the month's place in it."""
        mean = self._mean_year
        year = (day - 1 + self.offset) * mean.denominator // mean.numerator + 1
        while self._first_day(year, 0) > day:
            year -= 1
        while self._first_day(year + 1, 0) <= day:
            year += 1
        places = range(len(self.months))
        return year, bisect_right(places, day, key=lambda place: self._first_day(year, place)) - 1

    def _first_day(self, year: int, place: int) -> int:
        """The campaign's day on which a month begins."""
        days = (year - 1) * self._days_before[-1] + self._days_before[place]
        for earlier, month in self._leap_months:
            days += month.leap_days_before(year + 1 if earlier < place else year)
        return days + 1 - self.offset

    @cached_property
    def _days_before(self) -> list[int]:
        """In a common year: before each month, and then before the next year."""
        return list(accumulate((month.days for month in self.months), initial=0))

    @cached_property
    def _leap_months(self) -> list[tuple[int, Month]]:
        return [(place, month) for place, month in enumerate(self.months) if month.leap]

    @cached_property
    def _mean_year(self) -> Fraction:
        leap_days = (
            Fraction(month.leap_days_before(month.leap[-1] + 1), month.leap[-1])
            for _, month in self._leap_months
        )
        return sum(leap_days, Fraction(self._days_before[-1]))

    @cached_property
    def _paid_months(self) -> list[int]:
        """The places of the months that have a payday. A year of festivals alone has one."""
        return [place for place, month in enumerate(self.months) if not month.is_festival] or [0]
