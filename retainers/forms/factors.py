"""Picking the standing factors of a score that is their sum."""

from typing import Any

from django import forms

from campaigns.web.forms import ActForm, EditForm
from retainers.actions.preconditions import require_running
from retainers.models import Engagement
from rules.refusal import Refusal
from rules.wording import join_names

UNCHANGED = "-"


class FactorFields(ActForm):
    """A menu for each factor that the GM picks, named "score.factor"."""

    def ask_about(self, engagements: list[Engagement], *first: tuple[str, str]) -> None:
        """`first` are choices that head every menu."""
        kinds = {each.retainer.kind for each in engagements}
        tracks = {k: t for k, t in self.system.scores.sums.items() if kinds.intersection(t.kinds)}
        for key, track in tracks.items():
            menus = {
                spec.key: forms.ChoiceField(
                    label=spec.label, choices=[*first, *spec.choices], required=False
                )
                for spec in track.pick_specs(key)
            }
            self.ask_for(track.label if len(tracks) > 1 else "", folded=False, **menus)
        names = join_names([each.retainer.name for each in engagements])
        if not self.fields:
            raise Refusal(f"There are no factors to pick for {names}.")
        self.title = f"{join_names([each.label for each in tracks.values()])} factors: {names}"

    def answers(self) -> dict[str, Any]:
        picks: dict[str, dict[str, str]] = {}
        for name, grade in self.cleaned_data.items():
            key, _, factor = name.partition(".")
            if grade != UNCHANGED:
                picks.setdefault(key, {})[factor] = grade
        return {"picks": picks}


class FactorsForm(FactorFields, EditForm):
    def build(self, engagements: list[Engagement]) -> None:
        (engagement,) = engagements
        picks = require_running(engagement).retainer.picks
        self.ask_about(engagements)
        for name, field in self.fields.items():
            key, _, factor = name.partition(".")
            picked = picks.get(key, {}).get(factor, "")
            assert isinstance(field, forms.ChoiceField)
            field.initial = picked if field.valid_value(picked) else ""
