"""What others have done in plain sight since a player last looked."""

from typing import Any

from campaigns.journal import entries
from campaigns.models import Act, Membership
from campaigns.models.journal import ActQuerySet

MOST_LISTED = 20
MOST_COUNTED = 99


def unread(member: Membership) -> ActQuerySet:
    """The latest first. One who only looks has no visits to count from."""
    acts = Act.of(member.campaign_id).in_effect().filter(public=True, number__gt=member.read_to)
    return acts.none() if member.looking_at else acts.exclude(member=member)


def count(member: Membership) -> str:
    """Such as "3" or "99+". Empty if there is none."""
    found = unread(member)[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if found > MOST_COUNTED else str(found or "")


def listed(member: Membership) -> dict[str, Any]:
    """The context of journal/news.html."""
    acts = list(unread(member).public()[: MOST_LISTED + 1])
    shown = entries.for_player(member.campaign, acts[:MOST_LISTED], None)
    return {"title": "News", "news": shown, "more_news": len(acts) > MOST_LISTED}


def mark_read(member: Membership, act: Act) -> None:
    member.read_to = max(member.read_to, act.number)
    Membership.objects.filter(pk=member.pk, read_to__lt=act.number).update(read_to=act.number)
