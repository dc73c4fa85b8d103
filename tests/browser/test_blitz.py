from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import dialog, press, scrolls_sideways


def test_a_player_runs_a_fight_from_a_phone(sample):
    player = sample("blitz", who="player", size=PHONE)
    board, hob = player.locator("main"), player.locator(".soldier", has_text="Hob")
    expect(board).to_contain_text("Round 1")
    expect(player.locator(".pool li")).to_have_count(5)

    dialog(player, "Real dice…", "Roll the Pool", dice="4 6 5 6 1")
    expect(board).to_contain_text("4 hits and a Straight")
    dialog(player, "Assign the hits…", "Assign the hits", target_0="Ogre", guard_3=True)
    expect(board).to_contain_text("Ogre takes 5 (Double-Hit, Marked +1).")
    expect(player.locator(".soldier", has_text="Old Garrick")).to_contain_text("Guard 1")

    dialog(player, "Is hit…", "Take the hits", hob, hits="2")
    expect(hob).to_have_count(0)
    press(player.locator("#notice"), "Undo")
    expect(hob).to_contain_text("2/2")

    press(player, "Next round")
    dialog(player, "Heal an ally…", "Heal")
    expect(player.locator(".pool li")).to_have_count(4)
    press(player, "Roll the Pool")
    expect(player.locator(".pool")).not_to_contain_text("?")
    assert not scrolls_sideways(player)
    press(player, "End the fight")
    expect(board).to_contain_text("Between fights")
