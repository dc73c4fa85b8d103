"""Noticing an expedition that is being settled a second time, as after Back in a browser."""

from collections.abc import Iterator

from campaigns.models import Campaign
from expeditions.actions import setting_out
from expeditions.actions.report import Report
from retainers.models import Expedition


def objections(campaign: Campaign, report: Report) -> Iterator[str]:
    """If the latest expedition had the same name, length, loot and people."""
    last = Expedition.of(campaign).exclude(ended=None).last()
    if not last or last.ended is None or not (report.loot or report.name):
        return
    found = (last.ended - last.began, last.coins, last.valuables)
    typed = (report.days, report.coins, [list(each) for each in report.valuables])
    if found == typed and report.name in ("", last.name):
        went = {key for key, row in setting_out.participants(campaign, last).items() if row.went}
        if went == {person.key for person in report.people if person.went}:
            yield f"{last} has been settled already, with the same people, days and loot."
