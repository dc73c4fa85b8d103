"""Disabling and deleting accounts. Either revokes the links that the account could have kept."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.db import transaction

from campaigns import link_holders, purging
from campaigns.acts.waiting import lock_campaigns
from campaigns.memberships import move_revisions
from campaigns.models import Act, Campaign, Membership, Receipt, SignInLink, User
from rules.refusal import Refusal
from rules.wording import join_names

FORGOTTEN = "a former member"


def links_at_stake(users: Collection[User]) -> dict[int, str]:
    """For each account's id, in words, the links that closing it would revoke."""
    members = list(Membership.objects.filter(user__in=users))
    known = link_holders.known_links(members)
    invitations = SignInLink.objects.unspent(SignInLink.Purpose.SIGN_UP)
    inviters = list(invitations.values_list("user", flat=True))
    return {
        user.pk: link_holders.describe(
            [link for each in members if each.user_id == user.pk for link in known[each.id]],
            site_invitations=inviters.count(user.pk),
        )
        for user in users
    }


@transaction.atomic
def set_disabled(user: User, disabled: bool) -> None:
    account = User.objects.lock(user.pk)
    if not account or account.is_active != disabled:
        return
    if disabled:
        _lock_campaigns_of(account)
        _revoke_links(account)
        account.times_disabled += 1
    account.is_active = not disabled
    account.save(update_fields=["is_active", "times_disabled"])


@transaction.atomic
def delete_account(user: User) -> None:
    """Campaigns that nobody else is in go with it. The journals of the rest forget the name."""
    if not (account := User.objects.lock(user.pk)):
        return
    named = Act.objects.filter(actor=account.username)
    # An imported act has no key, and its name may be that of someone on another site.
    acted_in = named.exclude(key="").values_list("campaign", flat=True).distinct()
    campaigns = _lock_campaigns_of(account, and_also=acted_in)
    _revoke_links(account)
    owned = list(Campaign.objects.owned_by(account))
    in_use = [
        campaign.name
        for campaign in owned
        if not campaign.deleted and campaign.members.exclude(user=None).exclude(user=user).exists()
    ]
    if in_use:
        raise Refusal(f"Others play in {join_names(in_use)}. Hand it over or delete it first.")
    purging.discard(Campaign.objects.filter(pk__in=[campaign.pk for campaign in owned]))
    # These seats go with the purge. Deleting one now would rewrite each of its acts.
    account.memberships.filter(campaign__in=owned).update(user=None)
    named.filter(campaign__in=campaigns).exclude(campaign__in=owned).update(actor=FORGOTTEN)
    account.delete()


def _lock_campaigns_of(account: User, and_also: Iterable[UUID] = ()) -> set[UUID]:
    """Lock them and move their revisions. Returns their ids."""
    asked_for = account.join_requests.values_list("link__campaign", flat=True)
    campaigns = {*account.memberships.values_list("campaign", flat=True), *asked_for, *and_also}
    lock_campaigns(campaigns)
    move_revisions(campaigns)
    return campaigns


def _revoke_links(account: User) -> None:
    """Its campaigns must be locked first, since a role may change until then."""
    link_holders.revoke_known_to(*account.memberships.all())
    SignInLink.objects.filter(user=account).delete()
    Receipt.objects.filter(signed_in=account).delete()
