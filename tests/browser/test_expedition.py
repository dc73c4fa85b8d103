from playwright.sync_api import expect

from tests.browser.steps import come_home, dialog, fill, press, row


def test_back_after_settling_never_settles_an_empty_expedition(sample):
    gm = sample("ose")
    come_home(gm)
    press(gm, "End expedition")
    fill(gm, name="The barrow", days="3", coins="100")
    expect(gm.locator(".preview")).to_contain_text("100 XP")
    press(gm.locator("main"), "Settle")
    expect(gm.locator("main h2").first).to_have_text("The barrow")
    gm.go_back()
    expect(gm.locator(".preview")).to_contain_text("It will be")
    press(gm.locator("main"), "Settle")
    expect(gm.get_by_role("alert").first).to_contain_text("The barrow has been settled already")


def test_setting_out_settling_and_amending(sample):
    gm = sample("ose")
    come_home(gm)
    press(gm, "Expeditions")
    dialog(gm, "Set out…", "Set out", name="The drowned chapel")
    press(gm, "Come home…")
    working = gm.locator(".preview")
    expect(working).to_contain_text("Tam Reed")

    fill(gm, days="6", coins="1,000 gp, 500 sp", other_xp="400")
    gm.get_by_label("Valuable", exact=True).fill("A silver bell")
    gm.get_by_label("Its worth").first.fill("150")
    gm.get_by_label("What becomes of it").first.select_option(label="Kept by Aldric the Bold")
    expect(gm.get_by_label("Its worth")).to_have_count(2)
    gm.get_by_label("Tam Reed: died on day").fill("50")
    expect(working).to_contain_text("1,600 XP")
    expect(row(working, "Tam Reed")).to_contain_text("died on day 50")
    expect(row(working, "Aldric")).to_contain_text("150 gp in kind")
    press(gm.locator("main"), "Settle")

    expect(gm.locator("main h2").first).to_have_text("The drowned chapel")
    press(gm, "Amend")
    fill(gm, other_xp="500")
    expect(working).to_contain_text("1,700 XP")
    press(gm, "Amend")
    expect(gm.locator("main header").first).to_contain_text("amended")
    press(gm.locator("#notice"), "Undo")
    expect(gm.locator("main")).to_contain_text("1,600 XP")


def test_a_roll_is_shown_on_its_card_on_a_laptop(sample):
    gm = sample("ose")
    gm.set_viewport_size({"width": 1280, "height": 800})
    press(gm, "Expeditions")
    press(gm.locator("main"), "The Sunken Stair")
    card = gm.locator(".person", has=gm.get_by_role("heading", name="Tam Reed"))
    card.locator(".pair button").click()
    expect(card.locator(".result")).to_be_visible()
