"""The circumstances of a check, as a GM edits them."""

from dataclasses import dataclass

from rules.engines.classic.schema.checks import CheckCircumstance
from rules.house import cells
from rules.house.cells import Data, get_path
from rules.house.sections import RecordsSection, Section, Table
from rules.money import Coinage
from rules.refusal import Refusal

OWN_PREFIX = "if_"
"""A circumstance is a field of the forms that roll its check, and must clash with no other."""


@dataclass(frozen=True, kw_only=True)
class CircumstancesSection(RecordsSection):
    """They are kept while their check is out of use."""

    rule_path: str

    def has_check(self, data: Data) -> bool:
        block, _, key = self.rule_path.partition(".")
        return not key or key in data[block]

    def with_keys(self, rows: list[Table], data: Data) -> list[Table]:
        if not self.has_check(data):
            return rows
        books = get_path(data, self.path)

        def named(row: Table) -> Table:
            key = row.get("key", "")
            is_known = key in books or key.startswith(OWN_PREFIX)
            return row if is_known else row | {"key": OWN_PREFIX + row["label"]}

        return super().with_keys([named(row) for row in rows], data)

    def write(self, data: Data, table: Table, coinage: Coinage) -> None:
        if self.has_check(data):
            super().write(data, table, coinage)
            for each in get_path(data, self.path).values():
                if each["range"] and "0" not in each["range"]:
                    raise Refusal(f"The choices of “{each['label']}” need one for 0.")


def circumstances(key: str, rule_path: str, name: str) -> Section:
    step, word = cells.number("step", "Step"), cells.text("word", "Word")
    example = "1: Generous; 0: Fair; -1: Poor"

    def is_used(data: Data) -> bool:
        return section.has_check(data) and bool(get_path(data, section.path))

    section = CircumstancesSection(
        key=f"{key}_circumstances",
        title=f"Circumstances of {name}",
        hint=f"Each is a tick when you roll, or a count, or a choice such as “{example}”.",
        rule_path=rule_path,
        path=f"{rule_path}.contexts",
        columns=[
            cells.text("label", "Circumstance"),
            cells.number("value", "Adds"),
            cells.checkbox("counted", "Counts several times"),
            cells.checkbox("on_roll", "To the roll, not the target"),
            cells.pairs("range", "Or a choice", step, word, example, may_be_empty=True),
        ],
        like=CheckCircumstance(label="").model_dump(mode="json"),
        may_be_empty=True,
        used=is_used,
    )
    return section
