from playwright.sync_api import expect

from tests.browser.steps import dialog, fill, press, scrolls_sideways


def test_a_hire_is_equipped_from_the_keyboard_and_hands_something_over(sample):
    gm = sample("ose")
    press(gm, "Tam Reed")
    press(gm.locator("#gear"), "Equip…")
    expect(gm.get_by_label("Item 1", exact=True)).to_be_focused()
    gm.keyboard.type("plate mail\nlance\ncrowbar, 12 torches, garlic")
    expect(gm.locator("dialog .preview")).to_contain_text("82 gp in all")
    gm.keyboard.press("Enter")
    expect(gm.locator("#gear")).to_contain_text("Garlic")
    press(gm, "More for Garlic")
    press(gm.locator("dialog"), "Hand over…")
    expect(gm.locator("dialog [name=items]:checked")).to_have_count(1)
    fill(gm.locator("dialog"), to="Aldric the Bold")
    press(gm.locator("dialog"), "Hand over")
    expect(gm.locator("#gear")).not_to_contain_text("Garlic")
    dialog(gm, "Mark dead…", "Mark dead")
    press(gm, "Roster")
    press(gm, "Item by item…")
    expect(gm.locator("dialog")).to_contain_text("Plate mail")
    press(gm.locator("dialog"), "Rule")
    press(gm, "Everyone’s gear")
    expect(gm.locator("main")).to_contain_text("Plate mail")
    assert not scrolls_sideways(gm)
