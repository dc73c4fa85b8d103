from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

from rules.blanks import Sheet
from rules.checks import Modifier, Situation
from rules.dice import dice_of
from rules.effects import Ask
from rules.kinds import KINDS
from rules.steps import look_up
from rules.systems.base import Applicant, Event, Profile, System
from rules.systems.classic.applicants import Crowd
from rules.systems.classic.book import Book
from rules.systems.classic.checks import ClassicCheck
from rules.systems.classic.sheets import Sheets
from rules.terms import Terms

WORST_REPUTATION = -2


class Classic(System):
    def __init__(self, book: Book, switched_on: frozenset[str]) -> None:
        self.book, self.switched_on = book, switched_on
        self.name, self.credit, self.coinage = book.name, book.credit, book.coinage
        self.switches, self.stand_ins, self.tracks = book.switches, book.stand_ins, book.tracks
        self.sheets = Sheets(book, book.combat.descending and "ascending_ac" not in switched_on)
        self.employer_blanks = tuple(self.sheets.employer_blanks())
        self.retainer_blanks = tuple(self.sheets.retainer_blanks())
        self.hiring = ClassicCheck("hiring", book.hiring, book)
        self.checks = {key: ClassicCheck(key, rule, book) for key, rule in book.checks.items()}
        self.sources = book.applicants.sources
        self.search_dice = dice_of(book.applicants.dice)

    def retainer_sheet(self, values: Sheet) -> Sheet:
        """Anyone with a class is of level 1 at least, and has the XP for their level."""
        sheet = super().retainer_sheet(values)
        if table := self.book.classes[sheet["class"]].xp:
            sheet["level"] = max(sheet["level"], 1)
            sheet["xp"] = max([sheet["xp"], *table[: sheet["level"] - 1]])
        return sheet

    def employer_profile(self, sheet: Sheet) -> Profile:
        return self.sheets.employer_profile(sheet)

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        return self.sheets.retainer_profile(sheet, kind)

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        tracks = self.book.tracks
        return {key: look_up(track.start, employer["cha"]) for key, track in tracks.items()}

    def usual_terms(self, kind: str) -> Terms:
        if kind == "mercenary":
            return Terms(per="month", payday="month")
        share = self.book.leadership.junior_share if KINDS[kind].takes_share else Fraction()
        return Terms(share=share, upkeep=0 if kind == "animal" else self.book.upkeep)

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
        crowd = Crowd(self.sheets, rng, known)
        return [crowd.applicant(source, count, top_level) for _ in range(count)]

    def capacity(self, employer: Sheet) -> int:
        leadership = self.book.leadership
        slots = look_up(leadership.capacity, employer["cha"])
        if leadership.capacity_adds_proficiency:
            slots += self.sheets.proficiency(employer)
        return max(slots, 0)

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        if retainer["level"] <= employer["level"] - self.book.leadership.levels_below:
            return None
        return (
            f"A retainer of level {retainer['level']} won’t follow "
            f"an employer of level {employer['level']}."
        )

    def expected_share(self, employer: Sheet, retainer: Sheet) -> Fraction:
        leadership = self.book.leadership
        junior = retainer["level"] < employer["level"]
        return leadership.junior_share if junior else leadership.equal_share

    def standing(self, marks: Mapping[str, int]) -> tuple[Modifier, ...]:
        totals = (
            (mark, mark.each * marks.get(cause, 0)) for cause, mark in self.book.marks.items()
        )
        return tuple(
            Modifier(mark.label, total if mark.floor is None else max(total, mark.floor))
            for mark, total in totals
            if total
        )

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        return self.book.events.get(event, ())

    def reputed(self, employer: Sheet, by: int) -> Sheet:
        return employer | {"reputation": min(max(employer["reputation"] + by, WORST_REPUTATION), 0)}
