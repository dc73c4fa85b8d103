"""A game's data, with house rules applied to it."""

import json
import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from pydantic import ValidationError

from rules.frozen_model import key_and_reason
from rules.house.carrying import Carried
from rules.house.cells import Data
from rules.house.edition import Describe, Edition
from rules.house.rescaling import ScoreRescaler
from rules.house.sections import HouseRules, Section, Table
from rules.people import PeopleTables, default_tables
from rules.refusal import Refusal
from rules.system import GameBook, System

Book = TypeVar("Book", bound=GameBook)
EDITIONS_KEPT = 8


class Rulebook(Generic[Book]):
    """A game as printed. It validates house rules, and builds the `System` that they give."""

    def __init__(
        self, book: Book, make: Callable[[Book, frozenset[str]], System], describe: Describe
    ) -> None:
        self.book, self._make, self._describe = book, make, describe
        self._edition_of_json = lru_cache(EDITIONS_KEPT)(self._read_edition)

    @property
    def sections(self) -> dict[str, Section]:
        """Those of the game as printed. A campaign's are its `edition`'s."""
        return self.edition({}).sections

    def edition(self, house: Mapping[str, object]) -> Edition:
        """It is shared, so nothing in it may be changed."""
        return self._edition_of_json(json.dumps(house))

    def system(self, switches: frozenset[str], house: HouseRules) -> System:
        if not house:
            return self._make(self.book, switches)
        return self._system(self.edition(house), switches)

    def table(self, house: HouseRules, key: str) -> Table:
        return self.edition(house).table(key)

    def amended(self, house: HouseRules, typed: Mapping[str, object]) -> dict[str, Table]:
        """`house` with some sections replaced, or with None reset. Refuses what can't work."""
        old = self.edition(house)
        given = {key: table for key, table in typed.items() if table is not None}
        for key, table in given.items():
            if key in old.sections and isinstance(table, dict):
                given[key] = old.sections[key].revised(old.table(key), table)
        carried = {
            key: Carried(table, old.sections[key], old.coinage)
            for key, table in old.house.items()
            if key not in typed
        }
        new = Edition(self._printed, self._describe, carried | given)
        self._system(new, frozenset())
        return {key: new.house[key] for key in new.sections if key in new.house}

    def stretched(self, house: HouseRules, typed: Mapping[str, object]) -> dict[str, Table]:
        """As `amended`; and where a score's range changes, the sections not typed follow it."""
        amended = self.amended(house, typed)
        old_tracks, new_tracks = (
            self.system(frozenset(), each).scores.tracks for each in (house, amended)
        )
        new = self.edition(amended)
        stretch, following = ScoreRescaler(old_tracks, new_tracks, new.coinage), {}
        for key, section in new.sections.items():
            if key not in typed and not section.is_extra:
                table = new.table(key)
                moved = stretch.table(section, table)
                is_for_old_range = key not in amended or stretch.fits_old_ranges(section, table)
                if moved != table and is_for_old_range:
                    following[key] = moved
        return self.amended(amended, following)

    def check(self, house: Mapping[str, object]) -> None:
        """Refuse house rules that can't be put in force."""
        self._system(self.edition(house), frozenset())

    @cached_property
    def _printed(self) -> Data:
        people = default_tables(self.book.folk).model_dump(mode="json")
        return self.book.model_dump(mode="json") | {"people": people}

    def _read_edition(self, house_json: str) -> Edition:
        return Edition(self._printed, self._describe, json.loads(house_json))

    def _system(self, edition: Edition, switches: frozenset[str]) -> System:
        data = dict(edition.data)
        try:
            people = PeopleTables.model_validate(data.pop("people"))
            system = self._make(self.book.model_validate(data), switches)
        except ValidationError as faults:
            raise Refusal(_first_fault(faults)) from None
        system.recruiting.people = None if people == default_tables(self.book.folk) else people
        return system


def _first_fault(faults: ValidationError) -> str:
    """The reason comes first, since a GM may never have seen the key that it is about."""
    where, reason = key_and_reason(faults.errors()[0])
    if not where and (keyed := re.fullmatch(r"([\w.]+): (.*)", reason)):
        where, reason = keyed.groups()
    part = f" (In {where.replace('.', ', ').replace('_', ' ')}.)" if where else ""
    return f"These rules don’t hold together. {reason.rstrip('.')}.{part}"
