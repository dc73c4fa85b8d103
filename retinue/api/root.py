"""The API as a whole: its routers, and one shape for every error."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI, errors
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from pydantic_core import from_json, to_json

from calculators import throttle
from campaigns.acts import Busy, KeyReused, Objection
from campaigns.models import Membership
from campaigns.web.rendering import PRIVATE
from campaigns.web.try_again import busy
from retinue.api import (  # noqa: F401 - they add routes
    action_routes,
    encounters,
    expeditions,
    exports,
    gear,
    house_rules,
    importing,
    members,
    overviews,
    players,
    reading,
    requests,
    rewards,
    routing,
    story,
    table_rolls,
    tools,
    webhooks,
    writing,
)
from retinue.api.access import Bearer
from retinue.api.errors import fail
from rules.refusal import Refusal


class Json(Parser, BaseRenderer):
    """pydantic's, which is quicker than the standard library's and refuses broken Unicode."""

    media_type = "application/json"

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body, allow_inf_nan=False)

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


class Api(NinjaAPI):
    def create_temporal_response(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(content_type=self.get_content_type(), headers=PRIVATE)


api = Api(
    title="Retinue",
    version="1",
    urls_namespace="api",
    docs_url=None,
    auth=Bearer(),
    parser=Json(),
    renderer=Json(),
)
api.add_router("", routing.router)
api.add_router("/tools", tools.router)


def _refused(request: HttpRequest, fault: Any) -> HttpResponse:
    return fail(422, fault.message, fault.field, can_overrule=isinstance(fault, Objection))


def _invalid(request: HttpRequest, fault: Any) -> HttpResponse:
    source, *path = fault.errors[0]["loc"]
    named = path[1:] if source == "body" else path
    return fail(422, f"{fault.errors[0]['msg']}.", ".".join(map(str, named)))


def _unauthenticated(request: HttpRequest, fault: Any) -> HttpResponse:
    reply = fail(401, "Send a token that still works, as “Authorization: Bearer …”.")
    reply["WWW-Authenticate"] = "Bearer"
    return reply


for kind, handler in {
    Refusal: _refused,
    Busy: busy,
    errors.ValidationError: _invalid,
    errors.AuthenticationError: _unauthenticated,
    Membership.DoesNotExist: _unauthenticated,
    errors.Throttled: lambda request, fault: fail(429, throttle.REFUSAL),
    errors.HttpError: lambda request, fault: fail(422, "The body is not JSON."),
    PermissionDenied: lambda request, fault: fail(403, str(fault)),
    Http404: lambda request, fault: fail(404, "There is no such thing in this campaign."),
    KeyReused: lambda request, fault: fail(
        409, "That Idempotency-Key was used for another request."
    ),
}.items():
    api.add_exception_handler(kind, handler)
