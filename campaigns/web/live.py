"""The question that every open page asks: has anything changed?

This answers it at once. The server's front holds a request that says `?after=N` until it has.
"""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from campaigns.models import Membership

PATH = "/live"

View = Callable[[HttpRequest], HttpResponse]


def live_check(get_response: View) -> View:
    """Comes first among the middleware, so that asking costs one query and no session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != PATH:
            return get_response(request)
        token = request.META.get("HTTP_X_LIVE_TOKEN", "")
        found = Membership.objects.live_revisions([token]).get(token)
        body = str(found.revision) if found else ""
        headers = {"Cache-Control": "no-store", "Content-Length": len(body)}
        return HttpResponse(body, "text/plain", status=200 if found else 404, headers=headers)

    return middleware
