import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import press, row
from tests.large_files import padded

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_spreadsheet_comes_in_and_the_campaign_goes_out_and_in_again(sample, tmp_path):
    page = sample("ose")
    press(page, "In and out")
    press(page, "Import…")
    page.locator("[type=file]").set_input_files(SAMPLES / "roster-european.csv")
    expect(page.get_by_text("Is Aldric the Bold meant?")).to_be_visible()
    page.get_by_label("“Aldric” is").select_option(label="Aldric the Bold")
    expect(row(page, "Björn")).to_contain_text("Aldric the Bold")
    press(page, "Import")
    expect(page.locator("#notice")).to_contain_text("Imported 3 retainers and 1 employer")

    press(page, "In and out")
    with page.expect_download() as started:
        press(page, "Download JSON")
    assert started.value.suggested_filename == "the-barrows-of-hallowmere-campaign.json"
    started.value.save_as(file := tmp_path / "campaign.json")
    assert json.loads(file.read_bytes())["format"] == "retinue-campaign"
    press(page, "Campaigns")
    page.get_by_label("An exported campaign").set_input_files(file)
    press(page, "Import it")
    expect(row(page, "Zoë Marsh")).to_contain_text("30 gp/month")


def test_a_large_campaign_shows_its_progress_on_the_way_in_and_out(sample, tmp_path):
    page = sample("ose")
    small = page.request.get(page.url + "export/campaign.json").body()
    (file := tmp_path / "large.json").write_bytes(padded(small, 3_000_000))
    press(page, "Campaigns")
    page.get_by_label("An exported campaign").set_input_files(file)
    press(page, "Import it")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_url("**/c/*/", timeout=120_000)

    press(page, "In and out")
    with page.expect_download(timeout=120_000) as started:
        press(page, "Download JSON")
        expect(page.get_by_role("progressbar")).to_be_visible()
    assert json.loads(started.value.path().read_bytes()) == json.loads(file.read_bytes())
    press(page, "Back to the campaign")
    expect(page.get_by_role("link", name="Ledger CSV")).to_be_visible()


def test_the_party_sheet_prints_on_one_page_and_a_token_is_shown_once(sample):
    page = sample("ose")
    press(page, "In and out")
    press(page, "Party sheet")
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
    press(page, "Back")
    press(page, "Your tokens")
    press(page, "Make a token")
    expect(page.get_by_label("The token")).to_have_value(re.compile("^retinue_"))
    press(page, "Close")
    expect(page.get_by_role("button", name="Revoke")).to_be_visible()
    assert "retinue_" not in page.content()
