"""Assigning characters to the members who play them."""

from collections.abc import Sequence

from django.db import transaction

from campaigns import memberships
from campaigns.models import Membership
from retainers.models import Employer, Seat


@transaction.atomic
def give_employers(member: Membership, employers: Sequence[Employer]) -> None:
    """Make these the member's characters, taking them from whoever played them.

    The member keeps those who have died or retired, whose debts are still theirs to see.
    """
    memberships.move_revisions([member.campaign_id])
    Seat.objects.filter(member=member, employer__fate="").delete()
    Seat.objects.filter(employer__in=employers).delete()
    Seat.objects.bulk_create(Seat(employer=each, member=member) for each in employers)
