import pytest

from campaign_setup.demo import story
from campaigns.models import Campaign
from retainers.models import Engagement, Expedition, Retainer
from tests.game import EVERY_GAME, new_user
from tests.visitor import Visitor, words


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


@pytest.mark.parametrize("system", ["ose", "cairn"])
def test_those_who_are_out_in_a_sample_are_armed_and_can_move(play, system):
    gm = new_user()
    game = play(campaign=story.play(gm, system), gm=gm)
    page = game.page("expedition", Expedition.of(game.campaign).under_way().get())
    cards = [words(card) for card in page.soup.select(".person")]
    assert [card for card in cards if "Attack" in card and "Mule" not in card] == []
    assert "can’t move" not in page
