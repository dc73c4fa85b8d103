"""A campaign's one link for the whole table, and the requests of those who follow it.

The link is an invitation that nobody uses up. Whoever follows it is no member until a GM agrees.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import uuid4

from django.db import transaction

from campaigns import memberships
from campaigns.accounts.links import LinkUnusable
from campaigns.acts.waiting import lock_campaigns
from campaigns.models import Campaign, JoinRequest, Membership, User
from rules import limits
from rules.refusal import Refusal
from rules.wording import fold_for_search

State = JoinRequest.State
FULL = (
    f"{limits.PEOPLE_BY_A_LINK} people have used this link, which is its limit. Ask for a new one."
)


def link_of(campaign: Campaign) -> Membership | None:
    return campaign.members.filter(role=Membership.Role.TABLE).first()


def renew(gm: Membership) -> Membership:
    """Make the link, in place of any other. `gm` was read while the campaign was locked."""
    revoke(gm)
    return memberships.invite(gm, Membership.Role.TABLE)


def revoke(gm: Membership) -> None:
    if link := link_of(gm.campaign):
        memberships.remove(gm, link)


def check_room(link: Membership) -> None:
    if JoinRequest.objects.filter(link=link).count() >= limits.PEOPLE_BY_A_LINK:
        raise Refusal(FULL)


def admit_new_account(link: Membership, user: User) -> None:
    """Count an account that the link is making. If this raises, the account is not made."""
    with _request_of(link, user):
        User.objects.filter(pk=user.pk).update(came_by_table_link=True)
        user.came_by_table_link = True


def ask(link: Membership, user: User, name: str, sheet: dict[str, Any]) -> None:
    """Ask for a seat, and for one more character unless `name` is empty."""
    with _request_of(link, user) as asked:
        before = asked.characters if asked.state == State.WAITING else []
        others = [each for each in before if fold_for_search(each[0]) != fold_for_search(name)]
        if name and len(others) >= limits.CHARACTERS_ASKED_FOR:
            raise Refusal(f"You can ask for {limits.CHARACTERS_ASKED_FOR} characters.", "name")
        _restate(asked, State.WAITING, [*others, (name, sheet)] if name else others)


def withdraw(link: Membership, user: User) -> None:
    with _request_of(link, user) as asked:
        _restate(asked, State.CHOOSING, [])


def turn_away(gm: Membership, requests: Sequence[JoinRequest]) -> None:
    """They can't ask again by this link."""
    JoinRequest.objects.filter(pk__in=[each.pk for each in requests]).update(
        state=State.TURNED_AWAY
    )
    memberships.move_revisions([gm.campaign_id], for_players=False)


@contextmanager
def _request_of(link: Membership, user: User) -> Iterator[JoinRequest]:
    """Under the campaign's lock, and made if need be. Raises `LinkUnusable`."""
    with transaction.atomic():
        account = User.objects.lock(user.pk)
        lock_campaigns([link.campaign_id])
        members = Membership.objects.without_deleted_campaigns().filter(campaign=link.campaign_id)
        if not (account and account.is_active and members.filter(pk=link.pk).exists()):
            raise LinkUnusable
        if members.filter(user=user).exists():
            raise Refusal("You are at this table already.")
        if not (asked := JoinRequest.objects.filter(link=link, user=user).first()):
            check_room(link)
            asked = JoinRequest.objects.create(link=link, user=user)
        if asked.state == State.TURNED_AWAY:
            raise Refusal("The GM has not let you in.")
        yield asked


def _restate(asked: JoinRequest, state: str, characters: list[tuple[str, dict[str, Any]]]) -> None:
    asked.state, asked.characters, asked.ticket = state, characters, uuid4()
    asked.save()
    memberships.move_revisions([asked.link.campaign_id], for_players=False)
