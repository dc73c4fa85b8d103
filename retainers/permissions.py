"""What a player may do to their own retinue or company, in a campaign that lets them."""

from uuid import UUID

from django.http import Http404

from campaigns.acts.rights import Right, right
from campaigns.models import Membership
from campaigns.web.access import must_be_gm
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.models import Engagement, Retainer, Seat

NOT_YOURS = "They are not in your retinue."


@right("pay", NOT_YOURS)
def to_pay(member: Membership, employer: UUID) -> bool:
    """A debt stays with its employer, whomever the retainer serves now."""
    return member.campaign.players_manage and _plays(member, employer)


@right("manage", NOT_YOURS)
def to_manage(member: Membership, retainer: UUID) -> bool:
    return any(to_pay.test(member, each) for each in _serves(retainer, "employer"))


@right("command", "That is not your company to command.")
def to_command(member: Membership, employer: UUID) -> bool:
    rules = member.campaign.system.companies
    return bool(rules and rules.players_command) and _plays(member, employer)


@right("lead", "They are not in your company.")
def to_lead(member: Membership, retainer: UUID) -> bool:
    return any(to_command.test(member, each) for each in _serves(retainer, "leader"))


def _plays(member: Membership, employer: UUID) -> bool:
    return Seat.objects.filter(member=member, pk=employer).exists()


def _serves(retainer: UUID, as_: str) -> list[UUID]:
    """Their `employer` or their `leader`, if they are in service."""
    running = Engagement.objects.filter(retainer=retainer, ended=None)
    return list(running.values_list(as_, flat=True))


def claim(request: TableRequest, needed: Right, over: UUID) -> None:
    """403 without the right. Otherwise any act of this request is done by it."""
    needed.require(request.member, over)
    if request.act:
        request.act.exercise(needed, over)


def own_engagement(request: TableRequest, pk: UUID) -> Engagement:
    _must_be_allowed(request)
    engagement = loading.find_engagement(request, pk)
    claim(request, to_pay, engagement.employer_id)
    if engagement.ended is None:
        claim(request, to_manage, engagement.retainer_id)
    return engagement


def own_retainer(request: TableRequest, pk: UUID) -> Retainer:
    _must_be_allowed(request)
    retainer = loading.find_retainer(request, pk)
    if not request.member.is_gm and not retainer.revealed:
        raise Http404
    claim(request, to_manage, retainer.id)
    return retainer


def own_service(request: TableRequest, retainer_id: UUID) -> Engagement:
    own_retainer(request, retainer_id)
    return loading.find_service(request, retainer_id)


def _must_be_allowed(request: TableRequest) -> None:
    if not request.campaign.players_manage:
        must_be_gm(request.member)
