"""The API's routes for who is at the table, and for archiving. None of its POSTs is an act.

A token can't make anyone a GM, since that would outlast the token.
"""

from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from pydantic import Field, StrictBool

from campaigns import archiving, memberships
from campaigns.models import Membership
from retainers.actions import read_only_links, seats
from retainers.display.members import member_rows
from retainers.models import Employer
from retainers.views.lookups import find_characters, find_employer, find_watch
from retinue.api.access import ApiRequest, under_the_lock
from retinue.api.replies import Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal


class Member(FrozenModel):
    id: UUID
    name: str | None = Field(description="Null for an invitation or a read-only link.")
    role: str
    plays: list[UUID]
    shows: UUID | None = Field(description="The character, for a read-only link.")
    url: str | None = Field(
        description="Of a player’s link that this GM has been shown, for a token that can write."
    )


class Seating(FrozenModel):
    employers: list[UUID] = Field(
        default_factory=list, max_length=limits.RETAINERS, description="The characters they play."
    )


class Showing(FrozenModel):
    employer: UUID


class Archived(FrozenModel):
    archived: StrictBool


@get("/members", Page[Member])
def members(request: ApiRequest) -> Page[Member]:
    """Members, invitations and read-only links, the earliest first. For a GM."""
    memberships.must_be_gm(request.member)
    return _members(request)


def _members(request: ApiRequest) -> Page[Member]:
    items = [
        Member(
            id=row.member.id,
            name=row.member.user.username if row.member.user else None,
            role=row.member.role,
            plays=sorted(row.plays),
            shows=row.watching.id if row.watching else None,
            url=None if request.auth.read_only or row.member.is_gm else row.link or None,
        )
        for row in member_rows(request, [])
        if not row.member.is_table_link
    ]
    return Page[Member](items=items, next=None)


def _member(request: ApiRequest, pk: UUID) -> Membership:
    member: Membership = get_object_or_404(request.campaign.members, pk=pk)
    if member.is_table_link:
        raise Http404
    return member


def _characters(request: ApiRequest, body: Seating) -> list[Employer]:
    return find_characters(request, {str(each) for each in body.employers})


@post("/members", Page[Member])
def invite(request: ApiRequest, body: Seating = Seating()) -> Page[Member]:
    """Make an invitation for one player. It is the last of the reply."""
    with under_the_lock(request) as gm:
        invited = memberships.invite(gm, Membership.Role.PLAYER)
        seats.give_employers(invited, _characters(request, body))
    return _members(request)


@post("/members/read-only-link", Page[Member])
def make_read_only_link(request: ApiRequest, body: Showing) -> Page[Member]:
    """It shows one character’s retinue to anyone who has it, and is the last of the reply."""
    with under_the_lock(request) as gm:
        read_only_links.open_link(gm, find_employer(request, body.employer))
    return _members(request)


@post("/members/{uuid:member_id}/shows", Page[Member])
def point_read_only_link(request: ApiRequest, member_id: UUID, body: Showing) -> Page[Member]:
    with under_the_lock(request):
        read_only_links.change_employer(find_watch(request, member_id), str(body.employer))
    return _members(request)


@post("/members/{uuid:member_id}/link", Page[Member])
def show_link(request: ApiRequest, member_id: UUID) -> Page[Member]:
    """Be shown a link that another GM made."""
    with under_the_lock(request) as gm:
        link = get_object_or_404(request.campaign.members, pk=member_id, user=None)
        memberships.show_link(gm, link)
    return _members(request)


@post("/members/{uuid:member_id}/seat", Page[Member])
def seat(request: ApiRequest, member_id: UUID, body: Seating) -> Page[Member]:
    """These become their characters, whoever played them before."""
    with under_the_lock(request):
        seats.give_employers(_member(request, member_id), _characters(request, body))
    return _members(request)


@post("/members/{uuid:member_id}/remove", Page[Member])
def remove_member(request: ApiRequest, member_id: UUID) -> Page[Member]:
    """Remove someone else, or void a link."""
    with under_the_lock(request) as gm:
        if (member := _member(request, member_id)) == gm:
            raise Refusal("A token can’t remove its own holder. Leave by the Players page.")
        memberships.remove(gm, member)
    return _members(request)


@post("/archive", Archived)
def archive(request: ApiRequest, body: Archived) -> Archived:
    """Archive the campaign, or bring it back. For the owner."""
    with under_the_lock(request) as gm:
        archiving.set_archived(gm, body.archived)
    return body
