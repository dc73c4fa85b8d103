"""An offer, weighed against what the candidate asked for."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.calendar import Calendar
from rules.terms import Terms

AS_ASKED = 100


class Offer(NamedTuple):
    """The `terms` that are offered, and those that the candidate `asks`."""

    terms: Terms
    asks: Terms
    calendar: Calendar

    def of_wage_alone(self) -> "Offer":
        return self._replace(terms=replace(self.terms, share=self.asks.share))

    def worth(self, days_in_a_task: int, unasked_wage: int) -> int:
        """As a percentage of what is asked, rounded down. A change in wage and one in share add up.

        Where no share is asked, a full one adds 100. Where no wage is, `unasked_wage` a day does.
        """

        def daily(terms: Terms) -> Fraction:
            return Fraction(terms.wage, self.calendar.days_in(terms.per) or days_in_a_task)

        wage = _gain(daily(self.terms), daily(self.asks), unasked_wage)
        share = _gain(self.terms.share, self.asks.share, 1)
        return max(int(AS_ASKED * (1 + wage + share)), 0)


def _gain(offered: Fraction, asked: Fraction, if_unasked: int) -> Fraction:
    measure = asked or if_unasked
    return (offered - asked) / measure if measure else Fraction()
