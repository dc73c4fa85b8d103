"""Each member and open link, as the GM's Players page lists them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import segno

from campaigns import link_holders
from campaigns.accounts import links
from campaigns.models import Membership
from campaigns.web.links import absolute
from campaigns.web.request import MemberRequest
from retainers.actions import read_only_links
from retainers.models import Employer, Engagement, Seat, Watch


class MemberRow(NamedTuple):
    """One member or link on the Players page."""

    member: Membership
    plays: set[UUID]
    choices: list[Employer]
    """Whom they could play. Someone dead or retired is offered while they owe anything."""
    watching: Employer | None
    is_link: bool
    link: str
    """Empty unless this GM has been shown it."""
    qr: str
    knows: str
    """In words, the links that go if this member stops being a GM."""


def member_rows(request: MemberRequest, characters: Sequence[Employer]) -> list[MemberRow]:
    campaign, played = request.campaign, defaultdict(set)
    for seat in Seat.objects.filter(member__campaign=campaign):
        played[seat.member_id].add(seat.employer_id)
    watches = Watch.objects.filter(member__campaign=campaign).select_related("employer")
    watched = {each.member_id: read_only_links.succession(each.employer)[-1] for each in watches}
    debts = Engagement.of(campaign).unpaid().order_by()
    debtors = set(debts.values_list("employer", flat=True).distinct())
    choices = [each for each in characters if not each.fate or each.id in debtors]
    members = list(campaign.members.select_related("user").order_by("created"))
    known = link_holders.known_links(members)
    rows = []
    for member in members:
        link = qr = ""
        if member in known[request.member.id] and (request.member.is_owner or not member.is_gm):
            path = read_only_links.path if member.is_watcher else links.invitation_path
            link = absolute(path(member), request)
            qr = _qr_code(link) if member.is_watcher or member.is_table_link else ""
        row = MemberRow(
            member=member,
            plays=played[member.id],
            choices=choices,
            watching=watched.get(member.id),
            is_link=member.is_working_link,
            link=link,
            qr=qr,
            knows=link_holders.describe(known[member.id]),
        )
        rows.append(row)
    return rows


def _qr_code(url: str) -> str:
    code = segno.make(url, micro=False)
    return str(code.svg_inline(light="#fff", omitsize=True, title="The link as a QR code"))
