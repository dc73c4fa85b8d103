"""The preview of a settlement, made by running it in a draft that is never saved."""

from typing import Any

from campaigns.acts import rehearsing
from campaigns.models import Membership
from expeditions import recap
from expeditions.actions.report import ExpeditionReport
from expeditions.actions.settlement import Settlement
from retainers.actions import loyalty
from retainers.models import Engagement, Expedition
from rules.wording import join_names, percent


def outcome(
    member: Membership, expedition: Expedition | None, report: ExpeditionReport
) -> dict[str, Any]:
    with rehearsing(member) as act:
        settlement = Settlement(act, expedition, report)
        settlement.apply()
        odds = {
            person.key: loyalty.prepare(act.campaign, check, engagement, options).chance_of_passing
            for person, engagement, check, options in settlement.checks_due()
        }
        show, lines, unpaid = act.system.coinage.show, [], []
        for person in settlement.people:
            row, paid = settlement.rows[person.key], settlement.paid.get(person.account.id)
            line = recap.recap_row(act.campaign, person.name, person.employer.name, row)._replace(
                paid=show(paid) if paid else "",
                check=percent(odds[person.key]) if person.key in odds else "",
            )
            if person.went:
                lines.append(line)
            if (
                person.came_back
                and isinstance(person.account, Engagement)
                and person.account.owed > 0
            ):
                unpaid.append(person.name)
        return {
            "table": recap.with_headings(lines),
            "unpaid": join_names(unpaid) if report.pay else "",
            "late": join_names(settlement.late),
            "differences": settlement.differences,
            "warnings": settlement.warnings,
            "working": settlement.working,
            "fund": show(settlement.expedition.to_the_fund),
            "date": f"{act.campaign.date}, day {act.today}",
            "paid": show(sum(settlement.paid.values())),
            "with_checks": bool(odds),
        }
