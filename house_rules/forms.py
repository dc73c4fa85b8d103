import json
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import spec_field
from campaigns.web.forms import ActForm
from house_rules import consequences
from house_rules.differences import differences
from rules import limits
from rules.games import load_system, open_rulebook
from rules.house import files
from rules.house.cells import Cell
from rules.house.sections import HouseRules, Table
from rules.refusal import Refusal

SPARE_ROWS = 4


class RulesForm(ActForm):
    """The base of forms that change rules. It previews the new odds, and who would be affected."""

    preview_template = "house/preview.html"
    overrule_label = "Go ahead all the same."
    stale_message = "Someone has changed the rules since you opened this. Send it again to go on."

    def build(self) -> None:
        self.book, self.house = open_rulebook(self.campaign.system_key), self.campaign.house_rules
        # The preview renews `seen`, so what the fields were filled from is carried apart.
        self.carried = {"was": fingerprint(self.house)}
        self.redirect_to("rules")

    def ask_about_stretching(self) -> None:
        hint = (
            "Halfway along the old range becomes halfway along the new, in starting scores and "
            "words too. Shifts and dice stay as you have them."
        )
        label = "If a range changes, stretch everyone’s score to fit it"
        self.ask_for(stretch=forms.BooleanField(label=label, help_text=hint, required=False))

    def amended(self, house: HouseRules, typed: Mapping[str, object]) -> dict[str, Any]:
        """The action's `house` and `stretch`, once these sections are written over `house`."""
        stretch = bool(self.typed("stretch"))
        amend = self.book.stretched if stretch else self.book.amended
        return {"house": amend(house, typed), "stretch": stretch}

    def seen(self) -> str:
        return self.carried["was"]

    def is_stale(self, seen: str) -> bool:
        return super().is_stale(self.data.get("was", ""))

    def preview(self) -> dict[str, Any]:
        if not self.is_bound or self.errors:
            return {}
        typed, campaign = self.answers(), self.campaign
        switches = campaign.switches if typed.get("switches") is None else typed["switches"]
        new = load_system(campaign.system_key, frozenset(switches), json.dumps(typed["house"]))
        before, after = self.system.usual_odds(), new.usual_odds()
        return {
            "differences": differences(self.book, self.house, typed["house"]),
            "odds": [
                (name, before.get(name), o) for name, o in after.items() if before.get(name) != o
            ],
            "upsets": consequences.consequences_of(campaign, self.system, new, typed["stretch"]),
        }


class SectionForm(RulesForm):
    table_template = "house/rows.html"

    def build(self) -> None:
        super().build()
        sections = self.book.edition(self.house).sections
        key = self.carry("section") or next(iter(sections))
        if key not in sections:
            raise Refusal("This game’s rules have no such section.")
        self.section = section = sections[key]
        self.title, self.intro, table = (
            section.title,
            section.hint,
            self.book.table(self.house, key),
        )
        if "reset" in self.data:  # It is back to be confirmed, and must not turn into a save.
            self.verb, self.carried = "Reset to the book", {**self.carried, "reset": "1"}
        elif key in self.house:
            self.other_buttons = {"reset": "Remove it" if section.is_extra else "Reset to the book"}
        values: Table = {cell.key: _field(cell, table[cell.key], 10) for cell in section.values}
        self.ask_for(**values)
        if "least" in values:
            self.ask_about_stretching()
        rows = table.get("rows", [])
        if section.columns and not section.is_fixed:
            rows = rows + [{}] * SPARE_ROWS
        self.row_count = len(rows)
        for n, row in enumerate(rows):
            self.fields[f"key_{n}"] = forms.CharField(
                initial=row.get("key"), required=False, max_length=40, widget=forms.HiddenInput
            )
            for cell in section.columns:
                field = self.fields[f"{cell.key}_{n}"] = _field(cell, row.get(cell.key), 2)
                field.widget.attrs["aria-label"] = f"{cell.spec.label}, row {n + 1}"

    def rows(self) -> Iterator[tuple[forms.BoundField, list[forms.BoundField]]]:
        for n in range(self.row_count):
            yield self[f"key_{n}"], [self[f"{cell.key}_{n}"] for cell in self.section.columns]

    def clean(self) -> None:
        """What was typed doesn't matter to a reset."""
        if "reset" in self.data:
            self.errors.clear()

    def answers(self) -> dict[str, Any]:
        table = None if "reset" in self.data else self._table()
        answers = self.amended(self.house, {self.section.key: table})
        if table:
            stored = self.book.table(self.house, self.section.key)
            self.section.vet(table, stored, self.system.coinage)
        return answers

    def _table(self) -> Table:
        """A row whose first box is empty is left out."""
        table, columns = (
            self.picked(*(cell.key for cell in self.section.values)),
            self.section.columns,
        )
        if columns:
            names = ("key", *(cell.key for cell in columns))
            rows = (
                {k: self.cleaned_data[f"{k}_{n}"] for k in names} for n in range(self.row_count)
            )
            table["rows"] = [row for row in rows if row[columns[0].key] not in (None, "")]
        return table


def _field(cell: Cell, value: object, lines: int) -> forms.Field:
    field = spec_field(cell.spec)
    field.initial = value
    if cell.spec.long:
        field.widget.attrs["rows"] = lines
    return field


class UploadForm(RulesForm):
    title = "Upload house rules"
    intro = "They take the place of all your house rules. You can undo it."
    verb = "Use these rules"
    table_template = "house/file.html"

    def build(self) -> None:
        super().build()
        box = forms.Textarea({"rows": 10, "spellcheck": "false"})
        self.ask_for(
            text=forms.CharField(label="The file’s text", max_length=limits.HOUSE_FILE, widget=box)
        )
        self.ask_about_stretching()

    def answers(self) -> dict[str, Any]:
        file = files.read(self.cleaned_data["text"], self.campaign.system_key, self.system.switches)
        return self.amended({}, file.sections) | {"switches": file.options}
