"""What a campaign's books say, in a form that doesn't depend on ids or on the version."""

from django.db import transaction
from django.test import override_settings

from campaigns.models import Act, Campaign, Roll
from retainers.models import Employer, Engagement, Entry, Expedition, Retainer, Ruling, ScoreEvent
from tests.game import Game

COUNTED = (Act, Employer, Engagement, Entry, Expedition, Retainer, Roll, Ruling, ScoreEvent)
without_a_server = override_settings(
    ALLOWED_HOSTS=["testserver"],
    STORAGES={"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}},
)


def figures(game):
    campaign = game.now(game.campaign)
    return {
        "today": campaign.today,
        "engagements": [
            f"{each.retainer} for {each.employer} from day {each.began}: "
            f"owed {each.owed}, earned {each.earned}, paid {each.paid}"
            for each in Engagement.of(campaign)
        ],
        "purses": {each.name: each.purse for each in Employer.of(campaign)},
        "scores": {each.name: each.scores for each in Retainer.of(campaign)},
        "rows": {model.__name__: model.of(campaign).count() for model in COUNTED},
    }


def figures_after(game, act):
    """The act is rolled back afterwards."""
    with transaction.atomic():
        act()
        assert game.faults == []
        found = figures(game)
        transaction.set_rollback(True)
    return found


@without_a_server
def of_every_campaign():
    found = {}
    for campaign in Campaign.objects.all():
        game = Game(campaign=campaign, gm=campaign.members.get(role="owner").user)
        found[campaign.name] = {
            "as_stored": figures(game),
            "after_30_days": figures_after(game, lambda game=game: game.advance(30)),
            "after_undo": figures_after(game, game.undo),
        }
    return found
