"""Loading a company for the rules, from public fields alone."""

from typing import Any

from campaigns.models import Campaign
from retainers.models import Employer, Retainer
from rules.capabilities.companies import Company, CompanyMember, CompanyRules
from rules.refusal import Refusal


def rules_of(campaign: Campaign) -> CompanyRules:
    if not campaign.system.companies:
        raise Refusal("This game has no companies.")
    return campaign.system.companies


def company(campaign: Campaign, employer: Any) -> Company:
    """`employer` is a row, or its public fields."""
    rules = rules_of(campaign)
    if employer.is_party or employer.fate:
        raise Refusal(f"{employer.name} has no company.")
    members, absent = [], []
    led = Retainer.of(campaign).in_service().filter(engagement__leader=employer.id, heads=1)
    for each in led.public("id", "name", "sheet", "hp", "fills_slot", "status", "absence"):
        if rules.belongs(each.sheet, each.fills_slot):
            member = CompanyMember(each.id.hex, each.name, each.sheet, each.hp)
            if why := (each.status if each.status == Retainer.Status.ON_LEAVE else each.absence):
                absent.append((member, why))
            else:
                members.append(member)
    allies = Employer.of(campaign).in_play().characters().exclude(id=employer.id).public()
    return Company(
        employer.name,
        employer.sheet,
        employer.company,
        tuple(members),
        allies={each.id.hex: each.name for each in allies},
        allied_states=tuple(each.company for each in allies),
        absent=tuple(absent),
    )
