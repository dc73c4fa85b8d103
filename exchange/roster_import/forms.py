from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.utils.text import Truncator

from campaigns.fingerprints import fingerprint
from campaigns.models import Place
from campaigns.web.forms import WorkingForm
from campaigns.web.links import link
from campaigns.web.request import MemberRequest
from exchange.roster_import import files
from exchange.roster_import.plans import AS_ABOVE, ImportPlan
from exchange.roster_import.questions import ImportQuestion
from exchange.roster_import.reading import ParsedRoster
from exchange.roster_import.rows import Recruit
from rules import limits
from rules.refusal import Refusal

MOST_SHOWN = 100
MOST_FAULTS = 500
MOST_ASKED_ABOUT = 20
MOST_QUESTIONS = 200
EXAMPLE_NAMES = "Tam: HP 6, spear (d6)\nPell, Odo and 3 porters"


class ImportSelect(NamedTuple):
    """A drop-down in the preview, for a column's meaning or a question."""

    name: str
    label: str
    choices: list[tuple[str, str]]
    chosen: str
    hint: str = ""
    is_needed: bool = False


def read(request: MemberRequest) -> ParsedRoster | Refusal | None:
    """What the form's text comes to. It can take a second, so it is read before any lock."""
    typed = request.POST
    if not (text := typed.get("text", "")).strip():
        return None
    try:
        if len(text) > limits.ROSTER_FILE + text.count("\r"):
            raise Refusal(files.TOO_LARGE)
        return ParsedRoster(text, request.campaign.system, typed.dict())
    except Refusal as refusal:
        return refusal


class ImportForm(WorkingForm):
    title = "Import a roster"
    intro = (
        "Paste a spreadsheet’s rows with their header, stat blocks or names, or choose a file. "
        "Wages count from today, and one undo takes the whole import back."
    )
    verb = "Import"
    table_template = "importing/file.html"
    preview_template = "importing/preview.html"
    stale_message = "Nothing is imported yet. Look over what would be, then import it."
    takes_files = reads_before_the_lock = True

    def build(self, roster: ParsedRoster | Refusal | None, remarks: list[str]) -> None:
        self.roster, self.remarks = roster, remarks
        self.action = link("import_roster", self.campaign)
        places = {each.id.hex: each for each in Place.of(self.campaign)}
        self.initial["place"] = self.query.get("place", "")
        self.place = places.get(self.data.get("place", self.initial["place"]))
        if self.place:
            self.title, self.verb = "Paste candidates", "Add"
            self.intro = "Paste stat blocks from an adventure, a list of names, or a table’s rows."
            self.redirect_to("hiring_in", self.place.id)
        else:
            self.redirect_to("roster")
        example = EXAMPLE_NAMES if self.place else "\t".join(self._usual_headings())
        box = forms.Textarea(
            {"rows": 8, "wrap": "off", "spellcheck": "false", "placeholder": example}
        )
        self.ask_for(
            text=forms.CharField(label="The text", strip=False, required=False, widget=box)
        )
        if places:
            choices = [(key, f"Candidates in {each}") for key, each in places.items()]
            self.ask_for(
                place=forms.ChoiceField(
                    label="Add them as",
                    choices=[("", "In service already"), *choices],
                    required=False,
                )
            )

    def _usual_headings(self) -> list[str]:
        layout, tracks = self.system.sheets.retainer_layout, self.system.scores.tracks
        sheet = [spec.label for spec in (layout.class_field, layout.level_field) if spec]
        pay = ["Wage", "Share"] if self.system.pay else []
        return ["Name", "Employer", *sheet, *pay, *(track.label for track in tracks.values())]

    @cached_property
    def plan(self) -> ImportPlan:
        if not isinstance(self.roster, ParsedRoster):
            raise self.roster or Refusal("Paste some rows, or choose a file.")
        serving = {n.removeprefix("serves_"): v for n, v in self.data.items() if "serves_" in n}
        skips = "skip_duplicates" in self.data
        return ImportPlan(self.campaign, self.roster, serving, skips, self.place)

    def preview(self) -> dict[str, Any]:
        return super().preview() if self.roster else {}

    def working(self) -> dict[str, Any]:
        plan, faults = self.plan, self.plan.roster.faults()
        keys, asked = {each.key for each in plan.roster.columns}, plan.roster.questions.asked
        of_columns = [each for key, each in asked.items() if key in keys]
        others = [each for key, each in asked.items() if key not in keys]
        are_candidates = plan.place and all(map(plan.is_a_candidate, plan.retainers))
        return {
            "selects": [self._selects(of_columns), [*self._selects(others), *self._employers()]],
            "asks_about_header": not plan.roster.header_is_known,
            "row_heading": plan.roster.places.heading,
            "noun": "candidate" if are_candidates else "retainer",
            "faults": faults[:MOST_FAULTS],
            "more_faults": len(faults[MOST_FAULTS:]),
            "remarks": list(plan.remarks()),
            "has_duplicates": bool(plan.duplicates),
            "employers": list(plan.new.values())[: limits.EMPLOYERS],
            "count": len(plan.retainers),
            "lines": [self._line(each) for each in plan.retainers[:MOST_SHOWN]],
        }

    def _selects(self, questions: list[ImportQuestion]) -> list[ImportSelect]:
        """Past the limit, those with a usual answer give way to those that need one."""
        if len(questions) > MOST_QUESTIONS:
            questions = sorted(questions, key=lambda each: bool(each.usual))[:MOST_QUESTIONS]
        return [self._select(each) for each in questions]

    def _select(self, question: ImportQuestion) -> ImportSelect:
        """The usual answer is sent as none, so that it doesn't outlive the text that it suited."""
        answer = self.plan.roster.questions.answer(question)
        options = [("" if key == question.usual else key, label) for key, label in question.options]
        if not question.usual:
            options.insert(0, ("", question.unsaid))
        chosen = "" if answer == question.usual else answer
        is_needed = any(each.question == question.key for each in self.plan.roster.problems)
        return ImportSelect(question.key, question.label, options, chosen, question.hint, is_needed)

    def _employers(self) -> Iterator[ImportSelect]:
        plan = self.plan
        *characters, party = [(each.id.hex, each.name) for each in plan.present]
        asked = {
            key: (f"“{name}” is", [("", "A new employer"), *characters, party])
            for key, name in list(plan.strangers.items())[:MOST_ASKED_ABOUT]
            if characters
        }
        if any("employer" not in e.given and not plan.is_a_candidate(e) for e in plan.retainers):
            asked[""] = ("With no employer", [party, (AS_ABOVE, "As the row above"), *characters])
        for key, (label, options) in asked.items():
            yield ImportSelect(
                f"serves_{key}", label, options, plan.serving.get(key, options[0][0])
            )

    def _line(self, recruit: Recruit) -> tuple[object, ...]:
        system, record = self.system, recruit.record
        profile = system.sheets.retainer_profile(recruit.sheet, recruit.kind)
        tags = [] if recruit.status == "serving" else [recruit.status]
        if recruit.kind != "retainer" and recruit.kind != profile.title.lower():
            tags.append(recruit.kind)
        if record["heads"] > 1:
            tags.append(f"× {record['heads']:,}")
        if recruit.owed:
            tags.append(f"owed {system.coinage.show(recruit.owed)}")
        scores = (
            f"{system.scores.tracks[k].label} {system.scores.tracks[k].show(n)}"
            for k, n in recruit.scores.items()
        )
        hit_points = f"{system.sheets.hp_label} {record.get('hp', profile.hp_max)}/{profile.hp_max}"
        upkeep = (
            f", +{system.coinage.show(recruit.terms.upkeep)} upkeep" if recruit.terms.upkeep else ""
        )
        return (
            self.plan.roster.places.label(recruit.row),
            *(recruit.name, profile.title, tags, self.plan.employer_of(recruit)),
            " · ".join([hit_points, profile.line, *scores]),
            self.plan.terms_of(recruit).describe(system.coinage) + upkeep,
            Truncator(record["gm_notes"]).chars(160),
        )

    def shown(self) -> str:
        """With the rules, since the text was read by them before the campaign was locked."""
        return fingerprint(super().shown(), self.campaign.house_json, self.campaign.switches)

    def answers(self) -> dict[str, Any]:
        return {"plan": self.plan}
