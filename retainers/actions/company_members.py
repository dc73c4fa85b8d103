"""A company, from public fields alone."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.prepared import prepared
from retainers.loading import public_employers
from retainers.models import Retainer
from rules.companies import Company, CompanyRules, Member
from rules.refusal import Refusal


def rules_of(campaign: Campaign) -> CompanyRules:
    if not campaign.system.companies:
        raise Refusal("This game has no companies.")
    return campaign.system.companies


@prepared
def _led_by(campaign: UUID, leader: UUID) -> QuerySet[Retainer, Any]:
    serving = Retainer.of(campaign).filter(
        status__in=Retainer.IN_SERVICE, engagement__leader=leader, heads=1
    )
    return serving.public("id", "name", "sheet", "hp", "fills_slot", "status", "absence")


def company(campaign: Campaign, employer: Any) -> Company:
    """`employer` is a row, or its public fields."""
    rules = rules_of(campaign)
    if employer.is_party or employer.fate:
        raise Refusal(f"{employer.name} has no company.")
    members, absent = [], []
    for each in _led_by(campaign.id, employer.id):
        if rules.belongs(each.sheet, each.fills_slot):
            member = Member(each.id.hex, each.name, each.sheet, each.hp)
            if why := (each.status if each.status == Retainer.Status.ON_LEAVE else each.absence):
                absent.append((member, why))
            else:
                members.append(member)
    allies = [
        each
        for each in public_employers(campaign.id)
        if each.id != employer.id and not each.is_party and not each.fate
    ]
    return Company(
        employer.name,
        employer.sheet,
        employer.company,
        tuple(members),
        allies={each.id.hex: each.name for each in allies},
        allied_states=tuple(each.company for each in allies),
        absent=tuple(absent),
    )
