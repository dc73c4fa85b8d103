"""The table's link: the pages of a stranger who holds it, and the GM's buttons."""

from functools import partial
from typing import cast
from uuid import UUID

from allauth.core import ratelimit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import table_links
from campaigns.accounts import links
from campaigns.accounts.views import by_link, sign_up
from campaigns.models import JoinRequest, Membership, User
from campaigns.web import replies
from campaigns.web.access import locked_view
from campaigns.web.dispatch import read_key
from campaigns.web.once import once
from campaigns.web.request import MemberRequest, SignedInRequest
from retainers.actions import joining
from retainers.forms.joining import CharacterForm
from rules.refusal import Refusal
from rules.wording import join_names

State = JoinRequest.State


@by_link
def join_table(request: HttpRequest, token: str) -> HttpResponse:
    link, user = links.find_invitation(token), request.user
    if not link.is_table_link:
        raise links.LinkUnusable
    if isinstance(user, User):
        return _choose(request, link, user)
    _require_open(link)
    try:
        if request.method == "POST":
            table_links.check_room(link)  # Before the slow hashing, and again after it.
        admit = partial(table_links.admit_new_account, link)
        return sign_up(request, admit, request.path, campaign=link.campaign, as_gm=False)
    except Refusal as refusal:
        return replies.refused(request, refusal.message)


def _require_open(link: Membership) -> None:
    if not link.is_working_link or link.campaign.archived:
        raise links.LinkUnusable


def _choose(request: HttpRequest, link: Membership, user: User) -> HttpResponse:
    campaign, is_sent = link.campaign, request.method == "POST"
    if campaign.members.filter(user=user).exists():
        return redirect(campaign)
    asked = JoinRequest.objects.filter(link=link, user=user).not_seated().first()
    if asked and (asked.state == State.TURNED_AWAY or not (is_sent or "another" in request.GET)):
        return redirect("waiting", campaign.id)
    _require_open(link)
    if is_sent and (too_many := ratelimit.consume_or_429(request, action="join_table")):
        return cast(HttpResponse, too_many)
    form = CharacterForm(campaign.system, request.POST if is_sent else None)
    try:
        if "withdraw" in request.POST:
            table_links.withdraw(link, user)
            return redirect(request.path)
        if form.is_valid():
            table_links.ask(link, user, form.cleaned_data["name"], form.sheet())
            return redirect("waiting", campaign.id)
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    context = {"title": f"Join {campaign.name}", "form": form, "is_another": bool(asked)}
    return render(request, "players/choose.html", context, status=422 if is_sent else 200)


@require_safe
@never_cache
def waiting(request: SignedInRequest, table_id: UUID) -> HttpResponse:
    """It outlives the link, so it goes by the campaign's id. Any answer but 200 ends the wait."""
    if request.user.memberships.without_deleted_campaigns().filter(campaign=table_id).exists():
        return redirect("roster", table_id)
    theirs = request.user.join_requests.to(table_id).waiting().filter(link__campaign__deleted=None)
    if not (asked := theirs.select_related("link__campaign").first()):
        return render(request, "players/not_seated.html", {"title": "No seat"}, status=404)
    context = {
        "title": f"Waiting to join {asked.link.campaign.name}",
        "names": [name for name, _ in asked.characters],
        "link_path": links.invitation_path(asked.link),
    }
    return render(request, "players/waiting.html", context)


@once
@locked_view()
def renew_link(request: MemberRequest) -> None:
    read_key(request)
    table_links.renew(request.member)
    messages.success(request, "Show the table the code, or send them the link.")


@once
@locked_view()
def approve(request: MemberRequest) -> None:
    people = _chosen(request)
    joining.approve(request.member, people, with_characters="unassigned" not in request.GET)
    messages.success(request, f"You have seated {_names(people)}.")


@once
@locked_view()
def turn_away(request: MemberRequest) -> None:
    people = _chosen(request)
    table_links.turn_away(request.member, [each.request for each in people])
    messages.success(request, f"You have turned {_names(people)} away.")


def _chosen(request: MemberRequest) -> list[joining.WouldBePlayer]:
    return joining.chosen(request.campaign, request.POST.get("requests", "").split())


def _names(people: list[joining.WouldBePlayer]) -> str:
    return join_names([each.request.user.username for each in people])
