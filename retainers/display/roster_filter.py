"""Searching, filtering and ordering the roster's rows."""

from typing import Any

from django.http import HttpRequest

from campaigns.models import Campaign
from campaigns.web.filters import ListFilter, has_all, list_filter
from retainers.display.roster_rows import RosterRow
from retainers.models import Retainer
from rules.kinds import KINDS
from rules.system import System
from rules.terms import Terms
from rules.wording import fold_for_search

EmployerRows = tuple[Any, list[RosterRow]]
"""An employer, and some of their rows."""


def roster_list_filter(request: HttpRequest, system: System) -> ListFilter:
    shows = {"": "Everyone", "hurt": "The hurt", "absent": "Those not present"}
    sorts = {"": "As hired", "name": "By name"}
    if track := next(iter(system.scores.tracks.values()), None):
        sorts["score"] = f"Lowest {track.label.lower()}"
    sorts["hp"] = "Most hurt"
    if system.pay:
        shows |= {"owed": "Those owed pay", "late": "Pay is late"}
        sorts |= {"owed": "Most owed", "wage": "Highest wage"}
    shows |= {kind: f"{kind.capitalize()}s".replace("ys", "ies") for kind in KINDS}
    return list_filter(request, "the roster", shows, sorts)


class RosterFilter:
    def __init__(self, campaign: Campaign, asked: ListFilter) -> None:
        self.campaign, self.system, self.asked = campaign, campaign.system, asked
        self.words = asked.words

    def apply(self, retinues: list[EmployerRows]) -> list[EmployerRows]:
        """A search for an employer finds their retinue. In an order, its first row places each."""
        if self.asked.narrows:
            found = (
                (each, [r for r in theirs if self._fits(r, each)]) for each, theirs in retinues
            )
            retinues = [
                (each, theirs) for each, theirs in found if theirs or self._names(each.name)
            ]
        if self.asked.sort:
            retinues = [(each, sorted(theirs, key=self._rank)) for each, theirs in retinues]
            retinues.sort(key=lambda pair: (not pair[1], list(map(self._rank, pair[1][:1]))))
        return retinues

    def _names(self, employer: str) -> bool:
        return not self.asked.show and has_all(self.words, fold_for_search(employer))

    def _fits(self, row: RosterRow, employer: Any) -> bool:
        if not self._is_shown(row, employer.away):
            return False
        if has_all(self.words, named := fold_for_search(f"{row.name} {row.kind} {employer.name}")):
            return True
        return has_all(self.words, fold_for_search(" ".join((named, row.profile.title, *row.tags))))

    def _is_shown(self, row: RosterRow, is_away: bool) -> bool:
        match self.asked.show:
            case "hurt":
                return row.hp < row.profile.hp_max and not row.ending
            case "absent":
                return is_away or bool(row.absence) or row.status == Retainer.Status.ON_LEAVE
            case "owed":
                return row.owed > 0
            case "late":
                return row.late
        return self.asked.show in ("", row.kind)

    def _rank(self, row: RosterRow) -> Any:
        match self.asked.sort:
            case "score":
                key = next(iter(self.system.scores.tracks_for(row.kind)), "")
                return not (row.makes_checks and key), row.scores.get(key, 0)
            case "hp":
                return row.hp / row.profile.hp_max
            case "owed":
                return -row.owed
            case "wage":
                terms = Terms(row.wage * row.heads * row.pay_percent, row.per)
                return -terms.daily_wage(self.campaign.calendar)
        return fold_for_search(row.name)
