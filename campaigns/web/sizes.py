"""Limits on the size of a request's body, which the server's front applies as it arrives.

A body is read whole or not at all, so that an act never takes a missing part for a default.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from campaigns.web import replies
from rules import limits

View = TypeVar("View", bound=Callable[..., Any])
WRAPPING = 100_000
"""Room for a form's other fields."""
FAULT_KEY = "retinue.body_fault"
"""Where in `request.META` the front leaves a `BodyFault`."""


@dataclass(frozen=True)
class BodyFault:
    status: int
    message: str
    is_still_arriving: bool = True


BROKEN_OFF = BodyFault(400, "Only part of the request arrived. Send it again.", False)
TOO_SLOW = BodyFault(408, "The request took too long to arrive. Send it again.", False)
STOPPING = BodyFault(503, "The server is stopping. Send it again in a moment.", False)
NO_ROOM = BodyFault(503, "The server has no room for that upload just now. Try again later.")
TOO_MANY_FIELDS = BodyFault(413, f"The limit is {limits.FORM_FIELDS:,} fields in one form.")


def max_body_size(size: int, refusal: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        view.size_limit = (size + WRAPPING, refusal)  # type: ignore[attr-defined]
        return view

    return decorate


def too_large(path: str, size: int) -> BodyFault | None:
    if size <= WRAPPING:
        return None
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    try:
        most, refusal = resolve(path).func.size_limit  # type: ignore[attr-defined]
    except (Resolver404, AttributeError):
        most, refusal = usual, f"The limit is {usual // limits.MB} MB in one request."
    return BodyFault(413, refusal) if size > most else None


class SizeLimitMiddleware(MiddlewareMixin):
    """Says why a body was refused. It runs before the CSRF middleware, which would miss its token.

    It checks the stated length too, for a server that has no front, such as `runserver`.
    """

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        fault = request.META.get(FAULT_KEY)
        if not fault and (stated := request.META.get("CONTENT_LENGTH", "")).isdecimal():
            fault = too_large(request.path_info, int(stated))
        fault = fault or _too_many_fields(request)
        return _refuse(request, fault.status, fault.message) if fault else None


def _too_many_fields(request: HttpRequest) -> BodyFault | None:
    try:
        if not request.path.startswith("/api/"):
            request.POST  # noqa: B018 - reading it parses the body
    except TooManyFieldsSent:
        return TOO_MANY_FIELDS
    return None


def _refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message, "field": "", "can_overrule": False}, status=status)
    return replies.refused(request, message, status=status)
