"""A company's board, with only the buttons that its viewer may press."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from campaigns.models import Membership
from campaigns.web.links import link
from retainers.companies.loading import company, rules_of
from retainers.models import Seat
from retainers.roster.retinues import summary
from rules.companies import Command


def may_command(member: Membership, employer_id: UUID) -> bool:
    if member.is_gm:
        return True
    rules = member.campaign.system.companies
    plays = Seat.objects.filter(member=member, pk=employer_id)
    return bool(rules and rules.players_command and plays.exists())


def board(member: Membership, employer: Any) -> dict[str, Any]:
    campaign = member.campaign
    rules, led, commands = (
        rules_of(campaign),
        company(campaign, employer),
        may_command(member, employer.id),
    )

    def allowed(offered: Iterable[Command]) -> tuple[Command, ...]:
        return tuple(
            c for c in offered if commands and (member.is_gm or not rules.orders[c.order].gm_only)
        )

    drawn = rules.board(led)
    groups = [
        group._replace(
            commands=allowed(group.commands),
            cards=tuple(
                card._replace(
                    commands=allowed(card.commands), other_commands=allowed(card.other_commands)
                )
                for card in group.cards
            ),
        )
        for group in drawn.groups
    ]
    return {
        "employer": employer,
        "summary": summary(campaign.system, employer, drawn.fielded),
        "url": link("order", campaign, employer.id),
        "status": drawn.status,
        "commands": allowed(drawn.commands),
        "groups": groups,
        "other_commands": allowed(drawn.other_commands),
        "caveat": drawn.caveat,
    }
