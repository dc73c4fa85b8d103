"""Phones follow the table's link, and move on by themselves when the GM answers."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.faults import faults_of


def ask_to_join(open_tab, link, name, character, inspect=lambda page: None):
    phone = open_tab(link, PHONE)
    inspect(phone)
    phone.get_by_label("Username").fill(name)
    for box in phone.locator("[type=password]").all():
        box.fill("a long road north")
    phone.get_by_role("button", name="Make my account").click()
    phone.get_by_label("Your character’s name").fill(character)
    inspect(phone)
    phone.get_by_role("button", name="Ask to join").click()
    expect(phone.get_by_text("moves on by itself")).to_be_visible()
    inspect(phone)
    return phone


def test_three_phones_ask_and_the_gm_answers_from_the_roster(sample, open_tab):
    gm = sample("ose")
    gm.get_by_role("link", name="Players", exact=True).click()
    gm.get_by_role("button", name="Make the table’s link").click()
    link = gm.get_by_label("The table’s link").input_value()
    gm.get_by_role("link", name="Roster").click()
    faults = []
    ann = ask_to_join(open_tab, link, "Ann", "Annwyn", lambda page: faults.extend(faults_of(page)))
    bo, cy = (ask_to_join(open_tab, link, n, f"{n}wyn") for n in ("Bo", "Cy"))
    expect(gm.get_by_role("button", name="Approve all 3")).to_be_visible()
    assert faults + faults_of(gm) == []
    gm.locator("#joining .item", has_text="Cywyn").get_by_role("button", name="Turn away").click()
    gm.get_by_role("button", name="Approve all 2").click()
    expect(ann.get_by_role("heading", name="Annwyn’s retinue")).to_be_visible()
    expect(bo.get_by_role("heading", name="Bowyn’s retinue")).to_be_visible()
    expect(cy.get_by_role("heading", name="You have no seat")).to_be_visible()
    tabs = ann.get_by_role("navigation").bounding_box()
    assert tabs["y"] + tabs["height"] == PHONE[1]
