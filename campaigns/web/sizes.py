"""A request that is too large is refused by its stated length, before any of it is read."""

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


def takes_up_to(size: int, refusal: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        view.size_limit = (size + WRAPPING, refusal)  # type: ignore[attr-defined]
        return view

    return decorate


class SizeLimit(MiddlewareMixin):
    """Stands before the CSRF middleware, which would read the whole body."""

    def process_view(self, request: HttpRequest, view: object, *ids: Any) -> HttpResponse | None:
        if not (length := request.META.get("CONTENT_LENGTH", "")).isdecimal():
            return None
        usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        most, refusal = getattr(view, "size_limit", None) or (
            usual,
            f"The limit is {usual // limits.MB} MB in one request.",
        )
        if int(length) <= most:
            return None
        if request.path.startswith("/api/"):
            return JsonResponse({"error": refusal, "field": "", "can_overrule": False}, status=413)
        return replies.refused(request, refusal, status=413)
