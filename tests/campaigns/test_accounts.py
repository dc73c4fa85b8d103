from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from campaigns.accounts import links
from campaigns.models import SignInLink, User
from tests.game import new_user
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db
NEW_ACCOUNT = {"username": "ada", "password1": "torch and tinder", "password2": "torch and tinder"}


def invitation(game):
    game.press("Make an invitation link", on=game.page("players"))
    return game.page("players").soup.select("[aria-label='Invitation link']")[-1]["value"]


def test_the_set_up_link_makes_the_operator_once():
    link, spare = links.set_up_path(), links.set_up_path()
    assert Client().post(link, NEW_ACCOUNT).url == "/"
    assert User.objects.get().is_operator
    assert [Client().get(path).status_code for path in (link, spare)] == [404, 404]


def test_a_weak_password_is_refused_beside_its_field():
    reply = Client().post(links.set_up_path(), NEW_ACCOUNT | {"password1": "a", "password2": "a"})
    assert b'id="id_password1_error">This password is too short' in reply.content
    assert not User.objects.exists()


def test_sign_up_is_closed_unless_the_operator_opens_it(settings):
    assert b"By invitation only" in Client().post("/account/sign-up/", NEW_ACCOUNT).content
    assert not User.objects.exists()
    settings.SIGNUP = "open"
    Client().post("/account/sign-up/", NEW_ACCOUNT)
    assert not User.objects.get().is_operator


def test_a_password_signs_in_until_there_are_too_many_wrong_ones():
    User.objects.create_user("ada", password="torch and tinder")
    right = {"login": "Ada", "password": "torch and tinder"}
    assert Client().post("/account/sign-in/", right).url == "/"
    for _ in range(5):
        Client().post("/account/sign-in/", right | {"password": "wrong"})
    assert b"Too many" in Client().post("/account/sign-in/", right).content


def test_a_sign_in_link_is_spent_by_its_button_and_not_by_opening_it(client):
    link = links.sign_in_path(new_user())
    assert client.get(link).status_code == 200
    assert client.get("/").status_code == 302
    client.post(link)
    assert client.get("/").status_code == 200
    assert Client().post(link).status_code == 404


def test_sign_in_links_expire_and_are_stored_hashed(client):
    link = links.sign_in_path(new_user())
    assert SignInLink.objects.get().token_hash not in link
    SignInLink.objects.update(expires=timezone.now())
    assert client.post(link).status_code == 404


def test_an_expired_session_or_a_disabled_account_is_signed_out(ose):
    other = Visitor(new_user())
    Session.objects.filter(pk=other.client.session.session_key).update(expire_date=timezone.now())
    User.objects.filter(pk=ose.user.pk).update(is_active=False)
    assert [visitor.open("/").status for visitor in (other, ose)] == [302, 302]


def test_an_invited_player_makes_an_account_and_sees_their_retinue(ose):
    ose.retainer("Wenna", ose.employer())
    link, newcomer = invitation(ose), Visitor(None, ose.campaign)
    assert "invited to play in Hallowmere" in newcomer.open(link)
    assert newcomer.client.post(link, NEW_ACCOUNT).url == ose.url("roster")
    assert "Aldric’s retinue" in newcomer.page()
    assert "Wenna" in newcomer.page()
    assert Client().get(link).status_code == 404


def test_someone_with_an_account_joins_by_a_button_and_is_given_an_employer_later(ose):
    link, player = invitation(ose), Visitor(new_user(), ose.campaign)
    assert ose.open(link).status == 302
    assert "Join Hallowmere" in player.open(link)
    player.client.post(link)
    assert "Once the GM gives you a character" in player.page()
    mirel = ose.employer("Mirel")
    ose.page("players").button("Save").send(employers=[str(mirel.id)])
    assert "Nobody serves Mirel yet" in player.page()


def test_a_revoked_expired_or_forged_invitation_is_dead(ose, client):
    revoked = invitation(ose)
    ose.press("Revoke", on=ose.page("players"))
    expired = invitation(ose)
    assert client.get(expired[:-3] + "xx/").status_code == 404
    ose.campaign.members.update(created=timezone.now() - timedelta(days=15))
    assert [client.get(link).status_code for link in (revoked, expired)] == [404, 404]


def test_the_gm_cannot_be_removed(ose):
    assert "without its owner" in ose.post("remove_member", ose.user.memberships.get())


def test_someone_who_came_by_link_can_set_a_password(ose):
    assert ose.open("/account/password/").response.url == "/account/password/set/"
    assert "Set a password" in ose.open("/account/password/set/")
    ose.client.post("/account/password/set/", NEW_ACCOUNT)
    assert ose.now(ose.user).check_password("torch and tinder")
    assert "Change your password" in ose.open("/account/password/")
