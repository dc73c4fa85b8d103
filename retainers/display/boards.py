"""A company's board, with only the buttons that its viewer may press."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Membership
from campaigns.web.links import link
from retainers.actions.company_members import company, rules_of
from retainers.display.roster import summary
from retainers.permissions import to_command
from rules.capabilities.companies import OrderButton


def board(member: Membership, employer: Any) -> dict[str, Any]:
    campaign = member.campaign
    rules, led, commands = (
        rules_of(campaign),
        company(campaign, employer),
        to_command.is_held(member, employer.id),
    )

    def allowed(offered: Iterable[OrderButton]) -> tuple[OrderButton, ...]:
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
