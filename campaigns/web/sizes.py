"""Limits on the size of a request's body.

A body is read whole or not at all, so that an act never takes a missing part for a default.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from campaigns.web import replies
from rules import limits

View = TypeVar("View", bound=Callable[..., Any])
WRAPPING = 100_000
"""Room for a form's other fields."""


def max_body_size(size: int, refusal: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        view.size_limit = (size + WRAPPING, refusal)  # type: ignore[attr-defined]
        return view

    return decorate


class SizeLimitMiddleware(MiddlewareMixin):
    """Refuses an oversized body. It runs before the CSRF middleware, which would read all of it."""

    def process_view(self, request: HttpRequest, view: object, *ids: Any) -> HttpResponse | None:
        if request.method == "POST" and _hides_its_length(request):
            return _refuse(request, 411, "Send the body with a Content-Length, not in chunks.")
        if not (stated := request.META.get("CONTENT_LENGTH", "")).isdecimal():
            return None
        length, usual = int(stated), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        most, refusal = getattr(view, "size_limit", None) or (
            usual,
            f"The limit is {usual // limits.MB} MB in one request.",
        )
        if length > most:
            return _refuse(request, 413, refusal)
        # Only a campaign file can be larger, and its reader notices a missing end.
        if length <= usual and len(request.body) < length:
            return _refuse(request, 400, "Only part of the request arrived. Send it again.")
        return None


def _hides_its_length(request: HttpRequest) -> bool:
    """Django would read such a body as empty. HTTP/2 can stream one without saying so."""
    if "HTTP_TRANSFER_ENCODING" in request.META:
        return True
    is_http_1 = request.META["SERVER_PROTOCOL"].startswith("HTTP/1")
    return not is_http_1 and not request.META.get("CONTENT_LENGTH")


def _refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message, "field": "", "can_overrule": False}, status=status)
    return replies.refused(request, message, status=status)
