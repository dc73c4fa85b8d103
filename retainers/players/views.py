from collections import defaultdict
from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import seating
from campaigns.accounts import links
from campaigns.models import Membership
from campaigns.web.access import gm_page, gm_post, member_page, member_post, read_key
from campaigns.web.links import absolute
from campaigns.web.replies import done, gone
from campaigns.web.request import TableRequest
from campaigns.web.showing import new_key, show, show_cached
from retainers import loading
from retainers.models import Employer, Seat, Watch
from retainers.players import pages, seats
from retainers.watching import links as watch_links


@member_page
def my_pay(request: TableRequest) -> HttpResponse:
    return show_cached(request, "players/pay.html", lambda: pages.pay(request))


@member_page
def party(request: TableRequest) -> HttpResponse:
    return show_cached(request, "players/party.html", lambda: pages.party(request))


class Listed(NamedTuple):
    member: Membership
    plays: set[UUID]
    link: str
    watching: str
    qr: str


@gm_page
def players(request: TableRequest) -> HttpResponse:
    campaign, played, listed = request.campaign, defaultdict(set), []
    for seat in Seat.objects.filter(member__campaign=campaign):
        played[seat.member_id].add(seat.employer_id)
    watched = dict(
        Watch.objects.filter(member__campaign=campaign).values_list("member", "employer__name")
    )
    for member in campaign.members.select_related("user").order_by("created"):
        link = qr = ""
        if member.id in watched:
            link = absolute(watch_links.path(member), request)
            qr = watch_links.qr_code(link)
        elif links.is_open(member) and (request.member.is_owner or not member.is_gm):
            link = absolute(links.invitation_path(member), request)
        listed.append(Listed(member, played[member.id], link, watched.get(member.id, ""), qr))
    characters = _characters(request)
    context = {
        "title": "Players",
        "characters": characters,
        "unplayed": [each for each in characters if each.id not in set().union(*played.values())],
        "only_local": urlsplit(absolute("/", request)).hostname in {"127.0.0.1", "localhost"},
        "seats": listed,
        "days": links.INVITATION_LASTS.days,
    }
    return show(request, "players/players.html", context | new_key())


@gm_post
@transaction.atomic
def invite(request: TableRequest) -> HttpResponse:
    role = Membership.Role.GM if "co_gm" in request.POST else Membership.Role.PLAYER
    chosen = _chosen(request) if role == Membership.Role.PLAYER else []
    seats.give_employers(seating.invite(request.member, read_key(request), role), chosen)
    messages.success(request, "Send them the new link.")
    return done(request)


@gm_post
def seat(request: TableRequest, member_id: UUID) -> HttpResponse:
    seats.give_employers(_member(request, member_id), _chosen(request))
    messages.success(request, "Saved who plays whom.")
    return done(request)


@gm_post
def remove(request: TableRequest, member_id: UUID) -> HttpResponse:
    member = _member(request, member_id)
    seating.remove(request.member, member)
    messages.success(request, f"{member.user} was removed." if member.user else "The link is void.")
    return done(request)


@gm_post
def set_role(request: TableRequest, member_id: UUID) -> HttpResponse:
    seating.set_role(request.member, _member(request, member_id), request.POST.get("role", ""))
    return done(request)


@member_post
def leave_campaign(request: TableRequest) -> HttpResponse:
    seating.remove(request.member, request.member)
    return gone(request, f"You have left {request.campaign}.")


def _member(request: TableRequest, pk: UUID) -> Membership:
    return get_object_or_404(request.campaign.members, pk=pk)


def _characters(request: TableRequest) -> list[Employer]:
    return [each for each in loading.employers(request.campaign) if not each.is_party]


def _chosen(request: TableRequest) -> list[Employer]:
    ids = set(request.POST.getlist("employers")) - {""}
    chosen = [each for each in _characters(request) if str(each.id) in ids]
    if len(chosen) != len(ids):
        raise Http404
    return chosen
