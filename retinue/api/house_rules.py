"""The API's routes for reading and changing a campaign's rules."""

from typing import Any

from pydantic import BaseModel, Field, StrictBool

from house_rules.actions import change_rules
from retinue.api import bodies
from retinue.api.access import ApiRequest, Key, carry_out
from retinue.api.replies import ActResult, Page
from retinue.api.routing import get, post
from rules.games import open_rulebook


class RulesSection(BaseModel):
    key: str
    title: str
    is_house_rule: bool
    is_used: bool = Field(description="Whether the game has what the section is about.")
    table: dict[str, Any] = Field(description="Its values and `rows`, as in a house-rule file.")


class RulesChange(bodies.Body):
    sections: dict[str, dict[str, Any] | None] = Field(
        description="Tables by key. A value that is left out is the book's, and null resets one."
    )
    stretch: StrictBool = Field(False, description="If a range changes, stretch scores to fit it.")


@get("/rules", Page[RulesSection])
def rules_in_force(request: ApiRequest) -> Page[RulesSection]:
    """Every section of the rules, as the campaign plays it."""
    campaign = request.campaign
    edition = open_rulebook(campaign.system_key).edition(campaign.house_rules)
    sections = [
        RulesSection(
            key=key,
            title=edition.title(key),
            is_house_rule=key in edition.house,
            is_used=edition.uses(key),
            table=edition.table(key),
        )
        for key in edition.sections
    ]
    return Page(items=sections, next=None)


@post("/rules")
def amend_rules(request: ApiRequest, body: RulesChange, key: Key = None) -> ActResult:
    """Other house rules stay. A change that harms someone in play needs `overrule`."""

    def do() -> None:
        book = open_rulebook(request.campaign.system_key)
        amend = book.stretched if body.stretch else book.amended
        change_rules(request.act, amend(request.campaign.house_rules, body.sections), body.stretch)

    return carry_out(request, key, do, overrule=body.overrule)
