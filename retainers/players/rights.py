"""What a player may do to their own retinue, in a campaign that lets them."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaigns.web.access import must_be_gm
from campaigns.web.request import TableRequest
from retainers import loading
from retainers.models import Engagement, Retainer, Seat


def own_engagement(request: TableRequest, pk: UUID) -> Engagement:
    _must_be_allowed(request)
    engagement = loading.find_engagement(request, pk)
    _must_play(request, engagement)
    return engagement


def own_retainer(request: TableRequest, pk: UUID) -> Retainer:
    _must_be_allowed(request)
    retainer = loading.find_retainer(request, pk)
    if not request.member.is_gm and not retainer.revealed:
        raise Http404
    _must_play(request, retainer.engagement if retainer.in_service else None)
    return retainer


def own_service(request: TableRequest, retainer_id: UUID) -> Engagement:
    own_retainer(request, retainer_id)
    return loading.find_service(request, retainer_id)


def _must_be_allowed(request: TableRequest) -> None:
    if not request.campaign.players_manage:
        must_be_gm(request.member)


def _must_play(request: TableRequest, engagement: Engagement | None) -> None:
    if request.member.is_gm:
        return
    if (
        not engagement
        or not Seat.objects.filter(member=request.member, pk=engagement.employer_id).exists()
    ):
        raise PermissionDenied("They are not in your retinue.")
