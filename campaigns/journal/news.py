"""Other people’s public acts that a player has not read yet."""

from typing import Any

from campaigns.journal import entries
from campaigns.models import Act, Membership

MOST_SHOWN = 5


def unread(member: Membership) -> dict[str, Any]:
    """The context of journal/news.html. One who only looks has no visits to count from."""
    since = Act.of(member.campaign_id).in_effect().filter(number__gt=member.read_to)
    since = since.exclude(member=member.id)
    acts = [] if member.looking_at else list(since.public()[: MOST_SHOWN + 1])
    shown = entries.for_player(member.campaign, acts[:MOST_SHOWN], None)
    return {"news": shown, "more_news": len(acts) > MOST_SHOWN}


def mark_read(member: Membership, act: Act) -> None:
    member.read_to = max(member.read_to, act.number)
    Membership.objects.filter(pk=member.pk, read_to__lt=act.number).update(read_to=act.number)
