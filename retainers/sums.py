"""Working out the scores that are sums of standing factors, from the rows that they follow."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Campaign
from retainers.models import Engagement, Retainer
from rules.factors import Line, Service
from rules.system import System

Lines = Mapping[str, Line]


class Sum(NamedTuple):
    """One score of one who serves: its lines as the facts give them now."""

    engagement: Engagement
    key: str
    lines: Lines

    @property
    def counted(self) -> Lines | None:
        """The lines that the stored score has in it, or None if it has never been worked out."""
        return counted_lines(self.engagement.retainer, self.key)


def counted_lines(retainer: Retainer, key: str) -> Lines | None:
    stored = retainer.counted.get(key)
    return None if stored is None else {name: Line(*line) for name, line in stored.items()}


def total(lines: Lines) -> int:
    return sum(line.adds for line in lines.values())


def stored_spells(campaign: Campaign) -> QuerySet[Engagement]:
    """Every engagement of those who serve, as `work_out` needs them."""
    spells = Engagement.of(campaign).filter(retainer__status__in=Retainer.IN_SERVICE)
    return spells.select_related("retainer", "leader")


def days_served(spells: Iterable[Engagement], today: int) -> Counter[tuple[UUID, UUID]]:
    """By retainer and employer. Leave counts, and the time between two spells does not."""
    served = Counter[tuple[UUID, UUID]]()
    for each in spells:
        days = (today if each.ended is None else each.ended) - each.began
        served[each.retainer_id, each.employer_id] += days + each.served_in_group
    return served


def work_out(system: System, spells: Collection[Engagement], today: int) -> Iterator[Sum]:
    """`spells` has all the engagements of each retainer, since those that are over count too."""
    served = days_served(spells, today)
    for each in (spell for spell in spells if spell.ended is None):
        retainer = each.retainer
        service = Service(
            each.leader.sheet,
            retainer.kind,
            days_served=served[each.retainer_id, each.employer_id],
            days_late=_days_late(each, today),
        )
        for key in system.scores.sums_for(retainer.kind):
            yield Sum(each, key, system.scores.lines(key, service, retainer.picks.get(key, {})))


def _days_late(engagement: Engagement, today: int) -> int | None:
    if not engagement.late:
        return None
    return 0 if engagement.due_since is None else today - engagement.due_since
