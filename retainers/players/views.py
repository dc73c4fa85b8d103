from collections import defaultdict
from urllib.parse import urlsplit
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import seating
from campaigns.accounts import links
from campaigns.models import Membership
from campaigns.web.access import gm_page, gm_seating, member_page, read_key
from campaigns.web.links import absolute
from campaigns.web.replies import done, new_key, show, show_cached
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.models import Employer, Seat
from retainers.players import pages, seats


@member_page
def my_pay(request: TableRequest) -> HttpResponse:
    return show_cached(request, "players/pay.html", lambda: pages.pay(request))


@member_page
def party(request: TableRequest) -> HttpResponse:
    return show_cached(request, "players/party.html", lambda: pages.party(request))


@gm_page
def players(request: TableRequest) -> HttpResponse:
    campaign, played = request.campaign, defaultdict(set)
    for seat in Seat.objects.filter(member__campaign=campaign):
        played[seat.member_id].add(seat.employer_id)
    members = campaign.members.filter(role=Membership.Role.PLAYER).select_related("user")
    characters = _characters(request)
    context = {
        "title": "Players",
        "characters": characters,
        "unplayed": [each for each in characters if each.id not in set().union(*played.values())],
        "only_local": urlsplit(absolute("/", request)).hostname in {"127.0.0.1", "localhost"},
        "players": [
            (member, played[member.id], absolute(path, request) if path else "")
            for member in members.order_by("created")
            for path in [links.is_open(member) and links.invitation_path(member)]
        ],
        "days": links.INVITATION_LASTS.days,
    }
    return show(request, "players/players.html", context | new_key())


@gm_seating
@transaction.atomic
def invite(request: TableRequest) -> HttpResponse:
    chosen = _chosen(request)
    seats.give_employers(seating.invite(request.member, read_key(request)), chosen)
    messages.success(request, "Send the new link to your player.")
    return done(request)


@gm_seating
def seat(request: TableRequest, member_id: UUID) -> HttpResponse:
    seats.give_employers(_member(request, member_id), _chosen(request))
    messages.success(request, "Saved who plays whom.")
    return done(request)


@gm_seating
def remove(request: TableRequest, member_id: UUID) -> HttpResponse:
    member = _member(request, member_id)
    seating.remove(member)
    messages.success(request, f"{member.user} was removed." if member.user else "The link is void.")
    return done(request)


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
