"""A book with a campaign's house rules laid over it, stage by stage."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy

from rules.house.carrying import Carried
from rules.house.cells import Data
from rules.house.sections import Section, Stage, Table, errors_prefixed
from rules.money import Coinage
from rules.refusal import Refusal

Describe = Callable[[Data], Iterable[Section]]


class Edition:
    """The rules in force: their data, the sections that they have, and what each one holds.

    A section is described from the book as the earlier stages have left it. So a check can name
    a field that the GM added, and a score that the GM removed takes its sections with it.
    """

    def __init__(self, printed: Data, describe: Describe, house: Mapping[str, object]) -> None:
        """Each value of `house` is a table as typed, or one `Carried` from another edition."""
        self.data = printed
        self.house: dict[str, Table] = {}
        """The sections that differ from the book, whole and tidy."""
        self.coinage = Coinage.model_validate(printed["coinage"])
        self._before: dict[Stage, Data] = {}
        self._tables: dict[str, Table] = {}
        described, applied = list(describe(printed)), dict[str, Section]()
        for stage in Stage:
            self._before[stage] = self.data
            due = {each.key: each for each in described if each.stage is stage}
            applied |= due
            if due := {key: section for key, section in due.items() if key in house}:
                self.data = deepcopy(self.data)
                for key, section in due.items():
                    self._apply(section, house[key])
                self.coinage = Coinage.model_validate(self.data["coinage"])
                if stage is not Stage.TABLES:
                    described = list(describe(self.data))
        self.sections = {each.key: applied[each.key] for each in described if each.key in applied}
        typed = {key for key, table in house.items() if not isinstance(table, Carried)}
        if unknown := typed - applied.keys():
            raise Refusal(f"This game has no section called “{min(unknown)[:40]}”.")

    def table(self, key: str) -> Table:
        """A section as it stands. The book's prices are shown in the house's coins."""
        if key not in self._tables:
            self._tables[key] = self.house.get(key) or self._usual(self.sections[key])
        return self._tables[key]

    def title(self, key: str) -> str:
        section = self.sections[key]
        return section.title_of(self.house[key]) if key in self.house else section.title

    def uses(self, key: str) -> bool:
        """Whether the game has what the section is about."""
        section = self.sections[key]
        if section.is_extra:
            return key in self.house
        if section.used:
            return section.used(self.data)
        return not section.columns or bool(self.table(key)["rows"])

    def new_row(self, key: str) -> Table:
        return self.sections[key].new_row(self.coinage)

    def _usual(self, section: Section) -> Table:
        table = section.read(self._before[section.stage], self.coinage)
        return table | ({"rows": section.in_order(table["rows"])} if section.columns else {})

    def _apply(self, section: Section, typed: object) -> None:
        usual, where = self._usual(section), section.title
        if isinstance(typed, Carried):
            where = f"First change “{typed.section.title_of(typed.table)}”"
            typed = typed.rewritten(section, self.coinage)
        with errors_prefixed(where):
            if not isinstance(typed, dict):
                raise Refusal("It must be a table of names and values.")
            table = section.tidy(section.completed(typed, usual, self.coinage))
            if section.columns:
                table["rows"] = section.with_keys(section.in_order(table["rows"]), self.data)
            if table != usual or section.is_extra:
                section.write(self.data, table, self.coinage)
                self.house[section.key] = table
