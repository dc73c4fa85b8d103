"""Places, and the searches that are made in them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.models import Place
from campaigns.web.fields import NameField, RowField, dice_field, money_field
from campaigns.web.forms import ActForm, EditForm
from retainers.actions import searches
from retainers.models import Employer
from rules.capabilities.recruiting import Job, Search
from rules.refusal import Refusal
from rules.searches import ROLLS, WEEKS, SearchPlan, dice_name
from rules.wording import join_names, pluralize


class PlaceForm(EditForm):
    def build(self, place: Place | None = None) -> None:
        self.title = f"Edit {place}" if place else "Add a place"
        self.verb = "Save" if place else "Add place"
        self.sizes, self.place = self.system.recruiting.sizes, place or Place()
        size = self.system.recruiting.size_of(self.place.size, self.place.large)
        self.initial = {"name": self.place.name, "size": size, "large": self.sizes[size].large}
        self.ask_for(name=NameField(), **self._size_field())
        self.new = {} if place else {"pk": self.new_row_id()}
        if not place:
            self.redirect_to("hiring_in", self.new["pk"])

    def _size_field(self) -> dict[str, Any]:
        """A tick is enough for a game that knows only the small and the large."""
        sizes = list(self.sizes.values())
        if [each.large for each in sizes] == [False, True]:
            label = f"{sizes[1].label}, where more candidates turn up"
            return {"large": forms.BooleanField(label=label, required=False)}
        choices = [(key, each.label) for key, each in self.sizes.items()]
        return {"size": forms.ChoiceField(choices=choices, required=False)} if sizes[1:] else {}

    def answers(self) -> dict[str, Any]:
        size = self.cleaned_data.get("size", "")
        large = self.sizes[size].large if size else self.cleaned_data.get("large", self.place.large)
        return self.picked("name") | {"large": large, "size": size} | self.new


class SearchForm(ActForm):
    verb = "Look for candidates"
    preview_template = "hiring/search_preview.html"

    def build(self, place: Place) -> None:
        recruiting, self.place = self.system.recruiting, place
        self.key = self.carry("source")
        if self.key not in recruiting.sources:
            raise Refusal("Choose where to look.")
        source, size = recruiting.sources[self.key], recruiting.size_of(place.size, place.large)
        jobs = recruiting.jobs_at(self.key, size)
        if not jobs:
            raise Refusal(f"Nobody is to be found that way in {place}.")
        self.title, self.initial = f"{source.label}: {place}", {"job": next(iter(jobs))}
        self.plans = [recruiting.plan(Search(self.key, size, job)) for job in jobs]
        self.ask_for(job=_job_field(jobs, self._found_elsewhere(jobs, size)))
        if source.is_paid:
            self._ask_for_price()
        if any(plan.weeks for plan in self.plans):
            weeks = [(each, pluralize(each, "week")) for each in range(WEEKS, 0, -1)]
            self.ask_for(
                weeks=forms.TypedChoiceField(
                    label="For how long",
                    choices=weeks,
                    coerce=int,
                    empty_value=None,
                    required=False,
                )
            )
        self.rolls = [key for key in ROLLS if any(key in plan.dice for plan in self.plans)]
        dice = {dice_name(key): dice_field(ROLLS[key]) for key in self.rolls}
        self.ask_for("Real dice", folded=len(dice) > 1, **dice)

    def _found_elsewhere(self, jobs: Mapping[str, Job], size: str) -> str:
        """Those whom this way can't find, and the ways that can."""
        recruiting, others, ways = self.system.recruiting, dict[str, str](), []
        for key, source in recruiting.sources.items():
            theirs = recruiting.jobs_at(key, size)
            if more := {job: theirs[job].label for job in theirs if job and job not in jobs}:
                others |= more
                ways.append(f"“{source.label}”")
        if not others:
            return ""
        return f"Not found this way: {join_names([*others.values()])}. Try {' or '.join(ways[:2])}."

    def _ask_for_price(self) -> None:
        self.employers = list(Employer.of(self.campaign).in_play())
        if save := self.plans[0].save:
            best = f"The one with the best {save.label}"
            payer = RowField("Who asks, and pays", self.employers, none=best, required=False)
        else:
            payer = RowField("Paid by", self.employers)
            self.initial["payer"] = str(self.employers[0].id)
        hint = self.system.stand_ins.get("notice", "")
        is_fixed = len({plan.cost for plan in self.plans}) == 1 and not self.plans[0].fee
        self.ask_for(payer=payer, cost=money_field(self.campaign, "Price", help_text=hint))
        if is_fixed:
            self.initial["cost"] = self.plans[0].cost
        self.use_defaults_for("cost")

    def _payer(self) -> Employer | None:
        if "payer" not in self.fields:
            return None
        return self.typed("payer") or max(self.employers, key=self._save_target)

    def _save_target(self, employer: Employer) -> int:
        """The party itself asks only when there is nobody else."""
        if employer.is_party:
            return -1
        recruiting = self.system.recruiting
        size = recruiting.size_of(self.place.size, self.place.large)
        plan = recruiting.plan(Search(self.key, size, self.initial["job"], seeker=employer.sheet))
        return plan.save.target if plan.save else 0

    def _asked(self) -> dict[str, Any]:
        return {
            "source": self.key,
            "job": self.typed("job") or self.initial["job"],
            "payer": self._payer(),
            "cost": self.typed("cost"),
            "weeks": self.typed("weeks") or WEEKS,
        }

    def seen(self) -> str:
        """The prices, which house rules and the place's size can change."""
        return fingerprint([(plan.cost, str(plan.fee)) for plan in self.plans])

    def is_stale(self, seen: str) -> bool:
        """The one-click button opens no form, so it has seen nothing."""
        return bool(seen) and super().is_stale(seen)

    def preview(self) -> dict[str, Any]:
        plan: SearchPlan = searches.prepare(self.campaign, self.place, **self._asked())[1]
        return {"lines": plan.describe(self.system.coinage)}

    def answers(self) -> dict[str, Any]:
        return self._asked() | {"dice": {key: self.typed(dice_name(key)) for key in self.rolls}}


def _job_field(jobs: Mapping[str, Job], hint: str) -> forms.ChoiceField:
    headed = defaultdict(list)
    for key, job in jobs.items():
        headed[job.heading].append((key, f"{job.label}, {job.wage}" if job.wage else job.label))
    return forms.ChoiceField(
        label="Looking for",
        help_text=hint,
        choices=[*headed.pop("", ()), *headed.items()],
        required=False,
        error_messages={"invalid_choice": "Nobody like that is to be found here in this way."},
    )
