import re
from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import fill, press, row, scrolls_sideways, second_tab


def today(page):
    return page.locator(".top p small")


def hp_box(page, name):
    return row(page, name).get_by_role("textbox", name="’s HP")


def day_after(page, days):
    return f"day {int(re.search(r'[0-9]+', today(page).inner_text())[0]) + days} "


def test_a_double_click_counts_once_and_quick_clicks_on_other_buttons_all_count(sample):
    gm = sample()
    tomorrow = day_after(gm, 1)
    gm.get_by_role("button", name="+1 day").dblclick(delay=60)
    expect(today(gm)).to_contain_text(tomorrow)
    gm.evaluate("document.querySelectorAll('td.owed button').forEach(button => button.click())")
    expect(gm.locator("td.owed button")).to_have_count(0)
    expect(today(gm)).to_contain_text(tomorrow)


def test_a_refresh_leaves_typing_focus_and_an_open_dialog_alone(sample):
    gm = sample()
    other = second_tab(gm)
    hit_points = hp_box(gm, "Bishop")
    hit_points.fill("7")
    tomorrow = day_after(gm, 1)
    press(other, "+1 day")
    expect(today(gm)).to_contain_text(tomorrow)
    expect(hit_points).to_be_focused()
    expect(hit_points).to_have_value("7")
    press(gm, "Add retainer")
    expect(hp_box(other, "Bishop")).to_have_value("7")
    fill(gm.locator("dialog"), name="Half typ")
    tomorrow = day_after(gm, 1)
    press(other, "+1 day")
    expect(today(gm)).to_contain_text(tomorrow)
    expect(gm.locator("dialog [name=name]")).to_have_value("Half typ")


def test_a_reply_that_leaves_out_rows_which_have_since_changed_blanks_nothing(sample):
    gm = sample()
    other, rows = second_tab(gm), gm.locator("tr[id^=row-]")
    hit_points, everyone, held_back = (hp_box(gm, "Bishop"), rows.count(), [])
    gm.route("**/check/", lambda route: held_back.append(route), times=1)
    gm.locator("tr[id^=row-] [name=check]").first.click()
    hit_points.fill("2")
    gm.keyboard.press("Enter")
    expect(gm.locator("#notice")).to_contain_text("to 2")
    expect(hp_box(other, "Bishop")).to_have_value("2")
    press(other, re.compile("Undo: Bishop"))
    expect(hp_box(other, "Bishop")).to_have_value("9")
    held_back[0].continue_()
    expect(gm.locator("#notice")).to_contain_text("check")
    expect(hit_points).to_have_value("9")
    expect(rows).to_have_count(everyone)


def test_a_refresh_spares_two_half_typed_boxes_of_one_retinue(sample):
    gm = sample()
    other, rows, everyone = (
        second_tab(gm),
        gm.locator("tr[id^=row-]"),
        gm.locator("tr[id^=row-]").count(),
    )
    gm.route("**/hp/", lambda route: route.abort())
    for box in gm.locator("[name=hp]").all()[:2]:
        box.fill("1")
    expect(gm.get_by_role("alert")).to_contain_text("did not answer")
    tomorrow = day_after(gm, 1)
    press(other, "+1 day")
    expect(today(gm)).to_contain_text(tomorrow)
    expect(rows).to_have_count(everyone)
    expect(gm.locator("[name=hp]").nth(1)).to_have_value("1")


def test_cancelled_typing_shows_what_the_value_has_since_become(sample):
    gm = sample()
    other, hit_points = second_tab(gm), hp_box(gm, "Bishop")
    hit_points.fill("3")
    hp_box(other, "Bishop").fill("1")
    other.keyboard.press("Enter")
    expect(row(gm, "Bishop")).to_contain_text("wounded")
    hit_points.press("Escape")
    expect(hit_points).to_have_value("1")


def test_each_hit_that_is_typed_counts_once_however_slow_the_replies(sample):
    gm = sample()
    hit_points, held_back = hp_box(gm, "Bishop"), []

    def hit(times):
        for _ in range(times):
            gm.keyboard.type("-1\n")

    hit_points.click()
    hit(1)
    expect(hit_points).to_have_value("8")
    hit(1)
    expect(hit_points).to_have_value("7")
    hit_points.click()
    gm.route("**/hp/", lambda route: held_back.append(route))
    hit(3)
    gm.unroute("**/hp/")
    expect(hit_points).to_have_value("4")
    expect(gm.locator("dialog")).to_be_hidden()


def test_a_second_refused_box_does_not_hide_the_first(sample):
    gm = sample()
    held_back = []
    gm.route("**/hp/", lambda route: held_back.append(route))
    for name in ("Bishop", "Tam"):
        with gm.expect_request("**/hp/"):
            hp_box(gm, name).fill(f"{name} is hurt")
            gm.keyboard.press("Enter")
    held_back[0].continue_()
    expect(gm.locator("dialog [name=hp]")).to_have_value("Bishop is hurt")
    gm.unroute("**/hp/")
    expect(gm.locator("#notice")).to_contain_text("Also not saved: “Tam is hurt”")
    expect(gm.locator("dialog [name=hp]")).to_have_value("Bishop is hurt")


def test_new_rulings_do_not_push_a_button_from_under_the_thumb(sample):
    gm = sample(size=(PHONE[0], 1200))
    button = gm.get_by_role("button", name="Pay all")
    box, rulings = hp_box(gm, "Tam"), gm.locator("#rulings form")
    place, asked = button.bounding_box()["y"], rulings.count()
    box.evaluate("box => box.focus({preventScroll: true})")
    box.evaluate("box => { box.value = 0; box.dispatchEvent(new Event('input', {bubbles: true})) }")
    box.dispatch_event("change")
    expect(rulings).to_have_count(asked + 2)  # Tam's fate, and a check for the expedition.
    assert abs(button.bounding_box()["y"] - place) < 2


def test_hit_points_that_change_nothing_show_the_number_again(sample):
    hit_points = hp_box(gm := sample(), "Bishop")
    hit_points.fill("+0")
    gm.keyboard.press("Enter")
    expect(hit_points).to_have_value("9")


def test_bad_hit_points_get_a_message_and_keep_what_was_typed(sample):
    gm = sample()
    hp_box(gm, "Bishop").fill("lots")
    gm.keyboard.press("Enter")
    expect(gm.locator("dialog .error")).to_contain_text("Type a whole number")
    expect(gm.locator("dialog [name=hp]")).to_have_value("lots")
    fill(gm.locator("dialog"), hp="-2")
    gm.keyboard.press("Enter")
    expect(hp_box(gm, "Bishop")).to_have_value("7")


def test_a_lost_reply_is_reported_and_the_retry_does_not_count_twice(sample):
    gm = sample()
    tomorrow = day_after(gm, 1)

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    gm.route("**/advance/", lose_the_reply, times=1)
    press(gm, "+1 day")
    expect(gm.get_by_role("alert")).to_contain_text("did not answer")
    press(gm, "+1 day")
    expect(gm.locator("#notice")).to_contain_text("1 day passed")
    expect(today(gm)).to_contain_text(tomorrow)


def test_a_busy_campaign_is_reported_and_what_was_typed_is_sent_again_with_its_key(sample):
    gm, keys = sample(), []

    def refuse(route):
        keys.append(parse_qs(route.request.post_data)["key"])
        headers = {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"} if len(keys) == 1 else {}
        route.fulfill(status=503, headers=headers, body='<p class="refusal" role="alert">Busy</p>')

    gm.route("**/hp/", refuse, times=2)
    hit_points = hp_box(gm, "Bishop")
    hit_points.fill("2")
    for notice in ("Busy", "did not answer"):  # The second 503 is a proxy's.
        gm.keyboard.press("Enter")
        expect(gm.get_by_role("alert")).to_contain_text(notice)
        expect(hit_points).to_have_value("2")
    gm.keyboard.press("Enter")
    expect(gm.locator("#notice")).to_contain_text("Bishop")
    assert keys[0] == keys[1]


def test_a_lost_connection_is_shown_and_clears_by_itself(sample):
    player = sample(who="player", size=PHONE)
    player.context.set_offline(True)
    expect(player.locator("#offline")).to_be_visible()
    player.context.set_offline(False)
    expect(player.locator("#offline")).to_be_hidden()


def test_no_page_of_the_gms_scrolls_sideways_on_a_phone(sample):
    gm = sample("ose", size=PHONE)
    for address in gm.locator(".top nav a, .roster th > a").evaluate_all(
        "links => links.map(a => a.href)"
    ):
        gm.goto(address)
        assert not scrolls_sideways(gm), address


def test_a_read_only_link_opens_with_no_account_and_its_token_in_no_request(sample, open_tab):
    gm = sample()
    press(gm, "Players")
    press(gm, "Make a read-only link for Aldric the Bold")
    link = gm.get_by_label("Read-only link", exact=True).input_value()
    watcher, sent = open_tab("about:blank", PHONE), []
    watcher.on(
        "request", lambda request: sent.append(request.url + request.headers.get("referer", ""))
    )
    watcher.goto(link)
    expect(watcher.locator("h1")).to_have_text("Aldric the Bold’s retinue")
    before = watcher.locator(".top small").inner_text()
    press(gm, "+1 day")
    expect(watcher.locator(".top small")).not_to_have_text(before)
    assert link.partition("#")[2] not in "".join([*sent, watcher.url])
    press(gm, "Revoke")
    expect(watcher.locator("h1")).to_have_text("This link is closed")
