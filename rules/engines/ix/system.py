"""Ix, put together from its book."""

from collections.abc import Mapping, Sequence

from rules.capabilities.advancement import Advancement
from rules.capabilities.encounters import Encounters
from rules.capabilities.leadership import Leadership
from rules.capabilities.pay import Pay
from rules.capabilities.scores import Scores
from rules.engines.ix.book import IxBook
from rules.engines.ix.checks import CorruptionCheck, TraitCheck
from rules.engines.ix.moves import moves
from rules.engines.ix.opposed import IxOpposition
from rules.engines.ix.recruiting import IxRecruiting
from rules.engines.ix.rolls import IxRolls
from rules.engines.ix.sheets import IxSheets
from rules.field_specs import FieldSpec, Sheet, fill
from rules.gear.price_list import PriceList
from rules.system import System
from rules.wording import pluralize
from rules.xp import XpShares


class SessionXp(Advancement):
    """Characters earn XP for each game session, and none for treasure."""

    for_retainers = False

    def __init__(self, book: IxBook) -> None:
        self.merits = book.merits
        self.field_specs = (
            FieldSpec("sessions", "Game sessions", 1, 0, 1_000),
            FieldSpec(
                "each", "XP a session", book.session_xp, 0, 1_000, hint="The book gives 15 to 20."
            ),
        )

    def divide(
        self, options: Sheet, treasure: int, characters: int, retainers: int
    ) -> tuple[XpShares, str]:
        xp = options["sessions"] * options["each"]
        line = f"{pluralize(options['sessions'], 'session')}: {xp:,} XP to each character."
        return XpShares(xp, 0, 0), line if xp else ""


class IxScores(Scores):
    """Traits, which are checked with pools of narrative dice."""

    def __init__(self, book: IxBook) -> None:
        self.book, self.tracks = book, book.tracks
        self.checks = {
            key: (CorruptionCheck if key == "corruption" else TraitCheck)(key, book)
            for key in book.checks
        }

    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        return dict(next(iter(self.book.packages.values())).scores)


class IxLeadership(Leadership):
    """Anyone can lead anyone, and one who steps up is made afresh as a character."""

    step_up_fields = (
        FieldSpec("concept", "Their species and career", ""),
        FieldSpec(
            "starting_xp",
            "Their species’ starting XP",
            0,
            0,
            10_000,
            hint="From the Player’s Guide",
        ),
        FieldSpec("earned_share", "Add the other characters’ average XP earned in play", True),
    )

    def as_employer_sheet(
        self, retainer: Sheet, options: Mapping[str, object], party: Sequence[Sheet]
    ) -> Sheet:
        chosen = fill(self.step_up_fields, options)
        average = sum(sheet["xp"] for sheet in party) // max(len(party), 1)
        return chosen | {
            "concept": chosen["concept"] or retainer["role"],
            "xp": average if chosen["earned_share"] else 0,
        }


class Ix(System):
    """The game of Ix. It has no switches."""

    def __init__(self, book: IxBook, switched_on: frozenset[str]) -> None:
        super().__init__(book)
        self.book, self.stand_ins, self.moves = book, book.stand_ins, moves(book)
        self.sheets = sheets = IxSheets(book)
        self.equipment = PriceList(book.equipment, book.coinage, sheets)
        self.scores = IxScores(book)
        self.recruiting = IxRecruiting(sheets)
        self.rolls = IxRolls(book)
        self.leadership = IxLeadership(sheets)
        self.pay = Pay(book.hazard_pay, for_hazards=True)
        self.advancement = SessionXp(book)
        self.opposition = IxOpposition(book)
        self.encounters = Encounters(book.encounters, "xp", book.stand_ins["encounters"])
