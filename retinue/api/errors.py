"""One shape for every error of the API, including those that Django itself answers."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from retinue.api.replies import Error

JSON = "application/json"
REASONS = {
    400: "The request can’t be read, or is for a host name that this site doesn’t answer to.",
    405: "That route doesn’t take this method. The Allow header lists those that it does.",
    500: "Something broke. The server’s log says what. A retry with an Idempotency-Key is safe.",
}


def fail(status: int, message: str, field: str | None = None, **more: bool) -> HttpResponse:
    body = Error(error=message, field=field or "", **more).model_dump_json()
    return HttpResponse(body, JSON, status)


def is_for_the_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


class JsonErrorsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        reply = self.get_response(request)
        status = reply.status_code
        if status >= 400 and is_for_the_api(request) and JSON not in reply.get("Content-Type", ""):
            reply.content = fail(status, REASONS.get(status, f"{reply.reason_phrase}.")).content
            reply["Content-Type"], reply["Content-Length"] = JSON, len(reply.content)
        return reply
