from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.acts import undo as undoing
from campaigns.journal import actions, entries
from campaigns.models import Act, Roll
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
    acts = Act.of(campaign) if member.is_gm else Act.of(campaign).filter(public=True)
    # Paged by id: a gap in the acts' numbers would tell a player of secret ones.
    if before := request.GET.get("before"):
        try:
            acts = acts.filter(number__lt=get_object_or_404(acts.only("number"), pk=before).number)
        except ValidationError:
            raise Http404 from None
    if member.is_gm:
        found = entries.for_gm(campaign, acts[: PAGE + 1], ROLLS_IN_A_LIST)
    else:
        found = entries.for_player(campaign, acts.public()[: PAGE + 1], undoing.last_act_of(member))
    older = found[PAGE - 1].id if len(found) > PAGE else None
    return {"title": "Journal", "entries": found[:PAGE], "older": older, "before": before}


@gm_page
def act(request: TableRequest, act_id: UUID) -> HttpResponse:
    acts = Act.of(request.campaign).filter(pk=act_id)
    if not (found := entries.for_gm(request.campaign, acts, limits.RETAINERS)):
        raise Http404
    return show(request, "journal/journal.html", {"title": found[0].title, "entries": found})


@member_button
def undo(request: ActRequest, act_id: UUID) -> None:
    acts = Act.of(request.campaign)
    target = get_object_or_404(
        acts if request.member.is_gm else acts.filter(public=True), pk=act_id
    )
    undoing.undo(request.act, target)


@gm_button
def reveal_roll(request: ActRequest, roll_id: UUID) -> None:
    actions.reveal_roll(request.act, find(request, Roll, roll_id))
