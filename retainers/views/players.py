from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import memberships
from campaigns.models import Membership
from campaigns.models.campaign import INVITATION_LASTS
from campaigns.web.access import locked_view, page_view
from campaigns.web.dispatch import read_key
from campaigns.web.links import absolute
from campaigns.web.once import once
from campaigns.web.rendering import new_key, show, show_cached
from campaigns.web.replies import gone
from campaigns.web.request import MemberRequest
from retainers.actions import joining, seats
from retainers.display import members, player_pages
from retainers.models import Employer
from retainers.views.lookups import find_characters
from rules import limits


@page_view(players=True)
def my_pay(request: MemberRequest) -> HttpResponse:
    return show_cached(request, "players/pay.html", lambda: player_pages.pay(request))


@page_view(players=True)
def party(request: MemberRequest) -> HttpResponse:
    return show_cached(request, "players/party.html", lambda: player_pages.party(request))


@page_view(players=True)
def my_hiring(request: MemberRequest) -> HttpResponse:
    return show_cached(request, "players/hiring.html", lambda: player_pages.hiring(request))


@page_view()
def players(request: MemberRequest) -> HttpResponse:
    everyone = _characters(request)
    listed, characters = members.member_rows(request, everyone), [e for e in everyone if not e.fate]
    played = {employer for each in listed for employer in each.plays}
    context = {
        "title": "Players",
        "characters": characters,
        "unplayed": [each for each in characters if each.id not in played],
        "only_local": urlsplit(absolute("/", request)).hostname in {"127.0.0.1", "localhost"},
        "seats": [each for each in listed if not each.member.is_table_link],
        "table": next((each for each in listed if each.member.is_table_link), None),
        "applicants": joining.applicants(request.campaign),
        "most_people": limits.PEOPLE_BY_A_LINK,
        "days": INVITATION_LASTS.days,
    }
    return show(request, "players/players.html", context | new_key())


@once
@locked_view()
def invite(request: MemberRequest) -> None:
    read_key(request)
    role = Membership.Role.GM if "co_gm" in request.POST else Membership.Role.PLAYER
    chosen = _chosen(request) if role == Membership.Role.PLAYER else []
    seats.give_employers(memberships.invite(request.member, role), chosen)
    messages.success(request, "Send them the new link.")


@once
@locked_view()
def show_link(request: MemberRequest, member_id: UUID) -> None:
    link = get_object_or_404(request.campaign.members, pk=member_id, user=None)
    memberships.show_link(request.member, link)


@once
@locked_view()
def seat(request: MemberRequest, member_id: UUID) -> None:
    if (member := _member(request, member_id)).is_table_link:
        raise Http404
    seats.give_employers(member, _chosen(request))
    messages.success(request, "Saved who plays whom.")


@once
@locked_view()
def remove(request: MemberRequest, member_id: UUID) -> HttpResponse | None:
    if (member := _member(request, member_id)) == request.member:
        return _leave(request)
    revoked = memberships.remove(request.member, member)
    removed = f"{member.user} was removed." if member.user else "The link is void."
    messages.success(request, _with_revoked(removed, revoked))
    return None


@once
@locked_view()
def set_role(request: MemberRequest, member_id: UUID) -> None:
    member, role = _member(request, member_id), request.POST.get("role", "")
    revoked = memberships.set_role(request.member, member, role)
    title = Membership.Role(role).label
    messages.success(request, _with_revoked(f"{member.user}’s role is now {title}.", revoked))


@once
@locked_view(players=True)
def leave_campaign(request: MemberRequest) -> HttpResponse:
    return _leave(request)


def _leave(request: MemberRequest) -> HttpResponse:
    revoked = memberships.remove(request.member, request.member)
    return gone(request, _with_revoked(f"You have left {request.campaign}.", revoked))


def _with_revoked(notice: str, revoked: str) -> str:
    return f"{notice} That revoked {revoked}." if revoked else notice


def _member(request: MemberRequest, pk: UUID) -> Membership:
    return get_object_or_404(request.campaign.members, pk=pk)


def _characters(request: MemberRequest) -> list[Employer]:
    """Those who have died or retired too."""
    return list(Employer.of(request.campaign).characters())


def _chosen(request: MemberRequest) -> list[Employer]:
    return find_characters(request, set(request.POST.getlist("employers")) - {""})
