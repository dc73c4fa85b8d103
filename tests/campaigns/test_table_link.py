"""One link seats the whole table, and shows a stranger nothing until the GM approves."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.accounts import closing
from campaigns.models import JoinRequest, User
from retainers.models import Employer, Seat
from rules import limits
from tests.campaigns.test_secrecy import live
from tests.game import new_user
from tests.visitor import Form, Visitor, words

PASSWORD = dict.fromkeys(("password1", "password2"), "a long road north")


def sign_up(link, name):
    visitor = Visitor(None)
    form = Form(visitor, visitor.open(link).tree.find(".//main/form"), link)
    return visitor, form.post(username=name, **PASSWORD)


def send(visitor, link, **typed):
    return Form(visitor, visitor.open("/").tree.find(".//form"), link).post(**typed)


def plays(visitor):
    return sorted(seat.employer.name for seat in Seat.objects.filter(member__user=visitor.user))


def asking(game):
    return " ".join(words(each) for each in game.page().soup.select("#joining .item"))


def test_nine_players_take_the_gm_two_buttons(ose):
    ose.employer("Aldric the Bold")
    names = ["ALDRIC", *(f"Hero {letter}" for letter in "ABCDEFGH")]
    players = [ose.applicant(name, cha=13) for name in names]
    assert "Claims Aldric the Bold" in asking(ose)
    assert "Makes Hero A" in asking(ose)
    button = ose.page().button("Approve all 9")
    button.send()
    button.send()
    assert [plays(each) for each in players] == [["Aldric the Bold"], *([n] for n in names[1:])]
    sheets = [each.sheet["cha"] for each in Employer.of(ose.campaign).characters()]
    assert (sheets[0] != 13, sheets[1:]) == (True, [13] * 8)
    assert players[3].open(players[3].address).response.url == ose.url("roster")
    assert "Hero C’s retinue" in players[3].page()
    assert not asking(ose)


@pytest.mark.parametrize(("signup", "at_first"), [("invite", 422), ("open", 302)])
def test_the_link_makes_an_account_which_a_closed_site_trusts_once_seated(
    ose, settings, signup, at_first
):
    settings.SIGNUP, link = signup, ose.table_link()
    sam, reply = sign_up(link, "sam")
    assert link.endswith(reply.response.url)
    assert not asking(ose)

    def start():
        return sam.open("/").button("Start the").post(name="Mine", system_key="plain").status

    assert start() == at_first
    send(sam, link, name="")
    assert "You are waiting to join Hallowmere" in sam.open("/")
    ose.press("Approve")
    assert start() == 302


def test_two_who_name_one_character_wait_for_the_gm_to_choose(ose):
    ose.employer()
    first, second = ose.applicant("Aldric"), ose.applicant("aldric")
    others = [ose.applicant(name) for name in ("Brenna", "Cade")]
    ose.press("Approve the 2 with no clash")
    assert [plays(each) for each in others] == [["Brenna"], ["Cade"]]
    assert asking(ose).count("named by someone else too") == 2
    both = " ".join(str(each.ticket) for each in JoinRequest.objects.waiting())
    assert "named one character" in ose.post("approve_joining", requests=both)
    page = ose.page()
    page.button("Approve", page.soup.select("#joining .item")[1]).send()
    assert "has a player, who keeps them" in asking(ose)
    ose.press("Approve")
    assert (plays(first), plays(second)) == ([], ["Aldric"])


def test_the_gm_approves_only_what_they_saw(ose):
    player, link = ose.applicant("Brenna"), ose.table_link()
    stale = ose.page().button("Approve")
    send(player, link, name="Cade")
    with ose.writing_nothing():
        assert "changed or withdrawn" in stale.post()
    send(player, link, withdraw="1")
    assert not asking(ose)
    send(player, link, name="Brena")
    ose.press("Seat with no character", on=ose.page("players"))
    assert "You are at the table" in player.page()
    assert not Employer.of(ose.campaign).characters().exists()


def test_one_who_is_turned_away_cannot_ask_again_but_can_still_be_let_in(ose):
    player = ose.applicant("Brenna")
    ose.press("Turn away")
    assert player.open(player.address).status == 404
    send(player, ose.table_link(), name="Cade")
    assert not asking(ose)
    ose.press("Approve", on=ose.page("players"))
    assert plays(player) == ["Brenna"]


@pytest.mark.parametrize("button", ["Revoke the link", "Replace the link"])
def test_a_revoked_link_drops_those_who_wait_and_keeps_those_who_were_seated(ose, button):
    link, seated = ose.table_link(), ose.applicant("Aldric")
    ose.press("Approve")
    waiting = ose.applicant("Brenna")
    ose.press(button, on=ose.page("players"))
    assert (waiting.open(link).status, waiting.open(waiting.address).status) == (404, 404)
    assert not asking(ose)
    assert seated.open(seated.address).response.url == ose.url("roster")


def test_the_link_is_no_invitation_for_one_and_an_invitation_is_no_table_link(ose):
    stranger, link = Visitor(new_user()), ose.table_link()
    assert send(stranger, link.replace("/table/", "/join/")).status == 404
    ose.post("invite")
    personal = ose.page("players").soup.select_one("[aria-label='Invitation link']")["value"]
    assert stranger.open(personal.replace("/join/", "/table/")).status == 404
    assert not stranger.user.memberships.exists()


def test_an_invitation_answers_a_request(ose):
    player = ose.applicant("Brenna")
    ose.post("invite")
    send(player, ose.page("players").soup.select_one("[aria-label='Invitation link']")["value"])
    assert not asking(ose)


@pytest.mark.parametrize("end", ["expired", "archived", "deleted"])
def test_a_link_takes_nobody_new_once_it_or_its_campaign_has_ended(ose, end):
    link, player = ose.table_link(), ose.applicant("Brenna")
    if end == "expired":
        ose.campaign.members.filter(role="table").update(created=timezone.now() - timedelta(15))
    else:
        ose.press("Archive" if end == "archived" else "Delete", on=ose.page("settings"))
    assert Visitor(None).open(link).status == Visitor(new_user()).open(link).status == 404
    assert player.open(player.address).status == (404 if end == "deleted" else 200)
    if end == "archived":
        assert "is archived" in ose.page("players").button("Approve").post()
        assert not player.user.memberships.exists()


def test_a_link_has_room_for_so_many_people_and_each_for_so_many_tries(ose, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE_BY_A_LINK", 2)
    link, player = ose.table_link(), ose.applicant("Hero 0")
    sign_up(link, "sam")
    assert "which is its limit" in sign_up(link, "bo")[1]
    assert not User.objects.named("bo")
    assert "which is its limit" in send(Visitor(new_user()), link, name="Cade")
    replies = [send(player, link, name=f"Hero {n}").status for n in range(1, 11)]
    assert replies == [302] * 4 + [422] * 5 + [429]


def test_a_request_moves_the_gms_pages_alone_and_goes_with_its_account(ose):
    seated, _ = ose.player(), ose.table_link()
    before = live(seated).content, int(live(ose).content)
    player = ose.applicant("<b>Brenna</b>")
    assert (live(seated).content, int(live(ose).content) - 1) == before
    assert "Makes <b>Brenna</b>" in asking(ose)
    assert "Brenna" not in ose.download("export_campaign")
    closing.delete_account(player.user)
    assert not asking(ose)


def test_a_program_can_seat_the_table_and_a_players_can_read_the_news(ose):
    aldric, bot = ose.employer(), ose.bot()
    assert bot.post("/table-link")["url"] == ose.table_link()
    player, stranger = ose.applicant("aldric"), ose.applicant("Brenna")
    assert stranger.post("make_token").status == 404
    first, second = bot.get("/join-requests")["items"]
    assert [each["claims"][0]["character"] for each in (first, second)] == [str(aldric.id), None]
    bot.post("/join-requests/turn-away", requests=[second["id"]])
    (left,) = bot.post("/join-requests/approve", requests=[first["id"]])["items"]
    assert (left["is_waiting"], plays(player)) == (False, ["Aldric"])
    assert bot.call("post", "/join-requests/approve", requests=[first["id"]]).status_code == 422
    bot.post("/table-link/revoke")
    assert bot.get("/table-link") == {"url": None, "expires": None}
    ose.retainer("Tam", aldric)
    own = player.bot()
    (hired,) = own.get("/news")["items"]
    assert own.post(f"/news/{hired['id']}/read")["items"] == []
