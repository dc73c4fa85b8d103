"""The form fields of a section's rows, which are added, moved and removed in the browser."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.web.fields import spec_field
from rules import limits
from rules.house.cells import Cell
from rules.house.sections import Section, Table

LONGEST_KEY = 40
MOST_LINES = 10


class FormRow(NamedTuple):
    """The names of its fields end in its `number`. A `spare` row was not in the table."""

    number: int
    initial: Table
    is_spare: bool

    def name(self, key: str) -> str:
        return f"{key}_{self.number}"


def cell_field(cell: Cell, value: object) -> forms.Field:
    field = spec_field(cell.spec)
    field.initial, field.disabled = value, cell.is_heading
    if cell.spec.long:
        field.widget.attrs["rows"] = cell.height or min(str(value).count("\n") + 2, MOST_LINES)
    if cell.among is not None:
        field.widget.attrs["class"] = "starts-row"
        field.help_text = f"Any of these, with commas between: {', '.join(cell.among.values())}"
    if cell.depends_on:
        field.widget.attrs["data-when"] = "|".join(map(str, cell.wanted))
        field.widget.attrs["data-depends-on"] = cell.depends_on
    return field


def form_rows(
    section: Section, stored: list[Table], blank: Table, sent: QueryDict
) -> list[FormRow]:
    """The rows that were sent, in their order, or else those that are stored."""
    numbers = list(range(len(stored)))
    if sent and not section.is_fixed:
        first = re.compile(rf"{re.escape(section.columns[0].key)}_([0-9]{{1,4}})")
        found = (first.fullmatch(name) for name in sent)
        numbers = list(dict.fromkeys(int(each[1]) for each in found if each))
    blank = blank | {section.columns[0].key: None}
    return [
        FormRow(n, stored[n] if n < len(stored) else blank, n >= len(stored))
        for n in numbers[: 2 * limits.HOUSE_ROWS]
    ]


def _one_of_each_name(cell: Cell, chosen: object) -> list[tuple[int | str, str]]:
    """A book's own choice may read the same as a general one."""
    keys: dict[str, int | str] = {}
    for key, label in cell.spec.choices:
        if label not in keys or key == chosen:
            keys[label] = key
    return [(key, label) for label, key in keys.items()]


def row_fields(section: Section, row: FormRow) -> Iterator[tuple[str, forms.Field]]:
    key = forms.CharField(max_length=LONGEST_KEY, required=False, widget=forms.HiddenInput)
    key.initial = row.initial.get("key")
    yield row.name("key"), key
    for cell in section.columns:
        field = cell_field(cell, row.initial[cell.key])
        field.help_text = ""
        if cell is section.columns[0] and isinstance(field, forms.ChoiceField):
            field.choices = [("", ""), *(each for each in cell.spec.choices if each[0] != "")]
        elif isinstance(field.widget, forms.Select):
            field.widget.choices = _one_of_each_name(cell, row.initial[cell.key])
        field.widget.attrs["aria-label"] = f"{cell.spec.label}, row {row.number + 1}"
        yield row.name(cell.key), field
