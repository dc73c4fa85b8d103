"""The form for one section of the rules."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms
from django.forms import Script

from campaigns.web.links import link
from house_rules.forms import RulesForm
from house_rules.row_fields import FormRow, cell_field, form_rows, row_fields
from rules.house.cells import Cell
from rules.house.sections import Table
from rules.refusal import Refusal


class SectionForm(RulesForm):
    """A row whose first box is empty is left out, so that rows can go without a script too."""

    table_template = "house/rows.html"

    class Media:
        css = {"all": ["css/rules.css"]}
        js = [Script("js/rules.js", type="module")]

    def build(self) -> None:
        super().build()
        edition = self.book.edition(self.house)
        key = self.carry("section") or next(iter(edition.sections))
        if key not in edition.sections:
            raise Refusal("This game’s rules have no such section.")
        self.section, self.stored = edition.sections[key], edition.table(key)
        self.title, self.intro = edition.title(key), self.section.hint
        self.carried = {**self.carried, "next": f"{link('rules', self.campaign)}?section={key}"}
        self._offer_a_reset(key in edition.house)
        self.asked = [cell for cell in self.section.values if cell.matters(edition.data)]
        for _, run in groupby(self.asked, lambda cell: cell.is_tick):
            values: Table = {cell.key: cell_field(cell, self.stored[cell.key]) for cell in run}
            self.ask_for(**values)
        if "least" in self.fields:
            self.ask_about_stretching()
        self.rows: list[FormRow] = []
        self.spare: FormRow | None = None
        if self.section.columns:
            self._add_rows(edition.new_row(key))

    def _offer_a_reset(self, is_house_rule: bool) -> None:
        label = "Remove it" if self.section.is_extra else "Reset to the book"
        if "reset" in self.data:  # It is back to be confirmed, and must not turn into a save.
            self.verb, self.carried = label, {**self.carried, "reset": "1"}
        elif is_house_rule:
            self.other_buttons = {"reset": label}

    def _add_rows(self, blank: Table) -> None:
        section, stored = self.section, self.stored["rows"]
        self.rows = form_rows(section, stored, blank, self.sent)
        if not section.is_fixed:
            number = max([len(stored), *(row.number + 1 for row in self.rows)])
            self.spare = FormRow(number, blank | {section.columns[0].key: None}, is_spare=True)
        for row in filter(None, [*self.rows, self.spare]):
            self.fields.update(row_fields(section, row))
        if self.is_bound:
            self._fill_in_unsent_rows()

    def _fill_in_unsent_rows(self) -> None:
        """A new row that the page didn't draw starts as one that it did."""
        self.data = data = self.sent.copy()
        for row in filter(None, [*self.rows, self.spare]):
            if row.is_spare and row.name("key") not in data:
                for key, value in row.initial.items():
                    if value is not None and value is not False:
                        data.setdefault(row.name(key), "on" if value is True else str(value))

    def drawn_rows(self) -> Iterator[tuple[FormRow, list[forms.BoundField]]]:
        """A spare row that came back untouched gives way to the new one."""
        for row in filter(None, [*self.rows, self.spare]):
            fields = [self[row.name(cell.key)] for cell in self.section.columns]
            is_untouched = row.is_spare and not any(each.errors for each in fields)
            if row is self.spare or fields[0].value() or not is_untouched:
                yield row, fields

    def clean(self) -> None:
        """Each fault is shown beside its cell, and the first by the button too."""
        if "reset" in self.data:
            self.errors.clear()
            return
        places = [(cell, cell.key, [self.stored], "") for cell in self.asked]
        for position, row in enumerate(self._rows_meant(), start=1):
            for cell in self.section.columns:
                places.append((cell, row.name(cell.key), self.stored["rows"], f"Row {position}: "))
        for cell, name, stored, where in places:
            if name not in self.errors:
                self._check_cell(cell, name, stored)
            if name in self.errors and not self.non_field_errors():
                fault, label = str(self.errors[name][0]), cell.spec.label
                self.add_error(None, where + (fault if label in fault else f"{label}: {fault}"))

    def _check_cell(self, cell: Cell, name: str, stored: list[Table]) -> None:
        """A number that could be read in two ways is refused, unless it was there already."""
        try:
            typed = cell.tidy(self.cleaned_data[name])
            is_new = all(typed != each[cell.key] for each in stored)
            (cell.vet if cell.vet and is_new else cell.read)(typed, self.system.coinage)
        except Refusal as refusal:
            self.add_error(name, refusal.message)

    def _rows_meant(self) -> Iterator[FormRow]:
        """Those with a first box, and any new one that lacks it but has been typed into."""
        for row in self.rows:
            first, *rest = (self[row.name(cell.key)] for cell in self.section.columns)
            is_begun = row.is_spare and any(_is_typed_into(each) for each in rest)
            if is_begun or str(first.value() or "").strip():
                yield row

    def answers(self) -> dict[str, Any]:
        table = None if "reset" in self.data else self._table()
        return self.amended(self.house, {self.section.key: table})

    def _table(self) -> Table:
        table = self.stored | self.picked(*(cell.key for cell in self.asked))
        if self.section.columns:
            keys = ("key", *(cell.key for cell in self.section.columns))
            table["rows"] = [
                {key: self.cleaned_data[row.name(key)] for key in keys}
                for row in self._rows_meant()
            ]
        return table


def _is_typed_into(field: forms.BoundField) -> bool:
    return bool(field.data) and str(field.data).split() != str(field.initial).split()
