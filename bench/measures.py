"""The work that has a target of its own. Each measure returns the seconds of one timed request."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bench.servers import Client
from campaigns.models import Campaign
from campaigns.web.links import link


class Measure(NamedTuple):
    name: str
    target: float | None
    run: Callable[[], float]
    times: int = 100


def _after_a_day(gm: Client, campaign: Campaign) -> float:
    """A day's wages change every row of the roster."""
    gm.post(link("advance", campaign), days=1)
    return gm.get(link("roster", campaign))


def rosters(
    gm: Client, of_12: Campaign, of_50: Campaign, unseen: list[Campaign]
) -> Iterator[Measure]:
    strangers = iter(unseen)
    yield Measure("Roster of 50, first view after a change", 4.8, lambda: _after_a_day(gm, of_50))
    yield Measure(
        "Roster of 50, never drawn before",
        None,
        lambda: gm.get(link("roster", next(strangers))),
        len(unseen) - 1,
    )
    yield Measure("Roster of 50, viewed again", 2, lambda: gm.get(link("roster", of_50)))
    yield Measure("Roster of 12, viewed again", 2, lambda: gm.get(link("roster", of_12)))
    token = {"X-Live-Token": of_50.members.get(role="owner").live_token}
    yield Measure("Live check, nothing changed", 0.7, lambda: gm.get("/live", token), 300)


def large_roster(gm: Client, of_500: Campaign) -> Iterator[Measure]:
    name = "Roster of 500, first view after a change"
    yield Measure(name, 25, lambda: _after_a_day(gm, of_500), 20)


def a_year(gm: Client, of_500: Campaign) -> Iterator[Measure]:
    def run() -> float:
        return gm.post(link("advance", of_500), days=360, paying="all")

    if of_500.system.pay:
        yield Measure("Advance a year and pay 500 retainers", 100, run, 15)
