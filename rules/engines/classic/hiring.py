"""The hiring roll of a classic game, what an offer brings to it, and reputation."""

from collections.abc import Iterator, Mapping

from rules import limits
from rules.capabilities.hiring import SIGNING, Hiring
from rules.checks import Modifier, Situation
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.checks import ClassicCheck
from rules.engines.classic.schema.checks import CheckCircumstance
from rules.field_specs import FieldSpec, Sheet
from rules.offers import Offer
from rules.steps import look_up

WORST_REPUTATION = -2


class HiringCheck(ClassicCheck):
    """A check that may also ask for a sum for signing, in whole main coins."""

    @property
    def coin(self) -> int:
        return self.book.coinage.parse("1")

    def least_signing(self, candidate: Sheet) -> int:
        """Rounded up to a whole coin. Someone of level 0 asks as much as one of level 1."""
        least: int = self.book.offers.signing * max(candidate.get("level", 0), 1)
        return min(-(-least // self.coin), limits.AMOUNT // self.coin)

    def _reads(self) -> Iterator[str]:
        yield from super()._reads()
        if self.book.offers.signing and self.book.levels.highest:
            yield "level"

    def _fields(self) -> Iterator[FieldSpec]:
        if least := self.book.offers.signing:
            coinage, each = self.book.coinage, " a level" if self.book.levels.highest else ""
            hint = f"At least {coinage.show(least)}{each}. It is paid if they accept."
            label, most = f"For signing, in {coinage.main}", limits.AMOUNT // self.coin
            yield FieldSpec(SIGNING, label, self.least_signing({}), 0, most, hint=hint)
        yield from super()._fields()

    def _modifiers(self, situation: Situation, options: Sheet) -> Iterator[Modifier]:
        rules = self.book.offers
        if rules.signing and rules.signing_step:
            above = (options[SIGNING] - self.least_signing(situation.retainer)) * self.coin
            yield Modifier("for signing", min(above // rules.signing_step, rules.signing_most))
        yield from super()._modifiers(situation, options)


class ClassicHiring(Hiring):
    """An offer is rolled for, and what the party has done in a place counts against it."""

    check: HiringCheck

    def __init__(self, book: ClassicBook, has_clock: bool) -> None:
        assert book.hiring
        self.book, self.check = book, HiringCheck("hiring", book.hiring, book)
        self.causes = {key: mark.label for key, mark in book.marks.items()}
        self.personal_causes = frozenset(key for key, mark in book.marks.items() if mark.personal)
        self.reputation_clock = book.reputation_clock if has_clock else None
        self.proposes = tuple(key for key, each in book.hiring.contexts.items() if each.is_proposed)

    def worth(self, offer: Offer) -> int:
        return offer.worth(self.book.offers.days_in_a_task, self.book.offers.unasked_wage)

    def proposal(self, offer: Offer) -> Sheet:
        return {key: self._proposed(self.check.rule.contexts[key], offer) for key in self.proposes}

    def _proposed(self, context: CheckCircumstance, offer: Offer) -> bool | int:
        """A choice takes its nearest step, since a GM may edit the steps and not the table."""
        tables = (
            (context.by_terms, self.worth(offer)),
            (context.by_wage, self.worth(offer.of_wage_alone())),
            (context.by_share, int(offer.terms.share * 100)),
        )
        step = sum(look_up(table, figure) for table, figure in tables if table)
        if context.range:
            return min(context.range, key=lambda each: (abs(each - step), abs(each)))
        return max(step, 0) if context.counted else step > 0

    def least_signing(self, candidate: Sheet) -> int:
        return self.check.least_signing(candidate)

    def signing_sum(self, options: Sheet) -> int:
        return int(options.get(SIGNING, 0)) * self.check.coin if self.book.offers.signing else 0

    def local_reputation(self, marks: Mapping[str, int]) -> tuple[Modifier, ...]:
        totals = (
            (mark, mark.each * marks.get(cause, 0)) for cause, mark in self.book.marks.items()
        )
        return tuple(
            Modifier(mark.label, total if mark.floor is None else max(total, mark.floor))
            for mark, total in totals
            if total
        )

    def with_reputation_changed(self, employer: Sheet, by: int) -> Sheet:
        if "reputation" not in employer:
            return employer
        return employer | {"reputation": min(max(employer["reputation"] + by, WORST_REPUTATION), 0)}
