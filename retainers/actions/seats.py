"""Assigning characters to the members who play them."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F

from campaigns import memberships
from campaigns.models import Membership
from retainers.models import Employer, Ruling, Seat


@transaction.atomic
def give_employers(member: Membership, employers: Sequence[Employer]) -> None:
    """Make these the member's characters, taking them from whoever played them.

    The member keeps those who have died or retired, whose debts are still theirs to see. What
    a player has asked for a character lapses once they lose that character.
    """
    memberships.move_revisions([member.campaign_id])
    Seat.objects.filter(member=member, employer__fate="").delete()
    Seat.objects.filter(employer__in=employers).delete()
    Seat.objects.bulk_create(Seat(employer=each, member=member) for each in employers)
    asked = Ruling.of(member.campaign_id).requests().filter(asker__role=Membership.Role.PLAYER)
    asked.exclude(employer__seat__member=F("asker")).update(asker=None)
