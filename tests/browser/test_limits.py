import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import dialog, press, scrolls_sideways


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_the_gm_overrules_a_limit_that_an_undo_meets(sample, size):
    gm = sample("blitz", size=size)
    roster = gm.url
    gm.locator("a[href$='/company/']").first.click()
    hob, notice = gm.locator(".soldier", has_text="Hob"), gm.locator("#notice")
    dialog(gm, "Is hit…", "Take the hits", hob, hits="2")
    dialog(gm, "Edit the Character…", "Save", level="4")
    expect(gm.locator("main")).to_contain_text("3 of 3")

    gm.goto(f"{roster}journal/")
    gm.get_by_role("button", name="Undo: Hob was dealt").click()
    expect(notice).to_contain_text("no free slot: 3 of 3")
    assert not scrolls_sideways(gm)
    press(notice, "Overrule")
    expect(notice).to_contain_text("Undone: Hob was dealt 2 hits")
    expect(gm.locator("main")).to_contain_text("Overruled by the GM")
