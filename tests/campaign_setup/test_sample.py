import pytest

from campaign_setup.demo import story
from campaigns.models import Campaign
from retainers.models import Engagement, Retainer
from tests.game import EVERY_GAME, new_user
from tests.visitor import Visitor


@pytest.mark.parametrize("system", EVERY_GAME)
def test_a_sample_has_weeks_of_history_a_death_and_an_open_ruling(play, system):
    gm = Visitor(new_user())
    assert gm.open("/").button("Look around a sample").post(system_key=system).status == 302
    game = play(campaign=Campaign.objects.get(), gm=gm.user)
    assert game.today > 40
    assert Retainer.of(game.campaign).filter(status="dead").count() == 1
    assert "Needs a ruling" in game.page()


@pytest.mark.parametrize("size", [1, 9, 10, 23])
def test_a_sample_is_as_large_as_was_asked(db, size):
    assert Engagement.of(story.play(new_user(), "ose", size)).running().count() == size
