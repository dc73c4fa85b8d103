"""Candidates, troops and usual terms in a classic game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from rules.capabilities.recruiting import Applicant, NewHire, Recruiting, Troop
from rules.dice import parse_dice
from rules.engines.classic.advancement import ClassicAdvancement
from rules.engines.classic.applicants import ApplicantSearch
from rules.engines.classic.book import ClassicBook
from rules.field_specs import Sheet
from rules.kinds import KINDS
from rules.people import PersonGenerator
from rules.steps import look_up
from rules.terms import USUAL_PAYDAY, Terms


class ClassicRecruiting(Recruiting):
    """Candidates are rolled up, and troops come from the book's price list."""

    def __init__(self, advancement: ClassicAdvancement) -> None:
        self.advancement, self.book = advancement, advancement.book
        self.sources = self.book.applicants.sources
        self.search_dice = parse_dice(self.book.applicants.dice)
        self.troops = dict(_troops(self.book))

    def usual_terms(self, kind: str) -> Terms:
        if kind == "mercenary":
            return Terms(per="month", payday="month")
        leadership, per = self.book.leadership, self.book.applicants.per
        share = leadership.junior_share if KINDS[kind].takes_share else Fraction()
        return Terms(
            per=per,
            share=share,
            from_cut=leadership.from_cut and 0 < share <= 1,
            upkeep=0 if kind == "animal" else self.book.upkeep,
            payday=USUAL_PAYDAY[per],
        )

    def build(self, choices: Sheet, kind: str) -> NewHire:
        sheet, terms = self.advancement.sheets.retainer_sheet(choices), self.usual_terms(kind)
        if kind == "retainer" and self.book.applicants.wage_is_usual:
            terms = replace(terms, wage=look_up(self.book.applicants.wage, sheet["level"]))
        return NewHire(sheet, {}, terms)

    def applicants(
        self,
        source: str,
        faces: Sequence[int],
        *,
        large_town: bool,
        party: Sequence[Sheet],
        known: str,
        rng: Random,
    ) -> list[Applicant]:
        count = sum(faces) * (self.book.applicants.large_town_times if large_town else 1)
        top_level = max((sheet["level"] for sheet in party), default=1)
        search = ApplicantSearch(self.advancement, PersonGenerator(rng, known, self.people))
        return [search.applicant(source, count, top_level) for _ in range(count)]


def _troops(book: ClassicBook) -> Iterator[tuple[str, Troop]]:
    unarmoured = book.combat.pivot - next((each.ac for each in book.combat.armour.values()), 0)
    for name, soldier in book.mercenaries.items():
        for ancestry, wage in soldier.monthly.items():
            label = name if ancestry == "human" else f"{ancestry.capitalize()} {name.lower()}"
            sheet = {"trade": label, "ac_bonus": unarmoured - soldier.ac, "damage": "d6"}
            terms = Terms(wage, "month", payday="month")
            yield label, Troop(label, "mercenary", sheet, {"morale": soldier.morale}, terms)
    for name, wage in book.specialists.items():
        yield (
            name,
            Troop(name, "hireling", {"trade": name}, {}, Terms(wage, "month", payday="month")),
        )
