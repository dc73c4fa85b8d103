"""How an attribute and a level limit a retinue in a classic game."""

from fractions import Fraction

from rules.capabilities.leadership import Leadership
from rules.checks import Situation
from rules.effects import Answer, Ask, Leave, SetTerms
from rules.engines.classic.events import rulings_for
from rules.engines.classic.sheets import ClassicSheets
from rules.field_specs import Sheet
from rules.shares import show_share


class ClassicLeadership(Leadership):
    """An attribute sets how many follow, and level sets who does and for what share."""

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

    def fills_slot(self, kind: str) -> bool:
        return kind in self.book.leadership.counted

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        rules, own, theirs = self.book.leadership, *map(self.sheets.level, (employer, retainer))
        if not self.book.levels.highest:
            return None
        if own < rules.hires_from_level:
            return f"Nobody follows an employer below level {rules.hires_from_level}."
        if rules.caps_level and theirs > int(own * rules.level_part) - rules.levels_below:
            return f"A retainer of level {theirs} won’t follow an employer of level {own}."
        return None

    def expected_share(self, employer: Sheet, retainer: Sheet, kind: str) -> Fraction:
        """Someone of a kind with no share of its own, who is given one, expects a retainer's."""
        rules = self.book.leadership
        if kind != "retainer" and rules.usual_share(kind):
            return rules.usual_share(kind)
        level = self.sheets.level
        is_equal = self.book.levels.highest and level(retainer) >= level(employer)
        return rules.equal_share if is_equal else rules.junior_share

    def review(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        levels_gained = self.sheets.level(after.retainer) - self.sheets.level(before.retainer)
        each_level = rulings_for(self.book, "level_gained", after)
        return each_level * levels_gained + self._rank(before, after, share)

    def _rank(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        was, now = ((each.employer, each.retainer) for each in (before, after))
        leaves = Answer(label="Leaves", effects=(Leave(how="moved on"),))
        answers: tuple[Answer, ...] = (leaves, Answer(label="Stays"))
        expected = self.expected_share(*now, after.kind)
        if self.objection(*now):
            if self.objection(*was):
                return ()
            text = "has outgrown their employer, and by the rules will no longer follow."
        elif expected and expected not in {self.expected_share(*was, after.kind), share}:
            text = f"now expects a share of {show_share(expected)}, and has {show_share(share)}."
            change = Answer(
                label=f"Make it {show_share(expected)}", effects=(SetTerms(share=expected),)
            )
            answers = (change, leaves, Answer(label="Keep the terms"))
        elif self.book.leadership.caps_level and self._lead(after) == 0 < self._lead(before):
            text = "has caught up with their employer in level."
        else:
            return ()
        return (Ask(topic="rank", text=text, answers=answers),)

    def _lead(self, situation: Situation) -> int:
        """How many levels the employer is ahead."""
        return self.sheets.level(situation.employer) - self.sheets.level(situation.retainer)
