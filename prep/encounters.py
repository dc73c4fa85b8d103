"""The party's stage and its encounter budgets."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.models import Campaign
from campaigns.web.fields import spec_field
from retainers.models import Employer
from rules.capabilities.encounters import Encounters


class PartyBudget(NamedTuple):
    stage: str
    earned_xp: int
    characters: int
    budgets: dict[str, int]


def party_budget(campaign: Campaign, encounters: Encounters) -> PartyBudget:
    """All who are in play set the stage, and those who are present the party's size."""
    party = list(Employer.of(campaign).in_play().characters())
    xp = encounters.earned_xp([each.sheet for each in party])
    present = sum(not each.away for each in party) or encounters.rules.usual_party
    stage = encounters.stage_at(xp)
    return PartyBudget(stage, xp, present, encounters.budgets(stage, present))


class FoesForm(forms.Form):
    """How many there are of each kind of foe. It is sent by GET, and nothing is stored."""

    def __init__(self, encounters: Encounters, query: QueryDict) -> None:
        is_sent = any(spec.key in query for spec in encounters.foe_fields)
        super().__init__(query if is_sent else None, auto_id="foes-%s")
        self.fields.update({spec.key: spec_field(spec) for spec in encounters.foe_fields})
