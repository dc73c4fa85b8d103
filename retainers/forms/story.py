from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import NameField, NoteField
from campaigns.web.forms import ActForm, EditForm
from retainers.actions import epitaphs
from retainers.display.written_entries import Subject, possible_subjects
from retainers.models import Employer, Expedition, Retainer, WrittenEntry
from rules import limits

MARKDOWN_HINT = (
    "Markdown: **bold**, *italic*, - lists, > quotes and [links](https://…). "
    f"Up to {limits.ENTRY:,} characters."
)


class EntryForm(ActForm):
    """A new entry, or with an expedition its report."""

    title = "Write in the journal"
    verb = "Write"
    table_template = "story/about.html"
    can_go_stale = False

    def build(self, expedition: Expedition | None) -> None:
        if expedition:
            self.title = f"A report of {expedition}"
        self.initial = {"about": self.query.getlist("about")}
        self.ask(by_player=not self.request.member.is_gm)

    def ask(self, by_player: bool) -> None:
        self.subjects = possible_subjects(self.campaign)
        readers = "Between its author and the GM" if by_player else "For the GM alone"
        self.ask_for(
            title=NameField("Title", required=False),
            text=NoteField(
                "What happened", 9, max_length=limits.ENTRY, required=True, help_text=MARKDOWN_HINT
            ),
            secret=forms.BooleanField(label="Secret", required=False, help_text=readers),
        )
        self.add_checkbox_columns("about", among=self.subjects)

    def people(self) -> list[tuple[Subject, bool]]:
        """Each with whether they are ticked."""
        ticked = self.sent.getlist("about") if self.is_bound else self.initial["about"]
        return [(person, pk in ticked) for pk, person in self.subjects.items()]

    def answers(self) -> dict[str, Any]:
        about = [pk for pk in self.subjects if pk in self.cleaned_data["about"]]
        return self.cleaned_data | {"about": about}


class EditEntryForm(EntryForm):
    title = "Edit the entry"
    verb = "Save"
    can_go_stale = True

    def build(self, entry: WrittenEntry) -> None:  # type: ignore[override]
        self.initial = {name: getattr(entry, name) for name in ("title", "text", "about")}
        self.initial["secret"] = not entry.public
        self.ask(entry.by_player)

    def seen(self) -> str:
        return fingerprint(self.initial)


class EpitaphForm(EditForm):
    intro = "Both are shown on the roll of the fallen, which everyone can read."

    def build(self, person: Retainer | Employer) -> None:
        record = epitaphs.record_of_death(person)
        self.title = f"Remember {person}"
        self.initial = {"how": epitaphs.cause_of_death(record), "epitaph": record.epitaph}
        self.ask_for(
            how=NameField("How they died", required=False),
            epitaph=NoteField("Epitaph", max_length=limits.EPITAPH),
        )
