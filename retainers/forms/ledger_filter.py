from typing import Any
from uuid import UUID

from django import forms

from campaigns.web.fields import NumberField
from campaigns.web.paging import neighbours
from campaigns.web.request import MemberRequest
from retainers.display import statement
from retainers.models import Employer, Entry, Retainer
from retainers.models.ledger import ENTRY_KINDS
from rules import limits


class LedgerFilter(forms.Form):
    person = forms.ChoiceField(required=False)
    kind = forms.ChoiceField(
        required=False,
        choices=[("", "Any"), *((kind, way.label) for kind, way in ENTRY_KINDS.items())],
    )
    since = NumberField(label="From day", required=False, min_value=0, max_value=limits.LAST_DAY)
    until = NumberField(label="To day", required=False, min_value=0, max_value=limits.LAST_DAY)

    def __init__(self, request: MemberRequest) -> None:
        super().__init__(request.GET)
        self.request = request
        self.employers = {
            str(each.id): each.name for each in Employer.of(request.campaign).party_last().public()
        }
        hired = Retainer.of(request.campaign).ever_hired().order_by("name")
        retainers = [
            (str(pk), f"{name} (as a retainer)" if status == Retainer.Status.STEPPED_UP else name)
            for pk, name, status in hired.values_list("id", "name", "status")
        ]
        person = self.fields["person"]
        assert isinstance(person, forms.ChoiceField)
        person.choices = [("", "Anyone"), *self.employers.items(), *retainers]

    def results(self, page: int) -> dict[str, Any]:
        if not self.is_valid():
            return {"lines": [], **neighbours(self.request, 1, has_older=False)}
        person, kind, since, until = (self.cleaned_data[name] for name in self.fields)
        entries = Entry.of(self.request.campaign)
        if kind:
            entries = entries.filter(kind=kind)
        if since is not None or until is not None:
            entries = entries.filter(
                day__range=(since or 0, limits.LAST_DAY if until is None else until)
            )
        if not person and (kind or since is not None or until is not None):
            entries = entries.order_by("-day", "-id")  # The order of the indexes for these.
        employers = [UUID(person)] if person in self.employers else None
        if person and not employers:
            entries = entries.filter(retainer=person)
        statement_page = statement.statement_page(self.request.campaign, entries, employers, page)
        return {
            "lines": statement_page.lines,
            **neighbours(self.request, page, statement_page.has_older),
        }
