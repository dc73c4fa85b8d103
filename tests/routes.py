"""Every route in the URLconf, and a campaign that has a row for each kind of id in them."""

from django.urls import URLPattern, get_resolver

from campaigns.models import Mark, Roll
from retainers.models import Ruling


def _routes(patterns, inherited=()):
    for each in patterns:
        names = (*inherited, *each.pattern.regex.groupindex)
        if isinstance(each, URLPattern):
            yield each.name, names
        else:
            yield from _routes(each.url_patterns, names)


ROUTES = dict(_routes(get_resolver().url_patterns))


def furnish(game):
    aldric = game.employer()
    public_act = game.last_act
    wenna = game.retainer("Wenna", aldric, wage="2 gp")
    game.offer(game.candidate("Pell"), "1 1")
    game.check(wenna, "1 1")
    game.advance(1)
    return {
        "campaign_id": game.campaign.id,
        "employer_id": aldric.id,
        "retainer_id": wenna.id,
        "engagement_id": game.service(wenna).id,
        "place_id": game.town.id,
        "mark_id": game.newest(Mark).id,
        "ruling_id": game.newest(Ruling).id,
        "roll_id": game.newest(Roll).id,
        "act_id": public_act.id,
        "member_id": game.player(aldric).user.memberships.get().id,
        "token": "unknown",
    }
