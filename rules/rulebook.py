"""A game's data, with house rules applied to it."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Generic, TypeVar

from rules.frozen_model import FrozenModel
from rules.house.cells import Data
from rules.house.rescaling import ScoreRescaler
from rules.house.sections import HouseRules, Section, Table, errors_prefixed
from rules.money import Coinage
from rules.people import PeopleTables, default_tables
from rules.refusal import Refusal
from rules.system import System

Book = TypeVar("Book", bound=FrozenModel)


class Rulebook(Generic[Book]):
    """A game as printed. It validates house rules, and builds the `System` that they give."""

    def __init__(
        self,
        book: Book,
        make: Callable[[Book, frozenset[str]], System],
        describe: Callable[[Data], Iterable[Section]],
    ) -> None:
        self.book, self._make, self._describe = book, make, describe

    @cached_property
    def sections(self) -> dict[str, Section]:
        return {section.key: section for section in self._describe(self._as_printed)}

    @cached_property
    def _as_printed(self) -> Data:
        return self._data({})

    def system(self, switches: frozenset[str], house: HouseRules) -> System:
        if not house:
            return self._make(self.book, switches)
        data = self._data(house)
        people = PeopleTables.model_validate(data.pop("people"))
        system = self._make(self.book.model_validate(data), switches)
        system.recruiting.people = None if people == default_tables() else people
        return system

    def table(self, house: HouseRules, key: str) -> Table:
        """A section as it stands. The book's prices are shown in the house's coins."""
        return house.get(key) or self.sections[key].read(self._as_printed, self._coinage(house))

    def amended(self, house: HouseRules, typed: Mapping[str, object]) -> dict[str, Table]:
        """`house` with some sections replaced, or with None reset. Refuses what can't work."""
        new = dict(house)
        for key, table in typed.items():
            if not (section := self.sections.get(key)):
                raise Refusal(f"This game has no section called “{key[:40]}”.")
            new.pop(key, None)
            if table is not None:
                usual = self.table(new, key)
                with errors_prefixed(section.title):
                    tidy = section.tidy(usual | table if isinstance(table, dict) else table)
                new |= {key: tidy} if tidy != usual or section.is_extra else {}
        if "coins" in typed:
            coins = self._coinage(house), self._coinage(new)
            for key in new.keys() - typed.keys():
                new[key] = self.sections[key].recoined(new[key], *coins)
        self._data(new)
        return {key: new[key] for key in self.sections if key in new}

    def stretched(self, house: HouseRules, typed: Mapping[str, object]) -> dict[str, Table]:
        """As `amended`; and where a score's range changes, the sections not typed follow it."""
        new = self.amended(house, typed)
        old_tracks, new_tracks = (
            self.system(frozenset(), each).scores.tracks for each in (house, new)
        )
        stretch, following = ScoreRescaler(old_tracks, new_tracks, self._coinage(new)), {}
        for key, section in self.sections.items():
            if key not in typed and not section.is_extra:
                table = self.table(new, key)
                moved = stretch.table(section, table)
                if moved != table and (key not in new or stretch.fits_old_ranges(section, table)):
                    following[key] = moved
        return self.amended(new, following)

    def check(self, house: Mapping[str, object]) -> None:
        """Refuse house rules that are not whole and tidy, as a campaign keeps them."""
        self.amended({}, house)
        for key, table in house.items():
            with errors_prefixed(self.sections[key].title):
                if self.sections[key].tidy(table) != table:
                    raise Refusal("It is not as Retinue writes it.")

    def changes(self, before: HouseRules, after: HouseRules) -> list[Section]:
        """The sections that differ."""
        return [s for key, s in self.sections.items() if before.get(key) != after.get(key)]

    def _coinage(self, house: HouseRules) -> Coinage:
        data = {"coinage": deepcopy(self._as_printed["coinage"])}
        self._write(data, house, house.keys() & {"coins"})
        return Coinage.model_validate(data["coinage"])

    def _data(self, house: HouseRules) -> Data:
        data = self.book.model_dump(mode="json") | {
            "people": default_tables().model_dump(mode="json")
        }
        # Coins go first, since the other sections' prices are typed in them.
        self._write(data, house, sorted(house, key=lambda key: key != "coins"))
        return data

    def _write(self, data: Data, house: HouseRules, keys: Iterable[str]) -> None:
        for key in keys:
            with errors_prefixed(self.sections[key].title):
                self.sections[key].write(data, house[key], Coinage.model_validate(data["coinage"]))
