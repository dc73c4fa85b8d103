"""Game time. A date is a whole number of days, and day 1 opens the first month."""

from functools import cached_property

from pydantic import Field, PositiveInt

from rules.value import Value

_MONTH_NAMES = (
    "Thawmonth Seedmonth Blossommonth Haymonth Sunmonth Barleymonth "
    "Harvestmonth Vinemonth Mistmonth Frostmonth Darkmonth Wolfmonth"
)


class Month(Value):
    name: str
    days: PositiveInt


class Calendar(Value):
    """A month of one day is a festival, and is dated by its name alone."""

    week: PositiveInt = 7
    pay_month: PositiveInt = 30
    first_year: int = 1
    months: tuple[Month, ...] = Field(
        default=tuple(Month(name=name, days=30) for name in _MONTH_NAMES.split()), min_length=1
    )

    @cached_property
    def year_length(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, day: int) -> str:
        """The day as in "14 Harvestmonth", with the year wherever it is not year 1."""
        years, rest = divmod(day - 1, self.year_length)
        for month in self.months:
            if rest < month.days:
                break
            rest -= month.days
        name = month.name if month.days == 1 else f"{rest + 1} {month.name}"
        year = self.first_year + years
        return name if year == 1 else f"{name}, year {year}"

    def days_in(self, period: str) -> int | None:
        """The length of a wage period or a pay cycle. An adventure or a task has none."""
        return {"day": 1, "week": self.week, "month": self.pay_month}.get(period)

    def paydays(self, cycle: str, after: int, until: int) -> range:
        """The paydays in a stretch. All on one cycle share them: the first day of each."""
        every = self.days_in(cycle)
        return range(after + 1 + -after % every, until + 1, every) if every else range(0)

    def next_payday(self, cycle: str, after: int) -> int | None:
        return next(iter(self.paydays(cycle, after, after + (self.days_in(cycle) or 0))), None)
