from uuid import UUID

from django.http import HttpResponse

from campaigns.acts import undo as undoing
from campaigns.journal import actions, entries
from campaigns.models import Roll
from campaigns.web.access import find, gm_button, gm_page, member_button, member_page
from campaigns.web.replies import Context, show, show_cached
from campaigns.web.request import ActRequest, TableRequest
from rules import limits

PAGE = 25
ROLLS_IN_A_LIST = 3


@member_page
def journal(request: TableRequest) -> HttpResponse:
    return show_cached(request, "journal/journal.html", lambda: _journal(request))


def _journal(request: TableRequest) -> Context:
    campaign, member = request.campaign, request.member
    latest = campaign.revision
    # Paged by id: a gap in the acts' numbers would tell a player of secret ones.
    if before := request.GET.get("before"):
        latest = entries.find_act(request.member, before).number - 1
    if member.is_gm:
        found = entries.for_gm(campaign, latest, PAGE + 1, ROLLS_IN_A_LIST)
    else:
        found = entries.for_player(campaign, latest, PAGE + 1, undoing.last_act_of(member))
    older = found[PAGE - 1].id if len(found) > PAGE else None
    return {"title": "Journal", "entries": found[:PAGE], "older": older, "before": before}


@gm_page
def act(request: TableRequest, act_id: UUID) -> HttpResponse:
    found = entries.for_gm(
        request.campaign, entries.find_act(request.member, act_id).number, 1, limits.RETAINERS
    )
    return show(request, "journal/journal.html", {"title": found[0].title, "entries": found})


@member_button
def undo(request: ActRequest, act_id: UUID) -> None:
    undoing.undo(request.act, entries.find_act(request.member, act_id))


@gm_button
def reveal_roll(request: ActRequest, roll_id: UUID) -> None:
    actions.reveal_roll(request.act, find(request, Roll, roll_id))
