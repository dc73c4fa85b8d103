"""The roster in a browser, as it takes replies that hold only what has changed."""

import pytest
from playwright.sync_api import expect

from retainers.display.roster import LONG
from tests.browser.steps import fill, press, row, scrolls_sideways, second_tab

MARKUP = """() => {
    const page = document.getElementById("page").cloneNode(true);
    page.querySelector("#bulk-bar output").remove();
    for (const each of page.querySelectorAll("[class='']")) each.removeAttribute("class");
    return [...page.querySelectorAll("*")].map((each) => [
        each.tagName,
        [...each.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
        each.children.length ? "" : each.textContent.trim(),
    ]);
}"""


def replies_to(page):
    """A list that grows by whether each reply with a page in it held only the changes."""
    partial = []
    page.expose_function("replied", lambda is_partial: partial.append(is_partial))
    page.evaluate(
        """document.addEventListener("htmx:beforeSwap", ({ detail: { serverResponse: html } }) => {
            if (html.includes('id="page"')) replied(html.includes("data-changes-only"));
        })"""
    )
    return partial


def hit_points(page, name):
    return row(page, name).get_by_role("textbox", name="’s HP")


def hit(page, name, typed):
    hit_points(page, name).fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text(name)


def test_two_devices_that_both_act_end_with_the_page_that_a_third_would_open(sample):
    laptop = sample("ose")
    tablet = second_tab(laptop)
    partial = replies_to(laptop), replies_to(tablet)
    hit(laptop, "Bishop", "-2")
    press(row(tablet, "Tam Reed"), "Pay 2 gp")
    expect(tablet.locator("#notice")).to_contain_text("paid Tam Reed")
    row(laptop, "Tam Reed").locator("[name=check]").click()
    for device in (laptop, tablet):
        expect(device.locator("#recent")).to_contain_text("Tam Reed’s loyalty check")
        expect(hit_points(device, "Bishop")).to_have_value("7")
    fresh = second_tab(laptop).evaluate(MARKUP)
    assert laptop.evaluate(MARKUP) == tablet.evaluate(MARKUP) == fresh
    assert [set(each) for each in partial] == [{True}, {True}]


def test_focus_typing_ticks_scroll_and_an_open_menu_outlast_a_change_to_their_row(sample):
    gm = sample("ose", size=(1280, 500))
    other, partial = second_tab(gm), replies_to(gm)
    gm.get_by_label("Tick Tam Reed").check()
    hit_points(gm, "Tam Reed").fill("1")
    place = hit_points(gm, "Tam Reed").bounding_box()["y"]
    assert gm.evaluate("scrollY") > 0

    press(row(other, "Tam Reed"), "Pay 2 gp")
    expect(row(gm, "Tam Reed").locator(".owed")).to_have_text("—")
    expect(hit_points(gm, "Tam Reed")).to_be_focused()
    expect(hit_points(gm, "Tam Reed")).to_have_value("1")
    expect(gm.get_by_label("Tick Tam Reed")).to_be_checked()
    expect(gm.locator("#bulk-bar")).to_contain_text("1 ticked")
    assert hit_points(gm, "Tam Reed").bounding_box()["y"] == pytest.approx(place, abs=2)

    gm.keyboard.press("Escape")
    press(gm, "More for Bishop")
    expect(menu := gm.get_by_role("dialog", name="Bishop")).to_be_visible()
    hit(other, "Bishop", "4")
    expect(gm.locator("#recent")).to_contain_text("to 4")
    expect(menu).to_be_visible()
    gm.keyboard.press("Escape")
    expect(gm.get_by_label("More for Bishop")).to_be_focused()
    assert set(partial) == {True}


def test_a_hit_that_was_typed_before_another_devices_is_not_saved_over_it(sample):
    gm = sample()
    other = second_tab(gm)
    hit_points(gm, "Bishop").fill("3")
    hit(other, "Bishop", "1")
    expect(row(gm, "Bishop")).to_contain_text("wounded")
    gm.keyboard.press("Enter")
    expect(gm.locator("dialog")).to_contain_text("Now at 1")
    expect(gm.locator("dialog [name=hp]")).to_have_value("3")


def test_changes_that_arrive_after_a_search_are_not_laid_over_its_result(sample):
    gm, held_back = sample(), []
    gm.route("**/hp/", lambda route: held_back.append(route))
    hit_points(gm, "Bishop").fill("1")
    gm.keyboard.press("Enter")
    with gm.expect_response("**/?show=hurt"):
        fill(gm, show="The hurt")
    expect(row(gm, "Bishop")).to_have_count(0)
    held_back[0].continue_()
    expect(hit_points(gm, "Bishop")).to_have_value("1")


def test_a_long_roster_lines_up_and_takes_a_hit_far_down(sample):
    gm = sample("ose", size=(1280, 800), retainers=LONG + 1)
    hit(gm, "Bishop", "-2")
    expect(hit_points(gm, "Bishop")).to_have_value("7")
    expect(hit_points(gm, "Bishop")).to_be_in_viewport()
    for column in (".hp", ".owed", ".checks"):
        cells = gm.locator(f".long thead {column}"), row(gm, "Bishop").locator(column)
        assert len({round(cell.bounding_box()["x"]) for cell in cells}) == 1
    assert not scrolls_sideways(gm)
