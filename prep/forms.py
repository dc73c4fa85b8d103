from typing import Any

from django import forms

from campaigns.models import Clock, Preparation
from campaigns.web.fields import NameField, NoteField, NumberField
from campaigns.web.forms import EditForm

MOST_SEGMENTS = 24
HEADINGS = {
    "front": (
        "The front that will tick",
        "What moves whether or not the party touches it, and how it shows.",
    ),
    "thread": ("The character’s thread", "One character’s, and what happens when they follow it."),
    "locations": ("The locations", "Two or three that are ready to be explored."),
    "complication": ("The complication", "Something that makes a decision harder."),
}


class ClockForm(EditForm):
    def build(self, clock: Clock | None = None) -> None:
        self.title = f"Edit {clock}" if clock else "Start a clock"
        self.verb = "Save" if clock else "Start it"
        self.ask_for(
            name=NameField(),
            segments=NumberField(min_value=2, max_value=MOST_SEGMENTS),
            outcome=NoteField("When it fills", help_text="Only you can read this."),
        )
        self.ask_for(
            front=forms.BooleanField(
                label="A faction front, which ticks between sessions", required=False
            ),
            public=forms.BooleanField(label="Players can see it", required=False),
        )
        start = clock or Clock(segments=6, front=True)
        self.initial = {name: getattr(start, name) for name in self.fields}


class PreparationForm(EditForm):
    title = "The next session"

    def build(self, note: Preparation | None) -> None:
        self.initial = {name: getattr(note, name, "") for name in HEADINGS}
        notes: dict[str, Any] = {
            name: NoteField(label, rows=3, help_text=hint)
            for name, (label, hint) in HEADINGS.items()
        }
        self.ask_for(**notes)
