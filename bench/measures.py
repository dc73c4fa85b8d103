"""What is timed. Each measure returns the seconds that its one timed request took."""

import re
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

from bench.servers import Client
from campaigns.models import Campaign
from campaigns.web.links import link
from retainers import loading
from retainers.models import Expedition, Retainer

ANY_OTHER_PAGE = 6


class Measure(NamedTuple):
    name: str
    target: float | None
    run: Callable[[], float]
    times: int = 100


def _someone(campaign: Campaign) -> Retainer:
    return loading.engagements(campaign)[0].retainer


def _day_passes(gm: Client, campaign: Campaign) -> None:
    """A change that reaches every row of the roster."""
    gm.post(link("advance", campaign), days=1)


def _seen(gm: Client, path: str) -> str:
    gm.get(path)
    return re.findall(r'name="seen" value="([^"]*)"', gm.text)[-1]


def rosters(
    gm: Client, of_12: Campaign, of_50: Campaign, unseen: list[Campaign]
) -> Iterator[Measure]:
    home, someone = link("roster", of_50), _someone(of_50)
    check, pay = link("check", of_50, someone.id), link("pay", of_50, someone.engagement_id or "")
    hit_points, hp = link("hit_points", of_50, someone.id), cycle((1, 2))

    def after_a_change() -> float:
        _day_passes(gm, of_50)
        return gm.get(home)

    def payment() -> float:
        _day_passes(gm, of_50)
        gm.get(home)
        return gm.post(pay, on=home, seen=_seen(gm, pay))

    def wound() -> float:
        return gm.post(hit_points, on=home, hp=next(hp), overrule=1, seen=_seen(gm, hit_points))

    strangers = iter(unseen)
    yield Measure("Roster of 50, first view after a change", 4.8, after_a_change)
    yield Measure(
        "Roster of 50, never drawn before",
        None,
        lambda: gm.get(link("roster", next(strangers))),
        len(unseen) - 1,
    )
    yield Measure("Roster of 50, viewed again", 2, lambda: gm.get(home))
    yield Measure("Roster of 12, viewed again", 2, lambda: gm.get(link("roster", of_12)))
    if usual := next(iter(of_50.system.checks), None):
        yield Measure(
            "A check, and the updated roster", 6, lambda: gm.post(check, on=home, check=usual)
        )
    if of_50.system.pays_wages:
        yield Measure("A payment, and the updated roster", 6, payment)
    if of_50.system.companies:
        yield from _fight(gm, of_50)
    yield Measure("A wound, and the updated roster", 6, wound)
    token = {"X-Live-Token": of_50.members.get(role="owner").live_token}
    yield Measure("Live check, nothing changed", 0.7, lambda: gm.get("/live", token), 300)


def _fight(gm: Client, campaign: Campaign) -> Iterator[Measure]:
    """The sample's first character is in the middle of one."""
    leader = loading.employers(campaign)[0]
    board, order = link("company", campaign, leader.id), link("order", campaign, leader.id)

    def roll() -> float:
        gm.post(order, order="next_round")
        return gm.post(order, on=board, order="roll")

    def after_a_change() -> float:
        _day_passes(gm, campaign)
        return gm.get(board)

    yield Measure("Roll the Pool, and the updated board", 6, roll)
    yield Measure("Company board, first view after a change", ANY_OTHER_PAGE, after_a_change)


def large(gm: Client, of_500: Campaign) -> Iterator[Measure]:
    def after_a_change() -> float:
        _day_passes(gm, of_500)
        return gm.get(link("roster", of_500))

    def a_year() -> float:
        return gm.post(link("advance", of_500), days=360, paying="all")

    yield Measure("Roster of 500, first view after a change", 25, after_a_change, 20)
    if of_500.system.pays_wages:
        yield Measure("Advance a year and pay 500 retainers", 100, a_year, 15)


def other_pages(gm: Client, player: Client, old: Campaign) -> Iterator[Measure]:
    """Each is a first view after a change."""
    someone = _someone(old)
    candidate = Retainer.of(old).filter(status=Retainer.Status.CANDIDATE)[0]
    moves = cycle(("stay_behind", "rejoin"))

    def page(name: str, client: Client, path: str) -> Measure:
        def run() -> float:
            gm.post(link(next(moves), old, someone.id))
            return client.get(path)

        return Measure(name, ANY_OTHER_PAGE, run, 30)

    yield page("A retainer's sheet", gm, link("retainer", old, someone.id))
    for route in ("hiring", "prep", "journal", "rulings", "former", "rules", "players", "settings"):
        yield page(route.capitalize(), gm, link(route, old))
    yield page("Form: an offer", gm, link("offer", old, candidate.id))
    yield page("Form: add a retainer", gm, link("enlist", old))
    yield page("Form: edit a sheet", gm, link("edit_retainer", old, someone.id))
    yield page("Form: advance the clock", gm, link("advance", old))
    for route, name in (("roster", "retinue"), ("journal", "journal"), ("party", "party")):
        yield page(f"Player's {name}", player, link(route, old))
    yield page("Form: edit the rules", gm, link("edit_rules", old) + "?section=coins")
    yield page("List of campaigns", gm, "/")
    yield page("Calculator: a check", gm, f"/tools/check/?system={old.system_key}&go=1")
    split = {"system": "ose", "amount": "2,750 gp", "parties": [{"name": "Ada"}] * 12}
    yield Measure(
        "API: a split", ANY_OTHER_PAGE, lambda: gm.post_json("/api/v1/tools/split", split)
    )
    if not old.system.pays_wages:
        return
    ledger = link("ledger", old)
    yield page("Ledger", gm, ledger)
    yield page("Ledger of one employer", gm, f"{ledger}?person={loading.employers(old)[0].id}")
    yield page("Ledger by kind and dates", gm, f"{ledger}?kind=bonus&since=5&until=200")
    yield page("Player's pay", player, link("my_pay", old))
    yield page("Shares", gm, link("shares", old))
    yield page("Expeditions", gm, link("expeditions", old))
    yield page("An expedition's recap", gm, link("expedition", old, Expedition.of(old)[0].id))
    yield page("Form: settle an expedition", gm, link("settle_afterwards", old))
