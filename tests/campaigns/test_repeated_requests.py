"""Once only."""

from retainers.models import Entry
from tests.game import GP


def owed_14_gp(game):
    wenna = game.retainer("Wenna", game.employer(), wage="2 gp", payday="none")
    game.advance(7)
    return wenna


def payments(game):
    return Entry.of(game.campaign).filter(kind="payment").count()


def test_a_payment_sent_twice_is_made_once_and_shows_the_first_result(ose):
    wenna = owed_14_gp(ose)
    pay = ose.page().button("Pay 14 gp", ose.page().row("Wenna"))
    pay.send()
    assert pay.post().status == 303
    assert "Aldric paid Wenna 14 gp" in ose.page().soup.select_one("#notice").text
    assert (payments(ose), ose.owed(wenna)) == (1, 0)


def test_a_payment_from_a_second_tab_is_refused(ose):
    wenna = owed_14_gp(ose)
    first, second = (ose.form("pay", ose.service(wenna)) for _ in range(2))
    first.send()
    assert "What is owed has changed" in ose.refused(second).error()
    assert (payments(ose), ose.owed(wenna)) == (1, 0)


def test_paying_everyone_is_refused_if_more_is_owed_than_was_seen(ose):
    wenna = owed_14_gp(ose)
    pay_all = ose.page().button("Pay all 14 gp")
    ose.advance(1)
    again = ose.refused(pay_all)
    assert "16 gp is owed to Wenna" in again
    again.form.send()
    assert ose.owed(wenna) == 0


def test_a_double_click_on_advance_moves_the_clock_once(ose):
    form = ose.form("advance")
    form.send(days=7)
    form.send()
    assert ose.today == 7


def test_a_key_on_another_request_is_a_conflict(ose):
    form = ose.form("advance")
    form.send(days=7)
    with ose.writing_nothing():
        assert form.post(days=8).status == 409


def test_a_refusal_does_not_spend_the_key(ose):
    form = ose.form("advance")
    ose.refused(form, days=0)
    form.send(days=2)
    assert ose.today == 2


def test_keys_are_each_members_own(play):
    for game in (play(), play()):
        game.form("advance").send(days=1, key="same")
        assert game.today == 1


def test_a_write_needs_a_key(ose):
    assert "no one-time key" in ose.refused(ose.form("advance"), key="")


def test_clicks_on_different_buttons_of_one_page_all_count(ose):
    aldric = ose.employer()
    hired = [ose.retainer(name, aldric, wage="1 gp") for name in ("Ann", "Bo")]
    ose.advance(1)
    page = ose.page()
    for retainer in hired:
        ose.press("Pay", beside=retainer, on=page)
        ose.press("Loyalty", beside=retainer, on=page)
    assert ose.purse(aldric) == -2 * GP


def test_an_edit_over_someone_elses_is_refused_and_keeps_what_was_typed(ose):
    wenna = ose.retainer("Wenna", ose.employer())
    mine = ose.form("edit_retainer", wenna)
    ose.send("edit_retainer", wenna, gear="Rope")
    typo = ose.refused(mine, notes="Afraid of geese", level="x").form
    again = ose.refused(typo, level=0)
    assert "has changed this since you opened it (Gear)" in again.error()
    again.form.send()
    assert (ose.now(wenna).notes, ose.gear(wenna)) == ("Afraid of geese", "Rope")


def test_a_double_click_starts_one_campaign_and_makes_one_invitation(ose):
    start = ose.open("/").button("Start the campaign").fill(name="Second")
    assert start.post().response.url == start.post().response.url
    assert start.post(name="Third").status == 409
    assert ose.user.memberships.count() == 2
    invite = ose.page("players").button("Make an invitation link")
    invite.send()
    invite.send()
    assert ose.campaign.members.count() == 2
