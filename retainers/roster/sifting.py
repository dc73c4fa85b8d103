"""Searching, filtering and ordering the roster's rows."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpRequest

from campaigns.models import Campaign
from campaigns.web.sieve import Sieve, has_all, sieve
from retainers.models import Retainer
from retainers.roster.rows import Drawn, Row
from rules.kinds import KINDS
from rules.systems.base import System
from rules.terms import Terms
from rules.wording import folded

Pair = tuple[Row, Drawn]


def roster_sieve(request: HttpRequest, system: System) -> Sieve:
    score = next(iter(system.tracks.values())).label.lower()
    shows = {"": "Everyone", "hurt": "The hurt", "absent": "Those not present"}
    sorts = {"": "As hired", "name": "By name", "score": f"Lowest {score}", "hp": "Most hurt"}
    if system.pays_wages:
        shows |= {"owed": "Those owed pay", "late": "Pay is late"}
        sorts |= {"owed": "Most owed", "wage": "Highest wage"}
    shows |= {kind: f"{kind.capitalize()}s".replace("ys", "ies") for kind in KINDS}
    return sieve(request, "the roster", shows, sorts)


def _is_shown(show: str, row: Row, drawn: Drawn) -> bool:
    standing = row.standing
    match show:
        case "hurt":
            return drawn.health < 1 and not standing.ending
        case "absent":
            return bool(standing.absence) or standing.status == Retainer.Status.ON_LEAVE
        case "owed":
            return row.owed > 0
        case "late":
            return standing.late
    return show in ("", standing.kind)


def sifted(asked: Sieve, employer: str, pairs: Iterable[Pair]) -> list[Pair]:
    """A search for an employer's name finds their retinue."""
    words, whose = asked.words, folded(employer)
    return [
        (row, drawn)
        for row, drawn in pairs
        if _is_shown(asked.show, row, drawn) and has_all(words, f"{drawn.words} {whose}")
    ]


def names(asked: Sieve, employer: str) -> bool:
    return not asked.show and has_all(asked.words, folded(employer))


def order(campaign: Campaign, sort: str) -> Callable[[Pair], Any]:
    def daily_wage(row: Row) -> Any:
        standing = row.standing
        return Terms(standing.wage * standing.heads, standing.per).daily_wage(campaign.calendar)

    keys: dict[str, Callable[[Pair], Any]] = {
        "name": lambda pair: pair[1].words,
        "score": lambda pair: (pair[1].score is None, pair[1].score),
        "hp": lambda pair: pair[1].health,
        "owed": lambda pair: -pair[0].owed,
        "wage": lambda pair: -daily_wage(pair[0]),
    }
    return keys[sort]
