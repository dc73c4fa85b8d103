from uuid import UUID

from django.http import HttpResponse

from campaigns.acts import undo as undoing
from campaigns.journal import actions, entries, news
from campaigns.models import Roll
from campaigns.web.access import button_view, find, locked_view, page_view
from campaigns.web.rendering import show_dialog
from campaigns.web.request import ActRequest, MemberRequest


@page_view(players=True)
def unread(request: MemberRequest) -> HttpResponse:
    return show_dialog(request, "journal/news.html", news.listed(request.member))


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
