"""Every route in the URLconf, and a campaign that has a row for each kind of id in them."""

from django.urls import URLPattern, get_resolver, reverse

from campaigns.models import Clock, Mark, Roll, Token
from retainers.models import Expedition, Item, Ruling, WrittenEntry
from retinue.api.root import api


def _routes(patterns, inherited=()):
    for each in patterns:
        names = (*inherited, *each.pattern.regex.groupindex)
        if isinstance(each, URLPattern):
            yield each, names
        elif each.namespace != "api":
            yield from _routes(each.url_patterns, names)


def by_name(patterns):
    """Each route's kinds of id. One with no name of its own would escape the sweeping tests."""
    routes = {}
    for pattern, ids in _routes(patterns):
        if not pattern.name or routes.setdefault(pattern.name, ids) != ids:
            raise LookupError(f"The route {pattern.pattern} needs a name of its own.")
    return routes


ROUTES = by_name(get_resolver().url_patterns)
ACT_ROUTES = [
    pattern.name
    for pattern, _ in _routes(get_resolver().url_patterns)
    if getattr(pattern.callback, "acts", False) and pattern.name != "undo"
]
WRITING_ROUTES = {
    pattern.name
    for pattern, _ in _routes(get_resolver().url_patterns)
    if getattr(pattern.callback, "writes", False)
}
GM_ROUTES = {
    pattern.name
    for pattern, _ in _routes(get_resolver().url_patterns)
    if getattr(pattern.callback, "gm_only", False)
}
API_ROUTES = [
    (verb, path)
    for path, operations in api.get_openapi_schema(path_prefix="/")["paths"].items()
    for verb, operation in operations.items()
    if "Calculators" not in operation["tags"] and "{action_name}" not in path
]
"""Those that need a token. Each path has its ids in braces.

Those that take an action's name are swept by `retinue/test_api_actions.py`.
"""


def address_of(route, ids):
    if missing := set(ROUTES[route]) - ids.keys():
        raise LookupError(f"The route {route} needs {min(missing)}. Give this test a row for it.")
    return reverse(route, kwargs={name: ids[name] for name in ROUTES[route]})


def furnish(game):
    aldric = game.employer()
    public_act = game.last_act
    wenna = game.retainer("Wenna", aldric, wage="2 gp", gear="6 torches")
    game.offer(game.candidate("Pell"), "1 1")
    game.check(wenna, "1 1")
    game.advance(1)
    game.send("set_out")
    game.send("add_clock", name="The mere rises")
    webhook = game.bot().post("/webhooks", url="https://discord.com/api/webhooks/1/made-up")
    game.send("write_entry", text="It rained.")
    game.send("ask_bonus", wenna, amount="1")
    return {
        "request_id": game.newest(Ruling).id,
        "webhook_id": webhook["id"],
        "token_id": Token.objects.get(member__campaign=game.campaign).id,
        "clock_id": game.newest(Clock).id,
        "expedition_id": game.newest(Expedition).id,
        "campaign_id": game.campaign.id,
        "employer_id": aldric.id,
        "retainer_id": wenna.id,
        "holder_id": wenna.id,
        "item_id": Item.of(game.campaign).first().id,
        "engagement_id": game.service(wenna).id,
        "place_id": game.town.id,
        "mark_id": game.newest(Mark).id,
        "ruling_id": Ruling.of(game.campaign).filter(request="").last().id,
        "roll_id": game.newest(Roll).id,
        "act_id": public_act.id,
        "member_id": game.player(aldric).user.memberships.get().id,
        "entry_id": game.newest(WrittenEntry).id,
        "arms": wenna.arms,
        "action_name": "add-clock",
        "token": "unknown",
        "uidb36": "0",
        "key": "unknown",
        "deleted_id": game.campaign.id,
        "job_id": game.campaign.id,
        "table_id": game.campaign.id,
        "watch_id": game.campaign.id,
    }
