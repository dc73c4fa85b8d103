"""Open pages follow the table, whatever happens to their connections."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import press, second_tab

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def demo(site):
    return site.demo("--system", "ose", "--retainers", "12")


@pytest.fixture
def table(site, demo, open_tab):
    def open_(who, **size):
        page = open_tab(demo[who], **size)
        press(page, "Sign in")
        page.goto(demo["roster"])
        return page

    return open_("gm"), open_("player", size=PHONE)


def revision(page):
    return page.locator("#page").get_attribute("data-revision")


def held_requests(page):
    """A set that follows the page's requests, and holds those that are waiting for news."""
    held = set()
    page.on("request", lambda each: "/live?after=" in each.url and held.add(each))
    page.on("requestfinished", held.discard)
    page.on("requestfailed", held.discard)
    return held


def pass_a_day(gm, *others):
    before = [(page, revision(page)) for page in (gm, *others)]
    press(gm, "+1 day")
    for page, shown in before:
        expect(page.locator("#page")).not_to_have_attribute("data-revision", shown)


def test_the_table_is_followed(table):
    gm, player = table
    the_open_sheet_stays_open_and_still(gm, player)
    a_hidden_tab_holds_nothing_and_catches_up(gm, player)
    a_sleeper_drops_its_dead_request(gm, player)
    an_impatient_proxy_shows_no_banner(gm, player)
    eight_windows_can_write_and_all_follow(gm)
    deleting_sends_the_gm_home_and_cuts_the_player_off(gm, player)


def the_open_sheet_stays_open_and_still(gm, player):
    sheet = player.locator("details").nth(1)
    sheet.locator("summary").click()
    opened = player.locator("details[open]")
    which = opened.get_attribute("id")
    for _ in range(2):
        unread, top = player.locator(".unread").text_content(), opened.bounding_box()["y"]
        pass_a_day(gm, player)
        expect(player.locator(".unread")).not_to_have_text(unread)
        assert opened.get_attribute("id") == which
        assert opened.bounding_box()["y"] == pytest.approx(top, abs=1)
        player.evaluate("scrollTo(0, 0)")


def a_hidden_tab_holds_nothing_and_catches_up(gm, player):
    held = held_requests(player)
    pass_a_day(gm, player)
    player.wait_for_timeout(300)
    assert len(held) == 1
    player.evaluate(HIDE, True)
    player.wait_for_timeout(300)
    shown = revision(player)
    pass_a_day(gm)
    assert (held, revision(player)) == (set(), shown)
    player.evaluate(HIDE, False)
    expect(player.locator("#page")).not_to_have_attribute("data-revision", shown)


def a_sleeper_drops_its_dead_request(gm, player):
    unanswered = []
    player.route("**/live?after=*", lambda route: unanswered.append(route), times=1)
    pass_a_day(gm, player)
    player.wait_for_timeout(300)
    assert len(unanswered) == 1
    player.evaluate("() => { const now = Date.now; Date.now = () => now() + 3600_000; }")
    pass_a_day(gm, player)


def an_impatient_proxy_shows_no_banner(gm, player):
    player.route(
        lambda url: "/live?after=" in url and not url.endswith("=-1"),
        lambda route: route.fulfill(status=504),
    )
    for _ in range(2):
        pass_a_day(gm, player)
        assert player.locator("#offline").is_hidden()


def eight_windows_can_write_and_all_follow(gm):
    windows = [second_tab(gm) for _ in range(7)]
    assert not any(window.evaluate("document.hidden") for window in windows)
    gm.wait_for_timeout(500)
    with gm.expect_response(lambda reply: reply.request.method == "POST", timeout=5000):
        pass_a_day(gm, *windows)
    for window in windows:
        window.close()


def deleting_sends_the_gm_home_and_cuts_the_player_off(gm, player):
    gm.goto(f"{gm.url}settings/")
    gm.on("dialog", lambda question: question.accept())
    press(gm, "Delete the campaign")
    expect(player.get_by_role("heading", name="Nothing here")).to_be_visible()
    expect(gm).to_have_url(urljoin(gm.url, "/"))
