from collections.abc import Sequence
from random import Random
from typing import Any

from rules.checks import Situation
from rules.dice import dice_of
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet, fill
from rules.folk import Crowd
from rules.systems.base import Applicant, Built, Event, Profile, System
from rules.systems.blitz import characters, pool, soldiers
from rules.systems.blitz.book import Book
from rules.systems.blitz.orders import Companies
from rules.terms import Terms
from rules.wording import counted


class Blitz(System):
    search_dice = dice_of("1d3")

    def __init__(self, book: Book, switched_on: frozenset[str]) -> None:
        self.book, self.checks = book, {}
        super().__init__(book)
        self.switches, self.stand_ins = book.switches, book.stand_ins
        self.tracks, self.sources = book.tracks, book.sources
        self.pays_wages = "wages" in switched_on
        self.employer_fields = tuple(characters.field_specs(book))
        self.retainer_fields = tuple(soldiers.field_specs(book))
        self.companies = Companies(book, "players_command" in switched_on)
        kinds = tuple(soldiers.kinds_of_recruit(book).items())
        self.builder = (FieldSpec("recruit", "Role", kinds[0][0], choices=kinds),)

    def usual_odds(self) -> dict[str, dict[str, Any]]:
        return {
            f"A {name} in {dice} dice": {
                "aim": "",
                "chances": [["no", "No", "plain", str(1 - odds)], ["yes", name, "good", str(odds)]],
            }
            for dice in (4, 8)
            for name, odds in zip(pool.COMBOS, pool.combo_odds(dice, self.book.combos), strict=True)
        }

    def build(self, choices: Sheet, kind: str) -> Built:
        return Built(
            soldiers.recruit(self.book, fill(self.builder, choices)["recruit"]), {}, Terms()
        )

    def retainer_sheet(self, values: Sheet) -> Sheet:
        sheet = super().retainer_sheet(values)
        soldiers.Soldier(self.book, sheet).validate()
        return sheet

    def scored(self, sheet: Sheet, track: str, score: int) -> Sheet:
        """The wider hit range, and each pick, follow the highest Bond ever reached."""
        return sheet | {"bond": score, "best_bond": max(sheet["best_bond"], score)}

    def employer_profile(self, sheet: Sheet) -> Profile:
        title = f"{self.book.classes[sheet['class']].label} {sheet['level']}"
        return Profile(title, counted(sheet["points"], "Advancement Point"))

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        profile = soldiers.Soldier(self.book, sheet).profile()
        return profile if kind == "retainer" else profile._replace(title=kind.capitalize())

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        return {"bond": 0}

    def usual_terms(self, kind: str) -> Terms:
        return Terms()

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
        crowd, found = Crowd(rng, known, self.folk), []
        for role in rng.choices(list(self.book.roles), k=sum(faces) * (2 if large_town else 1)):
            sheet = self.retainer_sheet({"role": role})
            kit = f"{soldiers.Soldier(self.book, sheet).weapon.label}, light armour"
            found.append(Applicant(crowd.personality(kit), sheet, Terms()))
        return found

    def capacity(self, employer: Sheet) -> int:
        return characters.capacity(self.book, employer)

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        return characters.objection(self.book, employer, retainer)

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        return self.book.events.get(event, ())
