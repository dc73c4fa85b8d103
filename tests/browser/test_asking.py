"""Three phones and a GM play through joining, asking and answering."""

from playwright.sync_api import expect

from tests.browser.steps import dialog, scrolls_sideways
from tests.browser.test_joining import ask_to_join


def ask(phone, opener, within=None, **typed):
    dialog(phone, opener, "Ask the GM", within, **typed)


def ruling(gm, words):
    return gm.locator("#rulings form", has_text=words)


def test_three_phones_join_and_ask_and_the_gm_answers(sample, open_tab, tmp_path):
    gm = sample("ose", size=(1280, 900))
    gm.get_by_role("link", name="Players", exact=True).click()
    gm.get_by_role("button", name="Make the table’s link").click()
    link = gm.get_by_label("The table’s link").input_value()
    gm.get_by_role("link", name="Roster").click()
    phones = di, ed, flo = [ask_to_join(open_tab, link, n, f"{n}wyn") for n in ("Di", "Ed", "Flo")]
    gm.get_by_role("button", name="Approve all 3").click()
    for phone in phones:
        phone.get_by_role("navigation").get_by_role("link", name="Hiring").click()

    ask(di, "Make an offer…", di.locator("section", has_text="· hireling"), wage="3")
    ask(ed, "Ask for a search…", words="<b>A guide</b>")
    ask(flo, "Sign up for the next expedition…")
    expect(di.get_by_text("waiting for the GM")).to_be_visible()
    expect(ruling(gm, "Edwyn asks for a search")).to_contain_text("<b>A guide</b>")
    expect(ruling(gm, "Flowyn signs up")).to_be_visible()
    gm.screenshot(path=tmp_path / "gm.png")
    di.screenshot(path=tmp_path / "hiring.png")

    ed.get_by_role("button", name="Withdraw").click()
    expect(ruling(gm, "Edwyn")).to_have_count(0)
    ruling(gm, "Flowyn").get_by_role("button", name="Yes").click()
    expect(flo.get_by_text("Signed up.")).to_be_visible()
    ruling(gm, "Diwyn").get_by_role("link", name="More…").click()
    expect(gm.get_by_role("dialog").get_by_label("Wage")).to_have_value("3 gp")
    gm.get_by_role("dialog").get_by_role("button", name="Hire without a roll").click()
    expect(di.get_by_text("Hired, for 3 gp")).to_be_visible()

    di.get_by_role("navigation").get_by_role("link", name="Retinue").click()
    ask(di, "Ask them to…", words="cross the bridge first")
    expect(di.get_by_text("waiting for the GM")).to_be_visible()
    di.screenshot(path=tmp_path / "retinue.png")
    ruling(gm, "cross the bridge").get_by_role("button", name="%").click()
    answer = di.locator(".request", has_text="cross the bridge")
    expect(answer).to_contain_text("They ")
    expect(answer).not_to_contain_text("%")
    assert not any(map(scrolls_sideways, phones))
