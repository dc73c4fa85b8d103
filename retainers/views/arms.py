from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaigns.web.access import button_view
from campaigns.web.request import ActRequest
from retainers.actions.arms import redraw_arms
from retainers.models import Employer, Retainer
from retainers.views.lookups import own_person
from rules import heraldry

A_MONTH = 30 * 24 * 60 * 60


@login_not_required
@require_safe
@cache_control(public=True, max_age=A_MONTH, immutable=True)
def image(request: HttpRequest, arms: int) -> HttpResponse:
    """The address names a design and not a person, so anyone may fetch it and keep it."""
    if arms >= heraldry.ARMS:
        raise Http404
    drawn = render_to_string("story/arms.svg", {"blazon": heraldry.blazon(arms)})
    return HttpResponse(drawn, content_type="image/svg+xml")


@button_view(players=True)
def redraw_retainer(request: ActRequest, retainer_id: UUID) -> None:
    redraw_arms(request.act, own_person(request, retainer_id, Retainer))


@button_view(players=True)
def redraw_employer(request: ActRequest, employer_id: UUID) -> None:
    redraw_arms(request.act, own_person(request, employer_id, Employer))
