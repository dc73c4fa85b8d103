from typing import Any

from django import forms

from campaigns.web.fields import NameField, NumberField
from campaigns.web.forms import ActForm
from retainers.actions import loyalty
from retainers.forms.real_dice import MOST_PREVIEWED, RealDiceFields
from retainers.models import Engagement
from rules.checks import Check
from rules.refusal import Refusal
from rules.tracks import Track
from rules.wording import join_names, signed

LARGEST_SHIFT = 100


class CheckForm(RealDiceFields):
    """Rolls a check. The roster's buttons send it with nothing filled in but the check."""

    verb = "Roll"
    can_go_stale = False  # A check is rolled against the scores as they stand.
    preview_template = "loyalty/check_preview.html"

    def build(self, engagements: list[Engagement]) -> None:
        key = self.carry("check")
        if key not in self.system.scores.checks:
            raise Refusal("This game has no such check.")
        self.check: Check = self.system.scores.checks[key]
        self.checked = [e for e in engagements if loyalty.can_make(self.system, self.check, e)]
        self.retainers = [each.retainer for each in self.checked]
        if not self.retainers:
            raise Refusal(f"Nobody here makes a {self.check.title.lower()}.")
        self.title = f"{self.check.title}: {join_names([each.name for each in self.retainers], 3)}"
        self.intro = self.check.hint
        self.ask_for_specs("", self.check.field_specs, {})
        self.ask_for_dice()

    def preview(self) -> dict[str, Any]:
        options = self.sheet(self.check.field_specs)
        alike: dict[str, tuple[list[str], dict[str, Any]]] = {}
        for each in self.checked[:MOST_PREVIEWED]:
            working = loyalty.prepare(self.campaign, self.check, each, options).working()
            alike.setdefault(repr(working), ([], working))[0].append(each.retainer.name)
        return {
            "odds": [
                (join_names(names, MOST_PREVIEWED), working) for names, working in alike.values()
            ],
            "more": len(self.checked[MOST_PREVIEWED:]),
        }

    def answers(self) -> dict[str, Any]:
        return {
            "check": self.check,
            "options": self.sheet(self.check.field_specs),
            "dice": self.typed_dice(),
        }


class ShiftForm(ActForm):
    """Takes one of the book's reasons, as "track.reason", or else a number and a reason."""

    verb = "Shift"
    can_go_stale = False  # A shift adds to the score, whatever that is by then.

    def build(self, engagement: Engagement) -> None:
        self.ask_about(self.system.scores.tracks_for(engagement.retainer.kind))
        (first, *others) = self.tracks.values()
        self.title = f"Shift {engagement.retainer}’s {'scores' if others else first.label.lower()}"

    def ask_about(self, tracks: dict[str, Track]) -> None:
        if not tracks:
            raise Refusal("There is no score to shift.")
        self.tracks = tracks
        labels = [(key, track.label) for key, track in tracks.items()]
        self.reasons = {
            f"{key}.{name}": reason
            for key, track in self.tracks.items()
            for name, reason in track.reasons.items()
        }
        choices = [(key, f"{each.label} ({signed(each.by)})") for key, each in self.reasons.items()]
        self.ask_for(
            cause=forms.ChoiceField(
                label="Cause", choices=[("", "Other"), *choices], required=False
            )
        )
        is_public = any(track.public for track in self.tracks.values())
        if len(labels) > 1:
            self.initial["track"] = self.query.get("track")
            self.ask_for(track=forms.ChoiceField(label="Score", choices=labels, required=False))
        self.ask_for(
            by=NumberField(
                label="By",
                help_text="Such as 1 or -2",
                min_value=-LARGEST_SHIFT,
                max_value=LARGEST_SHIFT,
                required=False,
            ),
            reason=NameField(
                "Reason", required=False, help_text="Players can read this." if is_public else ""
            ),
        )

    def clean(self) -> None:
        wanted = {
            "by": "Say how far it moves, up or down.",
            "reason": "Give a reason, for the history.",
        }
        for name, message in wanted.items() if self.cleaned_data.get("cause") == "" else ():
            if name not in self.errors and not self.cleaned_data[name]:
                self.add_error(name, message)

    def answers(self) -> dict[str, Any]:
        cause, by, words = (self.cleaned_data[name] for name in ("cause", "by", "reason"))
        if reason := self.reasons.get(cause):
            return {
                "track": cause.partition(".")[0],
                "by": by or reason.by,
                "reason": f"{reason.label}: {words}" if words else reason.label,
                "ill_treatment": reason.ill_treatment,
            }
        track = self.cleaned_data.get("track") or next(iter(self.tracks))
        return {"track": track, "by": by, "reason": words}
