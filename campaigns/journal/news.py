"""What others have done in plain sight since a player last looked."""

from campaigns.models import Act, Membership
from campaigns.models.journal import ActQuerySet

MOST_COUNTED = 99


def unread(member: Membership) -> ActQuerySet:
    """The latest first. One who only looks has no visits to count from."""
    acts = Act.of(member.campaign_id).in_effect().filter(public=True, number__gt=member.read_to)
    return acts.none() if member.looking_at else acts.exclude(member=member)


def mark_read(member: Membership, act: Act) -> None:
    member.read_to = max(member.read_to, act.number)
    Membership.objects.filter(pk=member.pk, read_to__lt=act.number).update(read_to=act.number)
