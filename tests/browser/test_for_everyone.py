"""Every page by keyboard, screen reader and thumb."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.faults import faults_of
from tests.browser.steps import row

ID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
ANOTHER_PAGE = "as=|section=all"
"""In a query, these make a different kind of page."""
OWN_PAGES = "a[href]:not([href^=http], [href$=json], [href$=txt], [data-download], .skip)"


def tour(page, only=""):
    """Follow links to one page of each kind, for what is wrong with any, and the routes reached."""
    waiting, kinds, faults, routes = [page.url], set(), {}, set()
    while waiting:
        parts = urlsplit(address := waiting.pop())
        kind = ID.sub("", parts.path) + "".join(re.findall(ANOTHER_PAGE, parts.query))
        if kind not in kinds and re.search(only, kind):
            kinds.add(kind)
            routes.add(resolve(parts.path).url_name)
            page.goto(address)
            faults[kind] = faults_of(page)
            links = page.locator(OWN_PAGES)
            waiting += links.evaluate_all("links => links.map((each) => each.href)")
    return {kind: found for kind, found in faults.items() if found}, routes


def test_every_page_of_a_gm_on_a_phone(sample):
    faults, routes = tour(sample("ose", size=PHONE))
    far_in = {"home", "rules", "edit_rules", "equip", "expedition", "life", "memorial", "webhooks"}
    assert (faults, far_in - routes, len(routes) > 60) == ({}, set(), True)


def test_every_page_of_a_player_on_a_phone(sample):
    faults, routes = tour(sample("ose", "player", PHONE), "^/c/")
    tabs = {"roster", "my_pay", "my_hiring", "journal", "party", "rules", "expedition"}
    assert (faults, tabs - routes) == ({}, set())


@pytest.mark.parametrize(
    ("system", "who", "size", "only"),
    [
        ("ix", "gm", LAPTOP, r"^/c//(retainers//(check/)?|hiring/|journal/|prep/|ledger/)?$"),
        ("blitz", "player", PHONE, r"^/c//(journal/|party/|employers//company/)?$"),
    ],
)
def test_the_main_pages_in_the_dark(sample, system, who, size, only):
    page = sample(system, who, size)
    page.emulate_media(color_scheme="dark")
    faults, routes = tour(page, only)
    assert (faults, len(routes) > 3) == ({}, True)


def test_an_evening_by_keyboard_alone(sample):
    page = sample("ose")
    keys, notice = page.keyboard, page.get_by_role("status").filter(has=page.locator(".toast"))
    keys.press("?")
    expect(page.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    assert faults_of(page) == []
    keys.press("Escape")

    keys.press("/")
    keys.type("tam reed")
    keys.press("Enter")
    expect(page.get_by_role("link", name="Tam Reed", exact=True)).to_be_focused()
    assert page.url.endswith("?q=tam+reed")
    keys.press("Shift+P")
    expect(notice).to_contain_text("paid Tam Reed")
    keys.press("Shift+U")
    expect(notice).to_contain_text("Undone: The party paid Tam Reed")
    keys.press("Shift+C")
    expect(notice).to_contain_text("Tam Reed’s loyalty check")

    slow = []
    page.route("**/jump/", lambda route: slow.append(route), times=1)
    keys.press("g")
    keys.type("B")
    keys.press("Shift+D")
    page.wait_for_timeout(100)
    slow[0].continue_()
    expect(page.get_by_label("A name")).to_have_value("BD")
    expect(page.locator(".top")).to_contain_text("day 47")
    page.get_by_label("A name").fill("bish")
    keys.press("Enter")
    expect(page.get_by_role("heading", name="Bishop")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Search the roster")).to_have_value("tam reed")
    expect(page.locator("tr[id^=row-]")).to_have_count(1)


def test_ticks_outlast_a_change_at_the_table(sample):
    page = sample("ose")
    for name in ("Tam Reed", "Bishop"):
        page.get_by_label(f"Tick {name}").check()
    page.get_by_role("button", name="+1 day").click()
    expect(page.locator("#notice")).to_contain_text("1 day passed")
    page.get_by_label("Search the roster").fill("bishop")
    expect(page.locator("#bulk-bar")).to_contain_text("2 ticked, 1 not shown")
    assert faults_of(page) == []
    page.get_by_role("button", name="Dismiss…").click()
    page.get_by_role("dialog").get_by_role("button", name="Dismiss").click()
    expect(page.locator("#notice")).to_contain_text("Tam Reed and Bishop were dismissed")
    page.get_by_label("Search the roster").fill("")
    expect(page.locator("#bulk-bar")).to_be_hidden()
    expect(row(page, "Tam Reed")).to_contain_text("was dismissed")


def test_a_players_news_is_a_count_and_a_phone_can_install_it(sample):
    page = sample("ose", "player", PHONE)
    page.locator(".unread").click()
    page.get_by_role("dialog").get_by_role("button", name="Got it").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    problems = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in problems["installabilityErrors"]} <= {"in-incognito"}
    page.get_by_role("link", name="Pay").click()
    expect(page.get_by_text("A day costs")).to_be_visible()
    page.get_by_role("link", name="Retinue").click()
    expect(page.locator(".person").first).to_be_in_viewport()
    expect(page.locator(".unread")).to_be_hidden()


def test_an_expedition_under_way_on_a_phone(sample):
    """It has the same kind of address as a recap, so a tour sees only one of the two."""
    page = sample("ose", size=PHONE)
    page.goto(page.locator("#out a").first.evaluate("link => link.href"))
    expect(page.locator("#gauge-light")).to_contain_text("Failing")
    faults, routes = tour(page, re.escape(ID.sub("", urlsplit(page.url).path)))
    assert (faults, len(routes) > 5) == ({}, True)
