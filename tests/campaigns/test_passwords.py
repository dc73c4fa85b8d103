"""Passwords, user names and mail addresses."""

import re
from copy import deepcopy
from time import time

import pytest
from django.core import mail
from django.test import Client

from campaigns.accounts import links
from campaigns.models import User
from retinue.mail_sender import default_sender
from tests.campaigns.test_accounts import NEW_ACCOUNT
from tests.visitor import Page, Visitor

pytestmark = pytest.mark.django_db
OLD, NEW = "six barrows deep", "torch and tinder"
TWICE = {"password1": NEW, "password2": NEW}


@pytest.fixture
def mailing(settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "http://testserver"


def account(name="ada"):
    return Visitor(User.objects.create_user(name, password=OLD))


def post(visitor, path, **sent):
    return Page(visitor, visitor.client.post(path, sent, follow=True))


def signs_in(name, password):
    reply = Client().post("/account/sign-in/", {"login": name, "password": password})
    return reply.status_code == 302


def mailed_link():
    return re.search(r"http\S+/account/\S+", mail.outbox.pop().body)[0]


def give_address(visitor, address):
    assert "on its way" in post(visitor, "/me/", email=address, password=OLD)
    return mailed_link()


def ask_for_reset(address):
    assert "on its way" in post(Visitor(None), "/account/reset/", email=address)
    return mailed_link() if mail.outbox else None


def change(visitor, **more):
    return post(visitor, "/account/password/", oldpassword=OLD, **TWICE, **more)


def reset(visitor, **more):
    post(visitor, give_address(visitor, "ada@example.org"))
    anyone = Visitor(None)
    return post(anyone, anyone.client.get(ask_for_reset("ada@example.org")).url, **TWICE, **more)


def by_link(visitor, **more):
    phone = Visitor(None)
    post(phone, links.sign_in_path(visitor.user))
    return post(phone, "/account/password/", **TWICE, **more)


def test_after_a_sign_in_link_the_old_password_is_not_asked_for_once():
    ada, phone = account(), Visitor(None)
    assert "Set a new one under Account" in post(phone, links.sign_in_path(ada.user))
    assert "Current Password" in ada.open("/account/password/")
    assert "Current Password" not in phone.open("/account/password/")
    post(phone, "/account/password/", **TWICE)
    assert (signs_in("ada", NEW), signs_in("ada", OLD)) == (True, False)
    assert "Current Password" in phone.open("/account/password/")
    assert ada.open("/").status == 302


def test_a_second_tap_on_a_sign_in_link_allows_a_new_password_as_the_first_did():
    phone, link = Visitor(None).client, links.sign_in_path(account().user)
    phone.get(link)
    before, form = deepcopy(phone.cookies), {"csrfmiddlewaretoken": "of that page"}
    assert phone.post(link, form).status_code == 302
    phone.cookies = before  # The browser drops the first reply.
    assert phone.post(link, form).status_code == 303
    phone.post("/account/password/", TWICE)
    assert (signs_in("ada", NEW), signs_in("ada", OLD)) == (True, False)


def test_an_hour_after_a_sign_in_link_the_old_password_is_needed_again(monkeypatch):
    ada, phone = account(), Visitor(None)
    post(phone, links.sign_in_path(ada.user))
    monkeypatch.setattr("campaigns.accounts.passwords.time", lambda: time() + 3601)
    post(phone, "/account/password/", **TWICE)
    assert signs_in("ada", OLD)


@pytest.mark.parametrize("renew", [change, reset, by_link])
@pytest.mark.parametrize("keeps", [False, True])
def test_a_new_password_ends_sign_in_links_and_any_tokens_not_kept(play, mailing, renew, keeps):
    game, other = play(gm=account().user), play()
    bots, link = [game.bot(), other.bot()], links.sign_in_path(game.user)
    form = game.open("/account/password/")
    assert "Keep my 1 API token working Otherwise this revokes “A token” in Hallowmere" in form
    page = renew(game, **{"keep_tokens": "on"} if keeps else {})
    assert ("Revoked 1 API token" in page) != keeps
    assert signs_in("ada", NEW)
    assert Client().post(link).status_code == 404
    answers = [bot.call("get", "/retainers").status_code for bot in bots]
    assert answers == [200 if keeps else 401, 200]


def test_enabling_an_account_again_does_not_revive_its_sign_in_links():
    link = links.sign_in_path(account().user)
    operator = Visitor(User.objects.create_user("op", is_operator=True))
    operator.open("/site/").button("Disable").post()
    assert "disabled" in post(Visitor(None), "/account/sign-in/", login="ada", password=OLD)
    operator.open("/site/").button("Enable").post()
    assert Client().post(link).status_code == 404


@pytest.mark.parametrize(
    ("name", "alike"), [("Émile", "émile"), ("Strauß", "STRAUSS"), ("ada", "\uff41da")]
)
def test_a_name_is_taken_and_signs_in_whatever_its_case(settings, name, alike):
    settings.SIGNUP = "open"
    post(Visitor(None), "/account/sign-up/", **NEW_ACCOUNT | {"username": name})
    second = post(Visitor(None), "/account/sign-up/", **NEW_ACCOUNT | {"username": alike})
    assert "already exists" in second
    assert (User.objects.count(), signs_in(alike, NEW)) == (1, True)


def test_wrong_passwords_count_against_a_name_however_it_is_spelt():
    account("strauss")
    for name in ("strauss", "STRAUSS", "strauß", "\uff53trauss", "s\uff54rauss"):
        assert not signs_in(name, "wrong")
    assert not signs_in("strauss", OLD)


def test_without_mail_there_is_no_reset(client):
    assert client.get("/account/reset/").status_code == 404


def test_a_confirmed_address_resets_the_password_once(mailing):
    ada, anyone = account(), Visitor(None)
    assert "not your password" in post(ada, "/me/", email="ada@example.org", password="wrong")
    confirmation = give_address(ada, "Ada@example.org")
    assert "can’t reset your password until" in ada.open("/")
    assert "Confirm your address" in ada.open(confirmation)
    assert ask_for_reset("ada@example.org") is None
    assert "ada@example.org is confirmed" in post(ada, confirmation)
    assert ask_for_reset("nobody@example.org") is None
    link = ask_for_reset("ADA@example.org")
    assert "is changed" in post(anyone, anyone.client.get(link).url, **TWICE)
    assert signs_in("ada", NEW)
    assert b"no longer works" in Client().get(link, follow=True).content


def test_the_stranger_at_a_mistyped_address_can_neither_confirm_it_nor_reset(mailing):
    confirmation = give_address(account(), "adz@example.org")
    assert "Sign in" in post(Visitor(None), confirmation)
    assert post(account("stranger"), confirmation).status == 404
    assert ask_for_reset("adz@example.org") is None


def test_an_address_is_confirmed_for_one_account_and_nobody_can_squat_on_it(mailing):
    squatter, ada, second = account("squatter"), account(), account("second")
    give_address(squatter, "ada@example.org")
    assert "is confirmed" in post(ada, give_address(ada, "ada@example.org"))
    assert "Another account has" in post(second, give_address(second, "ada@example.org"))
    post(Visitor(None), "/account/reset/", email="ada@example.org")
    assert ["username is ada." in each.body for each in mail.outbox] == [True]


def test_an_address_that_was_replaced_no_longer_confirms_or_resets(mailing):
    ada = account()
    first = give_address(ada, "old@example.org")
    post(ada, first)
    unused = ask_for_reset("old@example.org")
    give_address(ada, "new@example.org")
    assert post(ada, first).status == 404
    assert ask_for_reset("old@example.org") is None
    assert b"no longer works" in Client().get(unused, follow=True).content


@pytest.mark.parametrize(
    ("host", "smtp_user", "sender"),
    [
        ("retinue.example.org", "me@example.net", "retinue@retinue.example.org"),
        ("", "me@example.net", "me@example.net"),
        ("192.168.1.5", "me@example.net", "me@example.net"),
        ("::1", "apikey", "retinue@localhost"),
        ("", "", "retinue@localhost"),
    ],
)
def test_the_default_sender_is_never_at_an_ip_address(host, smtp_user, sender):
    assert default_sender(host, smtp_user) == sender
