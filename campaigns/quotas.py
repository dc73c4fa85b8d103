"""How much one account can pile up. A quota refuses one more, and never takes anything away."""

from uuid import UUID

from django.conf import settings
from django.db import transaction

from campaigns.models import Campaign, Membership, User
from campaigns.models.campaign import RESTORABLE_FOR
from rules.refusal import Refusal
from rules.wording import pluralize

CAN_BE_RAISED = "Whoever runs this site can raise the limit."


@transaction.atomic
def check_campaigns(user: User) -> None:
    """Refuse unless they can own one more. It holds until the caller's transaction ends."""
    User.objects.lock(user.pk)
    if user.came_by_table_link and settings.SIGNUP != "open" and not user.memberships.exists():
        raise Refusal("You can start campaigns here once a GM has let you into theirs.")
    _check_owned(user, "yours")


def check_new_owner(user: User) -> None:
    """For a hand-over. Its campaign is locked already, so waiting for an account could deadlock."""
    if not User.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=user.pk):
        raise Refusal(f"{user}’s account is busy. Try again in a moment.")
    _check_owned(user, f"{user}’s")


def _check_owned(user: User, whose: str) -> None:
    """Deleted campaigns count, so restoring one needs no room, and deleting one makes none."""
    owned = Campaign.objects.owned_by(user)
    if owned.count() - owned.past_restoring().count() >= settings.MAX_CAMPAIGNS:
        raise Refusal(
            f"An account can own {pluralize(settings.MAX_CAMPAIGNS, 'campaign')}, and {whose} has "
            f"no room for another. A deleted campaign counts for the {RESTORABLE_FOR.days} days "
            f"that it can be restored. {CAN_BE_RAISED}"
        )


def check_links(campaign: Campaign) -> None:
    """Expired invitations count too, since they are kept until a GM removes them."""
    if campaign.members.filter(user=None).count() >= settings.MAX_LINKS:
        raise Refusal(
            f"The limit is {settings.MAX_LINKS:,} unused invitations and read-only links in a "
            f"campaign. Remove one first. {CAN_BE_RAISED}"
        )


def check_tokens(member: Membership, replacing: UUID) -> None:
    if member.tokens.exclude(pk=replacing).count() >= settings.MAX_TOKENS:
        raise Refusal(
            f"The limit is {pluralize(settings.MAX_TOKENS, 'token')}. Revoke one first. "
            f"{CAN_BE_RAISED}"
        )
