from django import forms

from campaigns.web.fields import NumberField
from campaigns.web.request import MemberRequest
from exchange.exports import markdown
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
        if self.errors:
            return
        since, until = self.cleaned_data["since"], self.cleaned_data["until"]
        acts = markdown.public_acts(self.campaign, since, until)
        if since != until and acts[MOST_ACTS:].exists():
            self.add_error("until", f"The limit is {MOST_ACTS:,} acts at once. Choose fewer days.")
