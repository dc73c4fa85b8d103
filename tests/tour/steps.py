"""The steps of the tour. Each can be taken again and again, since it undoes what it does."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

from tests.routes import ACT_ROUTES, API_ROUTES, ROUTES
from tests.tour import inputs
from tests.tour.client import Refused


class Step(NamedTuple):
    name: str
    route: str
    take: Callable[[], float]
    """Returns the cost of the request that the step is named for."""
    people: int = 0
    """How many it is about, if it is an act on many."""


def _routes(stage):
    left_out = set(chain.from_iterable(inputs.LEFT_OUT.values()))
    assert left_out <= ROUTES.keys(), f"There are no such routes: {left_out - ROUTES.keys()}"
    return [r for r in ROUTES if r not in left_out and not inputs.lacks(stage.system, r)]


def pages(stage):
    for route in _routes(stage):
        if route not in (*ACT_ROUTES, "undo") or not stage.is_button(route):
            yield Step(f"Page: {route}", route, partial(stage.open_form, route))
    of_one_employer = f"person={stage.rows['employer_id'].pk}"
    for route, search in (*inputs.SEARCHES.items(), ("ledger", of_one_employer)):
        name = f"Page: {route}, by {search.partition('=')[0]}"
        yield Step(name, route, partial(stage.gm.get, f"{stage.url(route)}?{search}"))
    for route in inputs.PLAYERS_PAGES:
        yield Step(f"Page: {route}, a player’s", route, partial(stage.player.get, stage.url(route)))


def acts(stage):
    def send(route):
        values = stage.filled_in(route)
        headers = stage.headers_from("company" if route == "order" else "roster")
        return stage.gm.post(stage.url(route), headers, **values)

    def undo():
        stage.send("stay_behind")
        return stage.undo(stage.headers_from("roster"))

    for route in _routes(stage):
        if route in ACT_ROUTES:
            take = partial(_undone_after, stage, route, partial(send, route))
            yield Step(f"Act: {route}", route, take, inputs.people_in(stage, route))
    yield Step("Act: undo", "undo", undo)


def api_calls(stage):
    def url(path, **rows):
        whose = {"offer": "candidate", "roll-again": "undecided", "ask-offer": "revealed candidate"}
        whom = whose.get(path.rpartition("/")[2])
        about = {"retainer_id": stage.rows[whom]} if whom else {}
        special = {"put-away": ("item_id", "item in use"), "recover": ("ruling_id", "recovery")}
        if other := special.get(path.rpartition("/")[2]):
            about[other[0]] = stage.rows[other[1]]
        if path.endswith("epitaph"):
            about = {"retainer_id": stage.rows["dead"], "employer_id": stage.rows["dead character"]}
        about["expedition_id"] = stage.rows["open expedition"]
        ids = {name: row.pk for name, row in (stage.rows | about | rows).items() if row}
        return "/api/v1" + path.format(**ids)

    def undo(path):
        stage.send("stay_behind")
        return stage.bot.post_json(url(path, act_id=stage.last_act), {})

    for verb, path in API_ROUTES:
        is_no_act = verb == "post" and path.startswith(inputs.API_WITHOUT_ACTS)
        if is_no_act or inputs.lacks(stage.system, path):
            continue
        name = f"API: {verb.upper()} {path}"
        if verb == "get":
            yield Step(name, path, partial(stage.bot.get, url(path)))
        elif path.endswith("preview"):
            yield Step(name, path, partial(stage.bot.post_json, url(path), {"text": "Newcomer"}))
        elif path.endswith("undo"):
            yield Step(name, path, partial(undo, path))
        else:
            send = partial(stage.bot.post_json, url(path), inputs.api_body(stage, path))
            take = partial(_undone_after, stage, path, send)
            yield Step(name, path, take, inputs.people_in(stage, path))
    split = {"system": "ose", "amount": "2,750 gp", "parties": [{"name": "Ada"}] * 12}
    take = partial(stage.bot.post_json, "/api/v1/tools/split", split)
    yield Step("API: POST /tools/split", "/tools/split", take)


def every_step(stage):
    return chain(pages(stage), acts(stage), api_calls(stage))


def _undone_after(stage, name, send):
    before = stage.last_act
    table = "api_body" if name.startswith("/") else "_TYPED"
    hint = f"What is sent to it comes from `{table}` in tests/tour/inputs.py."
    try:
        cost = send()
    except Refused as refused:
        refused.add_note(hint)
        raise
    assert stage.last_act != before, f"{name} was accepted, but changed nothing. {hint}"
    stage.undo()
    return cost
