"""From the shop to the recap, on a laptop with a player's phone beside it."""

import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import come_home, dialog, fill, press, row, scrolls_sideways
from tests.browser.test_for_everyone import faults_of


def card(page, name):
    return page.locator("[data-who]").filter(has=page.get_by_role("heading", name=name))


def names_in(page, rank):
    return page.locator(f"#rank-{rank} li h2")


def test_an_evening_from_the_shop_to_the_recap(site, open_tab):
    demo = site.demo("--system", "ose", "--retainers", "10")
    gm, phone = open_tab(demo["gm"], (1280, 800)), open_tab(demo["player"], PHONE)
    for page in (gm, phone):
        press(page, "Sign in")
        page.goto(demo["roster"])
    come_home(gm)
    hire_and_equip(gm)
    set_out(gm)
    phone.goto(gm.url)
    form_up(gm, phone)
    explore(gm, phone)
    fight(gm, phone)
    assert (faults_of(gm), faults_of(phone), scrolls_sideways(gm)) == ([], [], False)
    divide_the_spoils(gm, phone)


def hire_and_equip(gm):
    press(gm, "Roster")
    dialog(
        gm,
        "Add retainer",
        "Add to the roster",
        name="Wenna",
        employer="Aldric the Bold",
        kind="Hireling",
    )
    gm.get_by_role("link", name="Wenna", exact=True).click()
    shopping = {
        "item": "chainmail",
        "item_2": "sword",
        "item_3": "torches",
        "item_4": "28 iron rations",
    }
    dialog(gm, "Equip…", "Equip", **shopping)


def set_out(gm):
    press(gm, "Expeditions")
    press(gm, "Set out…")
    form = gm.locator("dialog #dialog form")
    press(form, "All or none")
    if form.get_by_label("Wenna").is_checked():
        press(form, "All or none")
    form.get_by_label("Aldric the Bold").check()
    expect(form.get_by_label("Wenna")).to_be_checked()
    fill(form, name="The drowned chapel")
    press(form, "Set out")
    expect(card(gm, "Wenna")).to_contain_text(re.compile(r"AC\s+5"))
    expect(gm.locator(".player-character")).to_have_count(1)


def form_up(gm, phone):
    gm.wait_for_load_state()
    gm.set_viewport_size({"width": 1280, "height": 1200})  # Scrolling would end a drag.
    card(gm, "Wenna").locator(".grip").drag_to(gm.locator("#rank-rear > h2"))
    expect(names_in(gm, "rear")).to_have_text(["Wenna"])
    expect(names_in(phone, "rear").last).to_have_text("Wenna")
    card(gm, "Aldric").locator(".grip").press("ArrowDown")
    expect(names_in(gm, "middle").first).to_have_text("Aldric the Bold")
    expect(card(gm, "Aldric").locator(".grip")).to_be_focused()
    dialog(phone, "Move Wenna in the marching order", "Move", to="Front, at the end")
    expect(names_in(gm, "front")).to_have_text(["Wenna"])


def explore(gm, phone):
    dialog(gm, "Light…", "Light", bearer="Wenna")
    dialog(gm, "Let several turns pass", "Pass", turns="3")
    press(gm, "+1 turn")
    expect(phone.locator("#gauge-light")).to_contain_text("Failing, with Wenna")
    for found in ("900 gp", "Sword +1, 4 ghouls 100 xp"):
        fill(gm, found=found, carrier="on Wenna")
        press(gm.locator("#add-loot"), "Add")
        expect(gm.get_by_label("Loot or foes")).to_have_value("")
    expect(phone.locator("#gauge-pace")).to_contain_text("Wenna is slowest")
    press(gm, "+1 day")
    expect(phone.locator("#recent")).to_contain_text("The drowned chapel ate")


def fight(gm, phone):
    press(card(phone, "Wenna"), re.compile("^Sword"))
    expect(gm.locator("#recent")).to_contain_text(re.compile("Wenna.*attack"))
    press(gm, "Aldric the Bold is down")
    expect(gm.locator("#rulings")).to_contain_text("first ally down")
    expect(card(phone, "Aldric")).to_contain_text("down")
    expect(phone.locator("main")).not_to_contain_text("Loyalty")
    press(gm, "Aldric the Bold is up again")
    expect(gm.locator("#rulings").filter(has_text="first ally down")).to_have_count(0)


def divide_the_spoils(gm, phone):
    press(gm, "Come home…")
    expect(gm.get_by_label("Coins found")).to_have_value("900 gp")
    gm.get_by_label("What becomes of it").first.select_option(label="Kept by Wenna")
    gm.get_by_label("Without making change").check()
    expect(gm.locator(".preview")).to_contain_text("without making change")
    expect(gm.locator(".preview")).to_contain_text("1,000 XP")
    press(gm.locator("main"), "Settle")
    expect(phone.locator("main")).to_contain_text("Sword +1 (no price, kept by Wenna)")
    expect(row(phone, "Aldric")).to_contain_text("gp")
    press(phone, "Retinue")
    expect(phone.locator("main")).to_contain_text("Sword +1")
