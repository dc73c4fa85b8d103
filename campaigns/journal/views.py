from uuid import UUID

from django.http import HttpResponse

from campaigns.acts import undo as undoing
from campaigns.journal import actions, entries, news, search
from campaigns.models import Roll
from campaigns.web.access import button_view, find, locked_view, page_view
from campaigns.web.paging import with_query
from campaigns.web.rendering import Context, show, show_cached
from campaigns.web.request import ActRequest, MemberRequest
from rules import limits

PAGE = 25
ROLLS_IN_A_LIST = 3


@page_view(players=True)
def journal(request: MemberRequest) -> HttpResponse:
    return show_cached(request, "journal/journal.html", lambda: _journal(request))


def _journal(request: MemberRequest) -> Context:
    campaign, member, asked = request.campaign, request.member, search.journal_list_filter(request)
    acts = search.matching_acts(request, asked)
    if member.is_gm:
        rows = list(acts.values_list(*entries.COLUMNS, named=True)[: PAGE + 1])
        found = entries.for_gm(campaign, rows[:PAGE], ROLLS_IN_A_LIST)
    else:
        rows = list(acts.public()[: PAGE + 1])
        found = entries.for_player(campaign, rows[:PAGE], undoing.last_undoable_by_player(member))
    return {
        "title": "Journal",
        "entries": found,
        "list_filter": asked,
        "start": "after" in request.GET and with_query(request, after=""),
        "further": len(rows) > PAGE and with_query(request, after=found[-1].id),
    }


@page_view()
def act(request: MemberRequest, act_id: UUID) -> HttpResponse:
    found = entries.for_gm(
        request.campaign, [entries.find_act(request.member, act_id)], limits.RETAINERS
    )
    return show(request, "journal/journal.html", {"title": found[0].title, "entries": found})


@locked_view(players=True)
def mark_read(request: MemberRequest, act_id: UUID) -> HttpResponse | None:
    news.mark_read(request.member, entries.find_act(request.member, act_id))
    return None if request.htmx else HttpResponse(status=204)


@button_view(players=True)
def undo(request: ActRequest, act_id: UUID) -> None:
    undoing.undo(request.act, entries.find_act(request.member, act_id, to_undo=True))


@button_view()
def reveal_roll(request: ActRequest, roll_id: UUID) -> None:
    actions.reveal_roll(request.act, find(request, Roll, roll_id))
