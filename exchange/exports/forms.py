from typing import Any

from django import forms

from campaigns.models import Act
from campaigns.web.fields import NumberField
from campaigns.web.request import MemberRequest
from rules import limits

DAYS_AT_FIRST = 14
MOST_ACTS = 1_000


class JournalRangeForm(forms.Form):
    """The days of the journal to export. The default is the last fortnight."""

    since = NumberField(label="From day", min_value=0, max_value=limits.LAST_DAY)
    until = NumberField(label="To day", min_value=0, max_value=limits.LAST_DAY)

    def __init__(self, request: MemberRequest) -> None:
        self.campaign = campaign = request.campaign
        usual = {"since": max(campaign.today - DAYS_AT_FIRST, 0), "until": campaign.today}
        super().__init__({name: request.GET.get(name) or day for name, day in usual.items()})

    def clean(self) -> None:
        self.acts: list[Any] = []
        if self.errors:
            return
        days = (self.cleaned_data["since"], self.cleaned_data["until"])
        in_effect = Act.of(self.campaign).in_effect().filter(day__range=days)
        acts = list(in_effect.order_by("day", "number").public()[: MOST_ACTS + 1])
        if len(acts) > MOST_ACTS and days[0] != days[1]:
            self.add_error("until", f"The limit is {MOST_ACTS:,} acts at once. Choose fewer days.")
        else:
            self.acts = acts
