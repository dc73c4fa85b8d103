import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import dialog, fill, press, row, scrolls_sideways


def sign_up(page, name):
    fill(page, username=name, password1="torch and tinder", password2="torch and tinder")
    press(page, "Make my account")


def test_from_the_printed_link_to_a_player_watching(site, open_tab):
    # An account and a campaign
    gm = open_tab(re.search(r"http\S+/set-up/\S+", site.log)[0])
    sign_up(gm, "ada")
    gm.get_by_label("Olde Swords Reign").check()
    fill(gm, name="Hallowmere", town="Greyford")
    press(gm, "Start the campaign")

    # Employers, places, and someone who already serves
    dialog(gm, "Add employer", "Add employer", name="Aldric", level="4", cha="1")
    expect(row(gm, "Aldric")).to_contain_text("0 of 3 retainers")
    dialog(
        gm, "Add retainer", "Add to the roster", name="Bishop", kind="Animal", employer="The party"
    )
    press(gm, "Hiring")
    dialog(gm, "Add a place", "Add place", name="Highmarket", large=True)

    # Candidates
    expect(gm.locator("main h2").first).to_have_text("Highmarket")
    dialog(gm, "Hire for a job…", "Look for candidates", job="Commoner", dice="2")
    cards = gm.locator(".cards article")
    expect(cards).to_have_count(4)
    dialog(
        gm, "Edit", "Save", cards.first, name="Wenna", wage="2 gp", share="half", gm_notes="A spy"
    )
    hidden = cards.last.locator("h2").inner_text()

    # An offer, sweetened
    press(cards.first, "Make an offer")
    stingy = gm.get_by_label("Stingy terms")
    expect(stingy.locator("option:checked")).to_have_text("By the terms: No")
    fill(gm.locator("dialog"), wage="1 gp")
    expect(stingy.locator("option:checked")).to_have_text("By the terms: Yes")
    fill(gm.locator("dialog"), wage="2 gp")
    stingy.select_option("Yes")
    expect(gm.locator("dialog .preview")).to_contain_text("Accepts 25% (1/4)")
    fill(gm.locator("dialog"), dice="7 1")
    press(gm, "Roll")
    expect(gm.locator("dialog .error")).to_have_text("Die 1 is a d6: it can’t show 7.")
    fill(gm.locator("dialog"), dice="3 4")
    press(gm, "Roll")
    dialog(gm, "Sweeten the offer", "Roll", wage="3 gp", dice="6 6")
    expect(gm.locator("#recent")).to_contain_text("Aldric hired Wenna for 3 gp/day and ½ share")

    # The roster: hit points, checks, a shift and a ruling
    press(gm, "Roster")
    wenna = row(gm, "Wenna")
    wenna.get_by_role("textbox", name="’s HP").fill("1")
    gm.keyboard.press("Enter")
    press(wenna, re.compile("^Morale"))
    expect(gm.locator("#recent")).to_contain_text("Wenna’s morale check")
    press(wenna, "More for Wenna")
    press(gm, "Life saved +1")
    expect(wenna).to_contain_text("+2")
    press(wenna, "More for Wenna")
    dialog(gm, "Loyalty check…", "Roll", modifier="-20")
    press(gm.locator("#rulings"), "Pay bonus")
    expect(gm.locator("#recent")).to_contain_text("Aldric gave Wenna a bonus of 21 gp")

    # Her page
    press(wenna, "Wenna")
    expect(gm.locator(".chart circle")).to_have_count(3)
    expect(gm.locator("main")).to_contain_text("A spy")
    dialog(gm, "Dismiss…", "Dismiss")
    dialog(gm, "Rehire…", "Rehire")

    # Time, pay and treasure
    press(gm, "Roster")
    dialog(gm, "Advance…", "Advance", days="5")
    press(wenna, "Pay 15 gp")
    expect(wenna).not_to_contain_text("Pay 15 gp")
    press(gm, "Shares")
    fill(gm, hoard="300 gp")
    expect(gm.locator(".preview")).to_contain_text("÷ 1½ shares = 200 gp a full share")
    press(gm, "Hand it out")
    expect(gm.locator(".ledger")).to_contain_text("Retainer’s share")

    # Undo
    press(gm, "Journal")
    press(gm, "Undo: 5 days passed")
    expect(gm.get_by_role("alert")).to_contain_text("Aldric paid Wenna 15 gp")
    press(gm, "Undo: 300 gp was split")
    expect(gm.locator(".undone")).to_contain_text("300 gp was split")

    # A player
    press(gm, "Players")
    press(gm, "Make an invitation link")
    player = open_tab(gm.get_by_label("Invitation link", exact=True).input_value(), PHONE)
    sign_up(player, "bo")
    expect(player.locator("h1")).to_have_text("Aldric’s retinue")
    press(gm, "+1 day")
    expect(player.locator("header small").first).to_contain_text("you owe 3 gp")
    for tab in ("Retinue", "Pay", "Journal", "Party"):
        press(player, tab)
        expect(player.locator("main")).to_contain_text("Wenna")
        assert not re.search(f"A spy|{re.escape(hidden)}|[Ll]oyalty|[Mm]orale", player.content())
        assert not scrolls_sideways(player)
