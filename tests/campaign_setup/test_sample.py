import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign_setup.demo import story
from campaigns.models import Campaign
from retainers.models import Employer, Engagement, Retainer
from rules.games import system_names
from tests.game import new_user
from tests.routes import ROUTES
from tests.visitor import Visitor


@pytest.mark.parametrize("system", system_names())
def test_a_sample_has_weeks_of_history_a_death_and_an_open_ruling(play, system):
    gm = Visitor(new_user())
    assert gm.open("/").button(system_names()[system]).post().status == 302
    game = play(campaign=Campaign.objects.get(), gm=gm.user)
    assert game.today > 40
    assert Retainer.of(game.campaign).filter(status="dead").count() == 1
    assert "Needs a ruling" in game.page()


@pytest.mark.parametrize("size", [1, 9, 10, 23])
def test_a_sample_is_as_large_as_was_asked(db, size):
    assert Engagement.of(story.play(new_user(), "ose", size)).running().count() == size


def query_counts(game):
    player, counts = game.player(Employer.of(game.campaign).in_play()[0]), {}

    def count(name, request):
        with CaptureQueriesContext(connection) as queries:
            request()
        counts[name] = sum(query["sql"].startswith("SELECT") for query in queries)

    for route in (name for name, ids in ROUTES.items() if ids == ("campaign_id",)):
        for who, visitor in (("gm", game), ("player", player)):
            count((who, route), lambda: visitor.open(visitor.url(route)))  # noqa: B023
    count("advance", lambda: game.post("advance", days=30))
    count("pay", game.page().button("Pay all").send)
    count("check", lambda: game.post("check_everyone", check="loyalty", modifier=-20))
    return counts


def test_no_page_or_action_runs_more_queries_for_a_larger_roster(play):
    gm = new_user()
    small, large = (query_counts(play(campaign=story.play(gm, "ose", n), gm=gm)) for n in (10, 40))
    assert small == large
