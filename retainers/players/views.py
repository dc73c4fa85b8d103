from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import seating
from campaigns.accounts import links
from campaigns.models import Membership
from campaigns.web.access import gm_page, gm_post, member_page, member_post, read_key
from campaigns.web.links import absolute
from campaigns.web.once import once
from campaigns.web.replies import gone
from campaigns.web.request import TableRequest
from campaigns.web.showing import new_key, show, show_cached
from retainers import loading
from retainers.models import Employer
from retainers.players import members, pages, seats


@member_page
def my_pay(request: TableRequest) -> HttpResponse:
    return show_cached(request, "players/pay.html", lambda: pages.pay(request))


@member_page
def party(request: TableRequest) -> HttpResponse:
    return show_cached(request, "players/party.html", lambda: pages.party(request))


@gm_page
def players(request: TableRequest) -> HttpResponse:
    everyone = _characters(request)
    listed, characters = members.listed(request, everyone), [e for e in everyone if not e.fate]
    played = {employer for each in listed for employer in each.plays}
    context = {
        "title": "Players",
        "characters": characters,
        "unplayed": [each for each in characters if each.id not in played],
        "only_local": urlsplit(absolute("/", request)).hostname in {"127.0.0.1", "localhost"},
        "seats": listed,
        "days": links.INVITATION_LASTS.days,
    }
    return show(request, "players/players.html", context | new_key())


@gm_post
def invite(request: TableRequest) -> None:
    read_key(request)
    role = Membership.Role.GM if "co_gm" in request.POST else Membership.Role.PLAYER
    chosen = _chosen(request) if role == Membership.Role.PLAYER else []
    seats.give_employers(seating.invite(request.member, role), chosen)
    messages.success(request, "Send them the new link.")


@gm_post
def show_link(request: TableRequest, member_id: UUID) -> None:
    link = get_object_or_404(request.campaign.members, pk=member_id, user=None)
    seating.show_link(request.member, link)


@gm_post
def seat(request: TableRequest, member_id: UUID) -> None:
    seats.give_employers(_member(request, member_id), _chosen(request))
    messages.success(request, "Saved who plays whom.")


@gm_post
def remove(request: TableRequest, member_id: UUID) -> HttpResponse | None:
    if (member := _member(request, member_id)) == request.member:
        return _leave(request)
    revoked = seating.remove(request.member, member)
    removed = f"{member.user} was removed." if member.user else "The link is void."
    messages.success(request, _with_revoked(removed, revoked))
    return None


@gm_post
def set_role(request: TableRequest, member_id: UUID) -> None:
    member, role = _member(request, member_id), request.POST.get("role", "")
    revoked = seating.set_role(request.member, member, role)
    title = Membership.Role(role).label
    messages.success(request, _with_revoked(f"{member.user}’s role is now {title}.", revoked))


@once
@member_post
def leave_campaign(request: TableRequest) -> HttpResponse:
    return _leave(request)


def _leave(request: TableRequest) -> HttpResponse:
    revoked = seating.remove(request.member, request.member)
    return gone(request, _with_revoked(f"You have left {request.campaign}.", revoked))


def _with_revoked(notice: str, revoked: str) -> str:
    return f"{notice} That revoked {revoked}." if revoked else notice


def _member(request: TableRequest, pk: UUID) -> Membership:
    return get_object_or_404(request.campaign.members, pk=pk)


def _characters(request: TableRequest) -> list[Employer]:
    """Those who have died or retired too."""
    return [each for each in loading.every_employer(request.campaign) if not each.is_party]


def _chosen(request: TableRequest) -> list[Employer]:
    ids = set(request.POST.getlist("employers")) - {""}
    chosen = [each for each in _characters(request) if str(each.id) in ids]
    if len(chosen) != len(ids):
        raise Http404
    return chosen
