"""Giving an order to a company."""

from collections.abc import Mapping
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import arrivals, effects
from retainers.actions.company_members import company, rules_of
from retainers.actions.engagements import Position
from retainers.models import Employer, Engagement
from retainers.permissions import to_lead
from rules.capabilities.companies import OrderCall
from rules.field_specs import fill
from rules.terms import Terms


@action(Act.Kind.ORDER)
def give_order(
    act: Draft,
    employer: Employer,
    key: str,
    about: str = "",
    options: Mapping[str, Any] | None = None,
) -> None:
    order, led = rules_of(act.campaign).orders[key], company(act.campaign, employer)
    outcome = order.make(
        OrderCall(led, about, fill(order.field_specs(led, about), options or {}), act.rng)
    )
    for line in outcome.lines:
        act.tell(line)
    act.change(employer, sheet=act.system.sheets.employer_sheet(outcome.sheet or employer.sheet))
    if outcome.state is not None:
        act.change(employer, company=outcome.state)
    if outcome.recruit:
        name, sheet, fielded = outcome.recruit
        post = Position(employer, employer, Terms())
        recruit = arrivals.enlist(act, name, post, sheet=sheet, fills_slot=fielded)
        act.record_right(to_lead, recruit.id)
    if keys := {key for key, _ in outcome.effects}.union(outcome.names, outcome.fielded):
        serving = Engagement.of(act.campaign).running().filter(retainer__in=keys).with_people()
        members = {each.retainer_id.hex: each for each in serving}
        for member, effect in outcome.effects:
            effects.apply(act, members[member], [effect])
        for member, name in outcome.names.items():
            act.change(members[member].retainer, name=name)
        for member, fielded in outcome.fielded.items():
            act.change(members[member].retainer, fills_slot=fielded)
        for member, ally in outcome.transfers.items():
            new = next(each for each in Employer.of(act.campaign).in_play() if each.id.hex == ally)
            arrivals.transfer(act, members[member], Position(new, new, members[member].terms))
        # The order that takes someone out of the company can be undone by whoever gave it.
        for each in serving:
            if each.ended is None:
                act.record_right(to_lead, each.retainer_id)
    act.insist(outcome.objections)
