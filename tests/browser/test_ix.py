from playwright.sync_api import expect

from tests.browser.steps import come_home, dialog, fill, press, row


def test_an_evening_of_ix(sample):
    gm = sample("ix")
    come_home(gm)  # A rest is for those who are out, if any are.
    press(gm, "Roster")
    press(gm, "Add retainer")
    form = gm.locator("dialog")
    fill(form, name="Orla", role="Bodyguard", package="A seasoned professional")
    expect(form.locator(".preview")).to_contain_text("Wounds 12")
    press(form, "Add to the roster")

    press(gm, "More for Orla")
    press(gm, "Dedication check…")
    fill(form, trigger="The enemy looks overwhelming", difficulty="Hard (3)")
    expect(form.locator(".preview .die")).to_have_count(6)
    expect(form.locator(".preview")).to_contain_text("Dedication 2: 2 upgrades")
    gm.get_by_label("Net result of real dice").fill("1 failure, 2 boons")
    press(form, "Roll")
    press(gm.locator("#rulings"), "Guards the wounded")
    expect(gm.locator("#recent")).to_contain_text("Orla fell back to guard the wounded")

    row(gm, "Orla").get_by_role("textbox", name="Wounds").fill("-5")
    gm.keyboard.press("Enter")
    expect(row(gm, "Orla").get_by_role("textbox", name="Wounds")).to_have_value("7")
    press(gm, "Full rest")
    expect(row(gm, "Orla").get_by_role("textbox", name="Wounds")).to_have_value("10")
    dialog(gm, "Advance…", "Advance", days="2", hazard="Dangerous (×2)")
    expect(row(gm, "Orla")).to_contain_text("Pay 33 gf")

    press(gm, "Prep")
    press(gm, "Between sessions")
    expect(gm.locator("#notice")).to_contain_text("2 fronts moved on")
