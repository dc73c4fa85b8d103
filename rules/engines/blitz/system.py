"""Blitz Eternal, put together from its book and a campaign's switches."""

from typing import Any

from rules.capabilities.leadership import Leadership
from rules.capabilities.pay import Pay
from rules.capabilities.recruiting import Applicant, Job, NewHire, Recruiting, Search
from rules.capabilities.scores import Scores
from rules.capabilities.sheets import Profile, Sheets, SheetTable
from rules.engines.blitz import characters, pool, soldiers
from rules.engines.blitz.book import BlitzBook
from rules.engines.blitz.orders import BlitzCompanies
from rules.field_specs import FieldSpec, Sheet, fill
from rules.people import PersonGenerator
from rules.system import System
from rules.terms import Terms
from rules.wording import pluralize


class BlitzSheets(Sheets):
    """The sheets of Characters and of the soldiers in their Companies."""

    def __init__(self, book: BlitzBook) -> None:
        self.book = book
        self.employer_fields = tuple(characters.field_specs(book))
        self.retainer_fields = tuple(soldiers.field_specs(book))

    def retainer_sheet(self, values: Sheet) -> Sheet:
        sheet = super().retainer_sheet(values)
        soldiers.Soldier(self.book, sheet).validate()
        return sheet

    def what_a_sheet_may_hold(self) -> object:
        return super().what_a_sheet_may_hold(), self.book.picks

    def within_the_rules(self, sheet: Sheet) -> Sheet:
        """A pick that they can no longer have is given back, to be made again."""
        kept: list[str] = []
        for key in sheet["picks"].split():
            pick = self.book.picks.get(key)
            if pick and pick.role in {None, sheet["role"]} and kept.count(key) < pick.most:
                kept.append(key)
        return sheet | {"picks": " ".join(kept)}

    def with_score(self, sheet: Sheet, track: str, score: int) -> Sheet:
        """The wider hit range, and each pick, follow the highest Bond ever reached."""
        return sheet | {"bond": score, "best_bond": max(sheet["best_bond"], score)}

    def employer_profile(self, sheet: Sheet) -> Profile:
        title = f"{self.book.classes[sheet['class']].label} {sheet['level']}"
        return Profile(title, pluralize(sheet["points"], "Advancement Point"))

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        profile = soldiers.Soldier(self.book, sheet).profile()
        return profile if kind == "retainer" else profile._replace(title=kind.capitalize())

    def retainer_tables(self, sheet: Sheet, kind: str) -> list[SheetTable]:
        notes = soldiers.Soldier(self.book, sheet).notes()
        return [SheetTable("Perks and picks", tuple(notes.items()))] if notes else []


class BlitzScores(Scores):
    """Bond, which is bought and never checked."""

    def __init__(self, book: BlitzBook) -> None:
        self.tracks = book.tracks

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        return {"bond": 0}


class BlitzRecruiting(Recruiting):
    """A recruit is made from their role alone."""

    def __init__(self, sheets: BlitzSheets) -> None:
        self.sheets, self.book, self.sources = sheets, sheets.book, sheets.book.sources
        self.jobs = {key: Job(role.label) for key, role in self.book.roles.items()}
        kinds = tuple(soldiers.kinds_of_recruit(self.book).items())
        self.builder = (FieldSpec("recruit", "Role", kinds[0][0], choices=kinds),)

    def build(self, choices: Sheet, kind: str) -> NewHire:
        return NewHire(
            soldiers.recruit(self.book, fill(self.builder, choices)["recruit"]), {}, Terms()
        )

    def usual_terms(self, kind: str) -> Terms:
        return Terms()

    def applicants(self, search: Search, count: int, generator: PersonGenerator) -> list[Applicant]:
        found = []
        for role in generator.rng.choices([search.job] if search.job else list(self.jobs), k=count):
            sheet = self.sheets.retainer_sheet({"role": role})
            kit = f"{soldiers.Soldier(self.book, sheet).weapon.label}, light armour"
            found.append(Applicant(generator.personality(kit), sheet, Terms()))
        return found


class BlitzLeadership(Leadership):
    """Command Capacity, and who may lead a Guild's retainers."""

    def __init__(self, sheets: BlitzSheets) -> None:
        super().__init__(sheets)
        self.book = sheets.book

    def capacity(self, employer: Sheet) -> int:
        return characters.capacity(self.book, employer)

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        return characters.objection(self.book, employer, retainer)


class Blitz(System):
    """The game of Blitz Eternal, in which each Character commands a Company."""

    def __init__(self, book: BlitzBook, switched_on: frozenset[str]) -> None:
        super().__init__(book)
        self.book, self.switches, self.stand_ins = book, book.switches, book.stand_ins
        self.sheets = sheets = BlitzSheets(book)
        self.scores = BlitzScores(book)
        self.recruiting = BlitzRecruiting(sheets)
        self.leadership = BlitzLeadership(sheets)
        self.pay = Pay() if "wages" in switched_on else None
        self.companies = BlitzCompanies(book, "players_command" in switched_on)

    def usual_odds(self) -> dict[str, dict[str, Any]]:
        return {
            f"A {name} in {dice} dice": {
                "aim": "",
                "chances": [["no", "No", "plain", str(1 - odds)], ["yes", name, "good", str(odds)]],
            }
            for dice in (4, 8)
            for name, odds in zip(pool.COMBOS, pool.combo_odds(dice, self.book.combos), strict=True)
        }
