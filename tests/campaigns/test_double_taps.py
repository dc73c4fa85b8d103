"""A form outside the game, sent twice, does its work once and leads to the same place."""

import re
from uuid import uuid4

import pytest

from tests.campaigns.tabs import Tab, together
from tests.server import Instance

pytestmark = pytest.mark.processes

PASSWORD = {"password1": "torch and tinder", "password2": "torch and tinder"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Instance(tmp_path_factory.mktemp("taps"), RETINUE_SIGNUP="open")
    demo = site.demo("--retainers", "1")
    site.campaign, site.gm_name = f"/c/{demo['campaign']}/", demo["gm_user"]
    with site.serving():
        site.gm, site.operator = Tab(site), Tab(site)
        site.gm.submit(demo["gm"])
        set_up = re.search(r"http\S+/set-up/\S+", site.log)[0]
        site.first_page = at_once(site.operator, site.operator.form(set_up, **newcomer()))
        yield site


def at_once(tab, send):
    """The browser drops the first reply. The server may have taken the two in either order."""
    replies = together(send, send)
    assert replies[0].location == replies[1].location != "", [each.text for each in replies]
    return tab.follow(replies[1])


def after_the_first_is_dropped(tab, send):
    send()
    return tab.follow(send())


def after_the_first_has_set_its_cookies(tab, send):
    tab.cookies |= send().cookies
    return tab.follow(send())


twice = pytest.mark.parametrize(
    "tap", [at_once, after_the_first_is_dropped, after_the_first_has_set_its_cookies]
)


def newcomer():
    return {"username": f"ada-{uuid4().hex[:6]}", **PASSWORD}


def invitation(site):
    players = f"{site.campaign}players/"
    page = site.gm.submit(players, f"{players}invite/", next=players)
    return page.soup.select("[aria-label='Invitation link']")[-1]["value"]


def operators_invitation(site):
    return re.search(r"http\S+", site.operator.submit("/site/", "/site/invite/").text)[0]


def open_sign_up(site):
    return "/account/sign-up/"


def test_setting_up_the_site(site):
    assert "The site" in site.first_page.text


@twice
@pytest.mark.parametrize(
    ("link", "welcome"),
    [
        (invitation, "You are at the table"),
        (operators_invitation, "Start a campaign"),
        (open_sign_up, "Start a campaign"),
    ],
)
def test_making_an_account(site, tap, link, welcome):
    tab = Tab(site)
    assert welcome in tap(tab, tab.form(link(site), **newcomer())).text


@pytest.mark.parametrize("link", [invitation, operators_invitation])
def test_two_people_who_follow_one_link_at_once_make_one_account(site, link):
    address, people = link(site), [newcomer(), newcomer()]
    replies = together(*(Tab(site).form(address, **each) for each in people))
    assert sorted(reply.status for reply in replies) == [302, 404]
    accounts = site.operator.open("/site/").text
    assert sum(each["username"] in accounts for each in people) == 1


def test_of_two_people_who_take_one_name_at_once_one_is_told(site):
    forms = [Tab(site).form(open_sign_up(site), username=n, **PASSWORD) for n in ("Zoë", "ZOË")]
    refused, made = sorted(together(*forms))
    assert ("already exists" in refused.text, made.status) == (True, 302)


@twice
def test_a_sign_in_link(site, tap):
    tab, link = Tab(site), site.run("login-link", site.gm_name).stdout.strip()
    latecomer = Tab(site).form(link)
    assert site.gm_name in tap(tab, tab.form(link)).text
    assert "Your campaigns" in tab.open(link).soup.h1.text
    assert latecomer().status == 404


@twice
def test_inviting_a_gm(site, tap):
    before = site.operator.open("/site/").text.count("Unused")
    page = tap(site.operator, site.operator.form("/site/", "/site/invite/")).text
    (link,) = re.findall(r"http\S+", page)
    assert (page.count("Unused"), Tab(site).open(link).status) == (before + 1, 200)


@twice
def test_deleting_and_restoring_a_campaign(site, tap):
    deleting = site.gm.form(f"{site.campaign}players/", f"{site.campaign}delete/")
    home = tap(site.gm, deleting)
    assert home.text.count("is deleted") == 1
    restore = home.soup.select_one("[action*=restore]")["action"]
    assert tap(site.gm, site.gm.form("/", restore)).soup.select_one("[data-revision]")


@twice
def test_joining_leaving_changing_a_password_and_deleting_the_account(site, tap):
    tab, account = Tab(site), newcomer()
    tab.submit(open_sign_up(site), **account)
    assert "You are at the table" in tap(tab, tab.form(invitation(site))).text
    assert tap(tab, tab.form("/", f"{site.campaign}leave/")).text.count("You have left") == 1
    new = {"oldpassword": PASSWORD["password1"]} | dict.fromkeys(PASSWORD, "rope and pole")
    page = tap(tab, tab.form("/account/password/", **new))
    assert "successfully changed. Your account" in page.text
    deleting = tab.form("/me/", delete=1, name=account["username"], password="rope and pole")
    assert {reply.status for reply in together(deleting, deleting)} <= {302, 303}
    assert account["username"] not in site.operator.open("/site/").text
