"""Preparing a check. The odds on a page and the roll itself both start here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.acts import Draft
from campaigns.models import Campaign
from retainers.models import Retainer, Ruling
from rules.checks import Check, PreparedCheck, Situation
from rules.system import System


class CheckConditions(NamedTuple):
    """What a check depends on besides the sheets, the scores and the GM's options."""

    generous: bool
    passes: int
    moods: frozenset[str]

    def prepare(self, system: System, check: Check, situation: Situation) -> PreparedCheck:
        generous = self.generous and system.scores.rewards_generous_terms
        return check.prepare(
            replace(situation, generous_terms=generous, passes=self.passes, moods=self.moods)
        )


def check_conditions(
    today: int, generous: bool, fight: Mapping[str, int], moods: Iterable[str]
) -> CheckConditions:
    """Passes count only on the day of their fight."""
    passes = fight["passes"] if fight.get("day") == today else 0
    return CheckConditions(generous, passes, frozenset(moods))


def join_fight(act: Draft, retainer: Retainer, is_new: bool) -> None:
    """The day's first check or casualty begins a fight. Its strength is 0 until its first death."""
    if is_new or retainer.fight.get("day") != act.today:
        act.change(retainer, fight={"day": act.today, "strength": 0, "passes": 0})


def stored_moods(campaign: Campaign, **filters: Any) -> dict[UUID, list[str]]:
    """The moods of each retainer. A game that has none makes no query."""
    found = defaultdict(list)
    if moods := campaign.system.scores.moods:
        rulings = Ruling.of(campaign).open().filter(topic__in=moods, **filters)
        for retainer, topic in rulings.values_list("retainer", "topic"):
            found[retainer].append(topic)
    return found
