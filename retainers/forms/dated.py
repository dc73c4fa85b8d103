"""The base of forms that can be backdated."""

from typing import Any

from django import forms

from campaigns.acts import rehearsing
from campaigns.web.forms import ActForm
from retainers.actions import wages
from retainers.actions.dated_terms import rate_name
from rules.capabilities.pay import scales_of
from rules.system import System


class DatedForm(ActForm):
    """Previews what a past date would post, by running its action in an unsaved draft."""

    preview_template = "service/posting.html"
    preview_renews_seen = False

    def preview(self) -> dict[str, Any]:
        if not (self.system.pay and self.is_valid() and self.reaches_back()):
            return {}
        with rehearsing(self.request.member) as act:
            self.rehearse(act)
            return {"posting": list(wages.explanations(act)) or ["No past pay changes."]}

    def reaches_back(self) -> bool:
        return self.cleaned_data.get("day") not in (None, self.campaign.today)


def rate_field(system: System, label: str, *in_use: int, **options: Any) -> forms.Field:
    """The game's rates of pay, and those `in_use`, which a change of rules may have dropped."""
    percents = sorted({*scales_of(system.pay), *in_use})
    return forms.TypedChoiceField(
        label=label,
        choices=[(percent, rate_name(system, percent)) for percent in percents],
        coerce=int,
        empty_value=None,
        required=False,
        help_text=system.stand_ins.get("pay_scale", ""),
        **options,
    )
