"""Entering service, its terms, and leaving it."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import (
    NameField,
    NumberField,
    day_field,
    dice_field,
    heads_field,
    xp_field,
)
from campaigns.web.forms import ActForm, EditForm
from retainers.actions.departures import bears_a_grudge
from retainers.forms.corrections import back_field
from retainers.forms.dated import DatedForm, rate_field
from retainers.forms.newcomers import PUBLIC_HINT, NewcomerForm, kind_field
from retainers.forms.pay import LEVEL_DICE
from retainers.forms.terms import TermsForm
from retainers.models import Engagement, Retainer
from rules import history, limits
from rules.history import LEAVES
from rules.wording import join_names


class EnlistForm(DatedForm, TermsForm, NewcomerForm):
    title = "Add someone who already serves"
    intro = "Only a name and an employer are needed. The rest can wait."
    verb = "Add to the roster"
    can_go_stale = False  # It only adds someone.
    preview_template = "service/terms_preview.html"

    def build(self) -> None:
        heads = heads_field(
            "Head count",
            required=False,
            help_text="For a group." + (" Wages are per head." if self.system.pay else ""),
        )
        self.ask_for(name=NameField(), kind=kind_field(self.system), heads=heads)
        self.ask_for_employer(self.query.get("employer"))
        self.ask_for_build()
        self.ask_for_terms(None)
        self.ask_for_sheet()
        scores = {
            f"score_{key}": NumberField(
                label=track.label,
                min_value=track.ends[0],
                max_value=track.ends[1],
                required=False,
                placeholder="By the rules",
            )
            for key, track in self.system.scores.tracks.items()
        }
        since = day_field(self.campaign, "Serving since day")
        since.help_text = "Wages are owed from this day." if self.system.pay else ""
        self.ask_for("Service so far", folded=True, day=since, **scores)

    def preview(self) -> dict[str, Any]:
        built, coinage = self.built(), self.system.coinage
        terms, sheet = self.terms(built.terms), self.system.sheets.retainer_sheet(built.sheet)
        tracks = self.system.scores.tracks
        return super().preview() | {
            "profile": self.system.recruiting.builder
            and self.system.sheets.retainer_profile(sheet, self.kind),
            "tables": self.system.sheets.retainer_tables(sheet, self.kind),
            "scores": [(tracks[key].label, tracks[key].show(n)) for key, n in built.scores.items()],
            "terms": terms.describe(coinage),
            "upkeep": terms.upkeep and coinage.show(terms.upkeep),
        }

    def answers(self) -> dict[str, Any]:
        built = self.built()
        typed = {key: self.cleaned_data[f"score_{key}"] for key in self.system.scores.tracks}
        return self.newcomer(built) | {
            "day": self.cleaned_data["day"],
            "heads": self.cleaned_data["heads"] or 1,
            "post": self.post(self.terms(built.terms)),
            "starting": {**built.scores, **{key: n for key, n in typed.items() if n is not None}},
            "prepaid_days": built.prepaid_days,
        }


class ChangeTermsForm(DatedForm, TermsForm, EditForm):
    def build(self, engagement: Engagement) -> None:
        self.title = f"{engagement.retainer}’s terms"
        self.intro = "What you change counts from the day that you give. The rest keeps its dates."
        self.ask_for_terms(engagement.terms)
        self.initial |= {"pay_percent": engagement.pay_percent, "generous": engagement.generous}
        self.ask_for(
            pay_percent=rate_field(self.system, "Rate", engagement.pay_percent),
            day=day_field(self.campaign, "From day"),
        )
        if self.system.scores.rewards_generous_terms:
            label = "These terms are generous: loyalty checks gain Edge"
            self.ask_for(generous=forms.BooleanField(label=label, required=False))

    def answers(self) -> dict[str, Any]:
        return self.picked("day", "pay_percent", "generous") | {"terms": self.terms()}


class LeaveForm(DatedForm):
    intro = "On leave a retainer keeps their place, needs no upkeep, and is not with the party."

    def build(self, engagement: Engagement) -> None:
        self.title = f"Leave for {engagement.retainer}"
        self.current = history.open_span(engagement.retainer.facts, LEAVES)
        duties: list[tuple[str, str]] = [(term, term.capitalize()) for term in LEAVES]
        if self.current and engagement.ended is None:
            self.intro = f"They have been on {self.current.term} since day {self.current.day}."
            duties.insert(0, ("serving", "Back on duty"))
        until = back_field(self)
        until.help_text = "For a leave that is over"
        until.required = engagement.ended is not None
        self.ask_for(
            duty=forms.ChoiceField(label="They are", choices=duties),
            day=day_field(self.campaign, "From day"),
            until=until,
        )

    def reaches_back(self) -> bool:
        return super().reaches_back() or self.cleaned_data["until"] is not None

    def seen(self) -> str:
        return fingerprint(self.current)

    def answers(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if typed["duty"] == "serving" and typed["until"] is not None:
            return {"duty": "serving", "day": typed["until"]}
        return typed


class XpForm(ActForm):
    verb = "Give XP"
    can_go_stale = False  # It adds to their XP, whatever that is by then.
    intro = "Any bonus of theirs applies, as does a cap on levels. Below zero is a correction."

    def build(self, engagement: Engagement) -> None:
        self.title = f"XP for {engagement.retainer}"
        self.ask_for(
            xp=xp_field("XP", least=-limits.XP, required=True),
            dice=dice_field("Real dice for a new level", help_text=LEVEL_DICE),
        )


class NewPositionForm(DatedForm, TermsForm):
    """A transfer or a rehiring: a new post that starts from the last one."""

    def build(self, engagement: Engagement) -> None:
        retainer = engagement.retainer
        self.last = last = engagement
        self.verb = "Transfer" if retainer.in_service else "Rehire"
        self.title = f"{self.verb} {retainer}"
        if retainer.in_service and self.system.pay:
            self.intro = f"Whatever {last.employer} owes stays their debt."
        elif retainer.status == Retainer.Status.DEAD:
            self.intro = f"This brings {retainer} back to life."
        credits = Engagement.of(self.campaign).paid_ahead().filter(retainer=retainer)
        for spell in credits.select_related("employer"):
            self.intro += (
                f" The {self.system.coinage.show(spell.credit)} that was paid ahead counts towards "
                f"any further service with {spell.employer.mid_sentence}."
            )
        self.ask_for_employer(last.employer_id, last.leader_id if last.employer.is_party else None)
        if retainer.in_service:
            others = (each for each in self.employers if each.id != last.employer_id)
            self.initial["employer"] = str(next(others, last.employer).id)
        self.ask_for_terms(last.terms)
        self.ask_for(day=day_field(self.campaign, "From day"))

    def seen(self) -> str:
        return fingerprint(self.last.id, self.last.ended, self.last.terms)

    def answers(self) -> dict[str, Any]:
        return self.picked("day") | {"post": self.post()}


class DismissForm(DatedForm):
    verb = "Dismiss"
    why = "Why"
    can_complain = True

    def build(self, engagement: Engagement) -> None:
        self.title = f"{self.verb}: {engagement.retainer}"
        self.ask_about([engagement])

    def ask_about(self, leaving: Sequence[Engagement]) -> None:
        self.subjects = leaving
        self.intro = "Their service ends."
        if owed := sum(each.owed for each in leaving if each.owed > 0):
            self.intro += (
                " What they are owed up to the day that you give stays on the books. "
                f"Up to today, that is {self.system.coinage.show(owed)}."
            )
        wronged = [each.retainer.name for each in leaving if bears_a_grudge(each)]
        if wronged and self.can_complain:
            self.intro += f" {join_names(wronged)} will remember being ill-treated."
        self.ask_for(
            note=NameField(self.why, required=False, help_text=PUBLIC_HINT),
            day=day_field(self.campaign, "On day"),
        )

    def seen(self) -> str:
        """Whose service ends: under which employer, and how many of a group."""
        return fingerprint([(each.id, each.retainer.heads) for each in self.subjects])


class DeathForm(DismissForm):
    verb = "Mark dead"
    why = "How"
    can_complain = False

    def build(self, engagement: Engagement) -> None:
        super().build(engagement)
        if (heads := engagement.retainer.heads) > 1:
            self.verb = f"Mark all {heads:,} dead"
            self.intro += " For fewer deaths, use Casualties."
