import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import scrolls_sideways


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_rows_are_added_moved_and_removed_before_saving(sample, size):
    gm = sample("plain", size=size, retainers=2)
    gm.goto(f"{gm.url}rules/#coins")
    gm.wait_for_url("**/rules/?section=coins")
    gm.goto(gm.url.replace("coins", "add"))
    gm.get_by_role("link", name="Attributes and other fields").click()
    gm.wait_for_load_state()
    for name in ("Grit", "Luck", "Wits"):
        gm.get_by_role("button", name="Add a row").press("Enter")
        gm.keyboard.type(name)
    gm.get_by_role("button", name="Remove this row").nth(1).click()
    gm.get_by_role("button", name="Move this row up").last.click()
    expect(gm.locator(".preview")).to_contain_text("added Wits")
    assert not scrolls_sideways(gm)
    gm.get_by_role("button", name="Save").click()
    expect(gm.locator("#section-fields tbody th")).to_have_text(["Wits", "Grit"])
