"""Answering a request that may work if it is sent again, unchanged."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from campaigns.acts import Busy

RETRY_AFTER = 2
NO_TURN_KEY = "retinue.no_turn"
"""Set in `request.META` by the server's front, for a write that has queued for too long."""


def try_again(request: HttpRequest, title: str, message: str) -> HttpResponse:
    """It is drawn without the request, whose user could only be read from the database."""
    options: dict[str, Any] = {"status": 503, "headers": {"Retry-After": RETRY_AFTER}}
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message, "field": "", "can_overrule": False}, **options)
    if "HX-Request" in request.headers:
        options["headers"] |= {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML"}
        notice = render_to_string("refused_notice.html", {"message": message, "again": []})
        return HttpResponse(notice, **options)
    context = {
        "title": title,
        "message": message,
        "action": request.get_full_path(),
        "again": _sent(request),
    }
    return HttpResponse(render_to_string("try_again.html", context), **options)


def _sent(request: HttpRequest) -> list[tuple[str, list[Any]]]:
    """A campaign's form, with its one-time key. No other is echoed, as it may hold a password."""
    if not request.path.startswith("/c/") or "key" not in request.POST or request.FILES:
        return []
    again = request.POST.copy()
    again.setdefault("next", request.headers.get("Referer", ""))
    return list(again.lists())


def busy(request: HttpRequest, fault: object = None) -> HttpResponse:
    return try_again(request, "Busy", Busy.message)


class BusyMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        return busy(request) if request.META.get(NO_TURN_KEY) else None

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        return busy(request) if isinstance(fault, Busy) else None
