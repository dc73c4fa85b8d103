"""What has happened in plain sight since a player last looked."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.journal import entries
from campaigns.models import Act, Membership
from campaigns.prepared import prepared

MOST_SHOWN = 5


@prepared
def _since(campaign: UUID, number: int) -> QuerySet[Act, Any]:
    standing = Act.of(campaign).filter(number__gt=number, undone=False, is_undo=False)
    return standing.public()[: MOST_SHOWN + 1]


def unread(member: Membership) -> dict[str, Any]:
    """The context of journal/news.html. One who only looks has no visits to count from."""
    acts = [] if member.looking_at else _since(member.campaign_id, member.read_to)
    shown = entries.for_player(member.campaign, acts[:MOST_SHOWN], None)
    return {"news": shown, "more_news": len(acts) > MOST_SHOWN}


def mark_read(member: Membership, act: Act) -> None:
    member.read_to = max(member.read_to, act.number)
    Membership.objects.filter(pk=member.pk, read_to__lt=act.number).update(read_to=act.number)
