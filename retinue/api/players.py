"""The API's routes for seating a table, and for a player's news. None of its POSTs is an act."""

from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import Field, StrictBool

from campaigns import link_holders, table_links
from campaigns.accounts.links import invitation_path
from campaigns.journal import entries, news
from campaigns.memberships import must_be_gm
from campaigns.models.campaign import INVITATION_LASTS
from campaigns.web.links import absolute
from retainers.actions import joining
from retinue.api import replies
from retinue.api.access import ApiRequest, under_the_lock
from retinue.api.replies import Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel


class TableLink(FrozenModel):
    url: str | None = Field(description="Null unless it works and this GM has been shown it.")
    expires: datetime | None = Field(description="Null if there is no link.")


class Claim(FrozenModel):
    name: str
    sheet: dict[str, Any]
    character: UUID | None = Field(description="Null if approval would make them.")
    is_taken: bool = Field(description="Someone plays them already, and keeps them.")
    is_contested: bool = Field(description="Someone else who is waiting has named them too.")


class JoinRequest(FrozenModel):
    id: UUID = Field(description="It changes whenever the player asks for something else.")
    name: str
    is_waiting: bool = Field(description="False for one who was turned away.")
    claims: list[Claim]


class Chosen(FrozenModel):
    requests: list[UUID] = Field(max_length=limits.PEOPLE_BY_A_LINK)


class Approval(Chosen):
    with_characters: StrictBool = Field(True, description="False seats them with none.")


@get("/table-link", TableLink)
def table_link(request: ApiRequest) -> TableLink:
    """The one link by which the whole table asks to join."""
    must_be_gm(request.member)
    return _link(request)


def _link(request: ApiRequest) -> TableLink:
    if not (link := table_links.link_of(request.campaign)):
        return TableLink(url=None, expires=None)
    is_known = link in link_holders.known_to(request.member)
    url = absolute(invitation_path(link), request) if is_known else None
    return TableLink(url=url, expires=link.created + INVITATION_LASTS)


@post("/table-link", TableLink)
def renew_table_link(request: ApiRequest) -> TableLink:
    """Make it, in place of any other. Those who were waiting must ask again."""
    with under_the_lock(request) as gm:
        table_links.renew(gm)
    return _link(request)


@post("/table-link/revoke", TableLink)
def revoke_table_link(request: ApiRequest) -> TableLink:
    with under_the_lock(request) as gm:
        table_links.revoke(gm)
    return TableLink(url=None, expires=None)


@get("/join-requests", Page[JoinRequest])
def join_requests(request: ApiRequest) -> Page[JoinRequest]:
    """Those who are waiting or were turned away, the earliest first."""
    must_be_gm(request.member)
    return _requests(request)


def _requests(request: ApiRequest) -> Page[JoinRequest]:
    items = [
        JoinRequest(
            id=each.request.ticket,
            name=each.request.user.username,
            is_waiting=each.is_waiting,
            claims=[_claim(claim) for claim in each.claims],
        )
        for each in joining.applicants(request.campaign)
    ]
    return Page[JoinRequest](items=items, next=None)


def _claim(claim: joining.CharacterClaim) -> Claim:
    return Claim(**claim._asdict() | {"character": claim.character and claim.character.id})


@post("/join-requests/approve", Page[JoinRequest])
def approve(request: ApiRequest, body: Approval) -> Page[JoinRequest]:
    """All of these are seated, or none. The reply lists those who are left."""
    with under_the_lock(request) as gm:
        people = joining.chosen(gm.campaign, [str(each) for each in body.requests])
        joining.approve(gm, people, body.with_characters)
    return _requests(request)


@post("/join-requests/turn-away", Page[JoinRequest])
def turn_away(request: ApiRequest, body: Chosen) -> Page[JoinRequest]:
    with under_the_lock(request) as gm:
        people = joining.chosen(gm.campaign, [str(each) for each in body.requests])
        table_links.turn_away(gm, [each.request for each in people])
    return _requests(request)


@get("/news", Page[replies.JournalAct])
def unread(request: ApiRequest) -> Page[replies.JournalAct]:
    """The latest of what others have done in plain sight since it was last marked as read."""
    return _news(request)


def _news(request: ApiRequest) -> Page[replies.JournalAct]:
    acts = list(news.unread(request.member).public()[: news.MOST_COUNTED])
    return Page[replies.JournalAct](items=replies.journal_acts(acts, for_gm=False), next=None)


@post("/news/{uuid:act_id}/read", Page[replies.JournalAct])
def mark_read(request: ApiRequest, act_id: UUID) -> Page[replies.JournalAct]:
    """This act and all before it. The reply is what is still unread."""
    with under_the_lock(request, gm_only=False) as member:
        news.mark_read(request.member, entries.find_act(member, act_id))
    return _news(request)
