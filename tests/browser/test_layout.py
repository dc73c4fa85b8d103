"""Tables that must fit their place."""

from tests.browser.conftest import PHONE
from tests.browser.steps import press, row

SMALL_LAPTOP = (1280, 800)


def hidden_widths(page):
    tables = page.locator("main .scrolls")
    tables.first.wait_for()
    return set(tables.evaluate_all("all => all.map((each) => each.scrollWidth - each.clientWidth)"))


def test_a_small_laptop_shows_a_rows_buttons_on_one_line_and_every_column_of_a_settlement(sample):
    gm = sample("ose", size=SMALL_LAPTOP)
    boxes = [each.bounding_box() for each in row(gm, "Tam Reed").locator("button, .button").all()]
    assert len(boxes) == 5
    assert max(each["y"] for each in boxes) - min(each["y"] for each in boxes) < 2
    assert hidden_widths(gm) == {0}
    press(gm, "End expedition")
    gm.locator(".settling").wait_for()
    assert hidden_widths(gm) == {0}


def test_a_phone_shows_the_whole_of_each_ledger_row(sample):
    gm = sample("ose", size=PHONE)
    gm.goto(f"{gm.url}ledger/")
    assert hidden_widths(gm) == {0}
