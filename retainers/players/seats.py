from collections.abc import Sequence

from campaigns import seating
from campaigns.models import Membership
from retainers.models import Employer, Seat


def give_employers(member: Membership, employers: Sequence[Employer]) -> None:
    """Make these the member's characters, taking them from whoever played them."""
    with seating.reseating(member):
        Seat.objects.filter(member=member).delete()
        Seat.objects.filter(employer__in=employers).delete()
        Seat.objects.bulk_create(Seat(employer=each, member=member) for each in employers)
