"""What an employer and a retainer agree on."""

from dataclasses import dataclass, replace
from fractions import Fraction

from rules.calendar import Calendar
from rules.money import Coinage
from rules.refusal import Refusal
from rules.shares import show_share

PERIODS = ("day", "week", "month", "adventure", "task")
USUAL_PAYDAY = {"day": "week", "week": "week", "month": "month"}


@dataclass(frozen=True)
class Terms:
    """A wage, a share and upkeep per day. `payday` is day, week or month, or empty for none."""

    wage: int = 0
    per: str = "day"
    share: Fraction = Fraction()
    from_cut: bool = False
    upkeep: int = 0
    payday: str = "week"
    autopay: bool = False

    def daily_wage(self, calendar: Calendar) -> Fraction:
        days = calendar.days_in(self.per)
        return Fraction(self.wage, days) if days else Fraction()

    def converted_from(self, usual: "Terms", calendar: Calendar) -> "Terms":
        """These terms, with the usual wage worked out for their period."""
        if not usual.wage or self.per == usual.per:
            return self
        if not (days := calendar.days_in(self.per)):
            raise Refusal(f"There is no usual wage by the {self.per}. Type one.", "wage")
        return replace(self, wage=int(usual.daily_wage(calendar) * days))

    def improves_on(self, before: "Terms", calendar: Calendar, besides: int = 0) -> bool:
        """Whether wage or share is higher and neither is lower. `besides` is a third change."""
        if self.per == before.per:
            raised = Fraction(self.wage - before.wage)
        elif calendar.days_in(self.per) and calendar.days_in(before.per):
            raised = self.daily_wage(calendar) - before.daily_wage(calendar)
        else:
            return False
        gains = (raised, self.share - before.share, Fraction(besides))
        return min(gains) >= 0 and max(gains) > 0

    def describe(self, coinage: Coinage) -> str:
        wage = show_wage(self.wage, self.per, coinage) if self.wage else "no wage"
        if not self.share:
            return wage
        share = show_share(self.share)
        if self.from_cut:
            return f"{wage} and {share} of the employer’s cut"
        return f"{wage} and {share} share{'s' if self.share > 1 else ''}"


def show_wage(wage: int, per: str, coinage: Coinage, percent: int = 100) -> str:
    scale = "" if percent == 100 else f" ×{percent / 100:g}"
    return f"{coinage.show(wage)}/{per}{scale}" if wage else "—"
