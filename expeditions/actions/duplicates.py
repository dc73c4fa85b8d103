"""Detecting an expedition that is being settled twice, as after Back in a browser."""

from collections.abc import Iterator

from campaigns.models import Campaign
from expeditions.actions import setting_out
from expeditions.actions.report import ExpeditionReport, ReportedPerson
from retainers.models import Expedition
from rules.field_specs import fill
from rules.wages import ORDINARY


def objections(campaign: Campaign, report: ExpeditionReport) -> Iterator[str]:
    """If the form comes back empty, or with the latest one's name, length, loot and people."""
    last = Expedition.of(campaign).settled().last()
    if not last or last.ended is None:
        return
    if _is_untouched(campaign, report):
        yield (
            f"{last} has been settled already. This would settle another, of 1 day, "
            "with no name, loot or XP entered."
        )
    if not (report.loot or report.name):
        return
    found = (last.ended - last.began, last.coins, last.valuables)
    typed = (report.days, report.coins, [list(each) for each in report.valuables])
    if found == typed and report.name in ("", last.name):
        went = {key for key, row in setting_out.participants(campaign, last).items() if row.went}
        if went == {person.key for person in report.people if person.went}:
            yield f"{last} has been settled already, with the same people, days and loot."


def _is_untouched(campaign: Campaign, report: ExpeditionReport) -> bool:
    """Whether it says no more than the form does when it opens."""
    rules = campaign.system.advancement
    specs = rules.field_specs if rules else ()
    return (
        (report.began, report.days, report.hazard) == (campaign.today, 1, ORDINARY)
        and not (report.name or report.loot)
        and fill(specs, report.xp_options) == fill(specs, {})
        and not any(each.bonus or each.merits or _dies(each) for each in report.people)
    )


def _dies(person: ReportedPerson) -> bool:
    return person.died_on not in (None, person.account.day_of_death)
