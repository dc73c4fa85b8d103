"""How CHA and level limit a retinue in a classic game."""

from fractions import Fraction

from rules.capabilities.leadership import Leadership
from rules.checks import Situation
from rules.effects import Answer, Ask, Leave, SetTerms
from rules.engines.classic.events import rulings_for
from rules.engines.classic.sheets import ClassicSheets
from rules.field_specs import Sheet
from rules.shares import show_share


class ClassicLeadership(Leadership):
    """CHA sets how many follow, and level sets who does and for what share."""

    sheets: ClassicSheets

    def __init__(self, sheets: ClassicSheets) -> None:
        super().__init__(sheets)
        self.book = sheets.book

    def capacity(self, employer: Sheet) -> int | None:
        leadership = self.book.leadership
        if not leadership.capacity:
            return None
        slots = leadership.value_for(leadership.capacity, employer)
        if leadership.capacity_adds_proficiency:
            slots += self.sheets.combat.proficiency(employer)
        return max(slots, 0)

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        if (
            self.sheets.level(retainer)
            <= self.sheets.level(employer) - self.book.leadership.levels_below
        ):
            return None
        return (
            f"A retainer of level {retainer['level']} won’t follow "
            f"an employer of level {employer['level']}."
        )

    def expected_share(self, employer: Sheet, retainer: Sheet) -> Fraction:
        leadership = self.book.leadership
        junior = self.sheets.level(retainer) < self.sheets.level(employer)
        return leadership.junior_share if junior else leadership.equal_share

    def review(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        levels_gained = self.sheets.level(after.retainer) - self.sheets.level(before.retainer)
        each_level = rulings_for(self.book, "level_gained", after)
        return each_level * levels_gained + self._rank(before, after, share)

    def _rank(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        was, now = ((each.employer, each.retainer) for each in (before, after))
        leaves = Answer(label="Leaves", effects=(Leave(how="moved on"),))
        answers: tuple[Answer, ...] = (leaves, Answer(label="Stays"))
        expected = self.expected_share(*now)
        if self.objection(*now):
            if self.objection(*was):
                return ()
            text = "has outgrown their employer, and by the rules will no longer follow."
        elif expected not in {self.expected_share(*was), share}:
            text = f"now expects a share of {show_share(expected)}, and has {show_share(share)}."
            change = Answer(
                label=f"Make it {show_share(expected)}", effects=(SetTerms(share=expected),)
            )
            answers = (change, leaves, Answer(label="Keep the terms"))
        elif self._lead(after) == 0 and self._lead(before) > 0:
            text = "has caught up with their employer in level."
        else:
            return ()
        return (Ask(topic="rank", text=text, answers=answers),)

    def _lead(self, situation: Situation) -> int:
        """How many levels the employer is ahead."""
        return self.sheets.level(situation.employer) - self.sheets.level(situation.retainer)
