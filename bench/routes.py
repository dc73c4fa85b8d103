"""Every page, action and API route, taken from the URLconf so that a new one is timed too."""

import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any
from uuid import uuid4

from bs4 import BeautifulSoup

from bench.measures import Measure
from bench.servers import Refused
from bench.stage import Stage
from campaigns.models import Act
from tests.routes import ACT_ROUTES, API_ROUTES, ROUTES
from tests.visitor import Form

TARGET = 6
TIMES = 11
EXPORTS = {
    "export_campaign",
    "ledger_csv",
    "history_csv",
    "roster_csv",
    "print_cards",
    "print_party",
}
PLAYERS = ("roster", "my_pay", "journal", "party", "expeditions", "rules", "exports")
SEARCHES = {
    "roster": "?q=a&sort=score",
    "hiring": "?q=a&sort=name",
    "journal": "?q=barrow",
    "ledger": "?kind=bonus&since=5&until=200",
    "jump": "?q=ta",
}
ABOUT = {
    **dict.fromkeys(("offer", "edit_candidate", "reveal", "pass_over"), "candidate"),
    **dict.fromkeys(("reinforce", "casualties", "step_out"), "group"),
    **{"hide": "revealed", "rehire": "dead", "settle": "out", "check_expedition": "out"},
}
TYPED: dict[str, dict[str, object]] = {
    **{r: {"name": "Newcomer"} for r in ("enlist", "add_employer", "add_candidate", "add_place")},
    **{r: {"name": "Newcomer"} for r in ("step_out", "add_clock", "edit_place", "edit_clock")},
    **{r: {"name": "Renamed"} for r in ("edit_retainer", "edit_candidate", "edit_employer")},
    **{r: {"amount": 1, "memo": "A thing"} for r in ("bonus", "gear", "fee", "pay_back", "purse")},
    **{r: {"heads": 2} for r in ("reinforce", "casualties")},
    **{r: {"by": -1, "reason": "A slight"} for r in ("shift", "shift_several")},
    **{r: {"coins": 900} for r in ("settle", "settle_afterwards")},
    "advance": {"days": 1},
    "calendar": {"week": 8},
    "dates": {"began": 0},
    "edit_rules": {"name_0": "mite"},
    "give_xp": {"xp": 10},
    "hit_points": {"hp": "-1"},
    "notes": {"notes": "A note"},
    "prepare": {"thread": "A thread"},
    "settings": {"name": "Renamed"},
    "shares": {"hoard": 900},
    "terms": {"wage": 7},
}


def _query(stage: Stage, route: str) -> str:
    system = stage.campaign.system
    firsts = {
        "check": system.scores.checks,
        "move": system.moves,
        "search": system.recruiting.sources,
    }
    for start, offered in firsts.items():
        if route.startswith(start):
            usable = [k for k in offered if route != "move_for_all" or offered[k].for_everyone]
            return f"?{'source' if start == 'search' else start}={next(iter(usable), '')}"
    return {"order": "?order=next_round", "edit_rules": "?section=coins"}.get(route, "")


def _address(stage: Stage, route: str) -> str | None:
    url = stage.url(route, ABOUT.get(route, ""))
    return url and url + _query(stage, route)


def everything(stage: Stage, only: str) -> Iterator[Measure]:
    """Without what this game refuses."""
    for measure in chain(_pages(stage), _actions(stage), _api(stage)):
        if re.search(only, measure.name, re.IGNORECASE):
            try:
                measure.run()
            except Refused:
                continue
            yield measure


def _pages(stage: Stage) -> Iterator[Measure]:
    def page(name: str, url: str, as_player: bool = False) -> Measure:
        def run() -> float:
            stage.change()
            return (stage.player if as_player else stage.gm).get(url)

        is_an_export = name.endswith("markdown")
        return Measure(f"Page: {name}", None if is_an_export else TARGET, run, TIMES)

    for route, ids in ROUTES.items():
        is_open = ids or route in {"home", "account"} or route.startswith("tools_")
        if is_open and route not in EXPORTS and (url := _address(stage, route)):
            yield page(route, url + ("?go=1" if route == "tools_check" else ""))
    for route, search in SEARCHES.items():
        yield page(f"{route}, searched", f"{stage.url(route)}{search}")
    yield page(
        "ledger, of one employer", f"{stage.url('ledger')}?person={stage.ids['employer_id']}"
    )
    for route in PLAYERS:
        yield page(f"{route}, a player’s", str(stage.url(route)), as_player=True)


def _filled(stage: Stage, route: str, url: str) -> dict[str, Any]:
    """The form as it opens, with what is typed into it, and previewed if it has a preview."""
    gm, values = stage.gm, {"overrule": 1}
    if route.endswith("several"):
        values["chosen"] = [each.id.hex for each in stage.served[:5]]
    try:
        gm.post(url, open=1, **values) if "chosen" in values and "absence" not in route else gm.get(
            url
        )
    except Refused:  # It is a button, and has no form.
        return values
    if form := BeautifulSoup(gm.text, "html.parser").select_one("#page-form"):
        values = Form(None, form).values | values | TYPED.get(route, {})
        if form.select_one(".preview"):
            gm.post(url, preview=1, **values)
            values["seen"] = gm.seen
    return {name: value for name, value in values.items() if name != "key"}


def _undone_after(stage: Stage, do: Callable[[], float]) -> Callable[[], float]:
    def run() -> float:
        latest = Act.of(stage.campaign).values_list("id", flat=True)
        before, seconds = latest[0], do()
        if latest[0] == before:
            raise Refused("It changed nothing.")
        stage.undo()
        return seconds

    return run


def _actions(stage: Stage) -> Iterator[Measure]:
    def action(route: str, url: str) -> Measure:
        on = stage.url({"order": "company"}.get(route, "roster"))

        def do() -> float:
            return stage.gm.post(url, on=on, **_filled(stage, route, url))

        return Measure(f"Act: {route}", TARGET, _undone_after(stage, do), TIMES)

    for route in ACT_ROUTES:
        if url := _address(stage, route):
            yield action(route, url)

    def undo() -> float:
        stage.gm.post(str(stage.url("stay_behind")))
        return stage.undo()

    yield Measure("Act: undo", TARGET, undo, TIMES)


def _api(stage: Stage) -> Iterator[Measure]:
    employer, bot = str(stage.ids["employer_id"]), stage.bot
    bodies: dict[str, dict[str, object]] = {
        "employers": {"name": "Newcomer"},
        "retainers": {"name": "Newcomer", "employer": employer},
        "search": {"source": next(iter(stage.campaign.system.recruiting.sources))},
        "offer": {"employer": employer},
        "shift": {"by": -1, "reason": "A slight"},
        "advance": {"days": 1},
        "split": {"hoard": "900"},
        "answer": {"choice": 0},
    }

    def call(verb: str, path: str, url: str) -> Measure:
        body = bodies.get(path.rpartition("/")[2], {}) | {"overrule": True}

        def post() -> float:
            return bot.post_json(url, body, {"Idempotency-Key": uuid4().hex})

        run = _undone_after(stage, post) if verb == "post" else lambda: bot.get(url)
        return Measure(f"API: {verb.upper()} {path}", TARGET, run, TIMES)

    for verb, path in API_ROUTES:
        ids = stage.ids | ({"retainer_id": stage.ids["candidate"]} if "offer" in path else {})
        if not path.endswith("undo") and ("ruling_id" in ids or "ruling_id" not in path):
            yield call(verb, path, "/api/v1" + path.format(**ids))
    split = {"system": "ose", "amount": "2,750 gp", "parties": [{"name": "Ada"}] * 12}
    yield Measure(
        "API: POST /tools/split", TARGET, lambda: bot.post_json("/api/v1/tools/split", split), TIMES
    )
