"""The API's route for the party's encounter budgets."""

from django.http import Http404
from pydantic import Field

from campaigns.memberships import must_be_gm
from prep.encounters import FoesForm, party_budget
from retinue.api.access import ApiRequest, refuse_unknown
from retinue.api.routing import get
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal


class EncounterBudgets(FrozenModel):
    stage: str
    earned_xp: int = Field(description="The average of the characters in play.")
    characters: int = Field(description="How many the budgets are for.")
    budgets: dict[str, int] = Field(description="In XP, by difficulty.")
    costs: dict[str, int] = Field(description="In XP, by kind of foe.")
    spent: int = Field(description="On the foes in the query.")
    rating: str | None = Field(description="The easiest difficulty whose budget covers `spent`.")


@get("/budgets", EncounterBudgets)
def encounter_budgets(request: ApiRequest) -> EncounterBudgets:
    """For a GM, in a game that has them. Count any foes in the query, by the keys of `costs`."""
    if not (encounters := request.campaign.system.encounters):
        raise Http404
    must_be_gm(request.member)
    form = FoesForm(encounters, request.GET)
    refuse_unknown(request.GET.keys() - form.fields.keys())
    for name, errors in form.errors.items():
        raise Refusal(str(errors[0]), name)
    party = party_budget(request.campaign, encounters)
    spent, rating = encounters.rate(form.cleaned_data if form.is_bound else {}, party.budgets)
    costs = {key: foe.xp for key, foe in encounters.rules.foes.items()}
    return EncounterBudgets(**party._asdict(), costs=costs, spent=spent, rating=rating)
