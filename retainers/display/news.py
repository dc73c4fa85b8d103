"""A player's news: the answers to their requests, and what others have done in plain sight."""

from uuid import UUID

from campaigns.journal import entries
from campaigns.journal.news import MOST_COUNTED, unread
from campaigns.models import Act, Membership
from campaigns.web.rendering import Context
from retainers.display import written_entries
from retainers.display.requests import asked_by, own_request
from retainers.models.rulings import RulingQuerySet

MOST_LISTED = 20


def _unread_answers(member: Membership) -> RulingQuerySet:
    settled = asked_by(member).last_settled_first().filter(closed_by__number__gt=member.read_to)
    return settled.exclude(closed_by__member=member.id)


def count(member: Membership) -> str:
    """Such as "3" or "99+". Empty if there is none. An answer in plain sight counts once."""
    answers = _unread_answers(member).order_by().values("closed_by")
    found = unread(member).order_by().values("id").union(answers)[: MOST_COUNTED + 1].count()
    return f"{MOST_COUNTED}+" if found > MOST_COUNTED else str(found or "")


def listed(member: Membership) -> Context:
    """The context of journal/news.html."""
    acts = list(unread(member).public()[: MOST_LISTED + 1])
    answers = list(_unread_answers(member)[:MOST_LISTED])
    ids = [each.id for each in acts]
    written = written_entries.shown(member, written_entries.readable(member).filter(act__in=ids))
    shown = Act.of(member.campaign).filter(id__in=[*ids, *(each.closed_by_id for each in answers)])
    return {
        "title": "News",
        "answers": [own_request(each) for each in answers],
        "news": entries.for_player(member.campaign, acts[:MOST_LISTED], None),
        "written": {str(each.act_id): each for each in written},
        "more_news": len(acts) > MOST_LISTED,
        "latest": shown.values_list("id", flat=True).first(),
    }


def find_act(member: Membership, pk: UUID) -> Act:
    """One that can be marked as read. Of a secret one that answered them, they learn no more."""
    if asked_by(member).filter(closed_by=pk).exists():
        return entries.get_act(Act.of(member.campaign).defer("footprint"), pk)
    return entries.find_act(member, pk)
