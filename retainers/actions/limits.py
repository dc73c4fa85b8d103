"""The game's limits on retinues, which every act meets at its end, undo included.

Only what an act newly breaks is held against it, so a limit is overruled once.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from campaigns.acts import Draft
from campaigns.acts.signals import finishing
from campaigns.models import Campaign
from retainers.actions.retinues import Following, Retinues, affected_retinues
from retainers.actions.slots import no_slot_message
from retainers.models import Ruling
from rules.capabilities.companies import CompanyRules
from rules.system import System


@receiver(finishing)
def hold_to_limits(act: Draft, **signal: Any) -> None:
    # A change of rules puts all that it upsets to the GM by itself.
    if act.retraces or act.changed(Campaign, "house_json"):
        return
    retinues = affected_retinues(act)
    act.insist(_unwilling(act, retinues))
    act.insist(_crowded(act.system, retinues))
    if act.system.companies:
        _join_companies(act, act.system.companies, retinues)


def _unwilling(act: Draft, retinues: Retinues) -> Iterator[str]:
    """One who outgrows their leader in play is not in the way: that comes up as a ruling."""
    asked = {each.retainer_id for each in act.added(Ruling) if each.topic == "rank"}
    for pk, now in retinues.after.items():
        was = retinues.before.get(pk)
        is_known = was and was.leader == now.leader and _objection(act.system, was)
        if not is_known and pk not in asked and (objection := _objection(act.system, now)):
            yield objection


def _objection(system: System, following: Following) -> str | None:
    retainer, leader = following
    is_bound = retainer.fills_slot or _in_a_company(system.companies, following)
    if leader.is_party or not is_bound:
        return None
    return system.leadership.objection(leader.sheet, retainer.sheet)


def _crowded(system: System, retinues: Retinues) -> Iterator[str]:
    before, after = (
        Counter(leader for retainer, leader in each.values() if retainer.fills_slot)
        for each in retinues
    )
    capacities = {leader: system.leadership.capacity(leader.sheet) for leader in before}
    for leader, filled in after.items():
        capacity = None if leader.is_party else system.leadership.capacity(leader.sheet)
        if capacity is None or filled <= capacity:
            continue
        if filled > before[leader]:
            yield no_slot_message(system, leader, before[leader], capacity, filled - before[leader])
        elif capacity < (capacities[leader] or 0):
            label = system.companies.capacity_label if system.companies else "capacity"
            yield f"{leader}’s {label} would be {capacity}, with {filled} in the slots."


def _join_companies(act: Draft, rules: CompanyRules, retinues: Retinues) -> None:
    """A transfer brings along what they have spent. One whom an undo brings back is no recruit."""
    for pk, now in retinues.after.items():
        if not _in_a_company(rules, now):
            continue
        was, leader = retinues.before.get(pk), now.leader
        if was and _in_a_company(rules, was):
            if was.leader != leader:
                state = rules.after_transfer(pk.hex, leader.company, was.leader.company)
                act.change(leader, company=state)
        elif not act.record.is_undo:
            act.rely_on(leader, "company")
            act.insist(rules.objections_to_recruiting(leader.company))


def _in_a_company(rules: CompanyRules | None, following: Following) -> bool:
    retainer, leader = following
    return bool(
        rules and not leader.is_party and rules.belongs(retainer.sheet, retainer.fills_slot)
    )
