"""The question that every open page asks each second: has anything changed?"""

from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse

PATH = "/live"
_REVISION = """
    SELECT CASE WHEN m.role IN ('owner', 'gm') THEN c.revision ELSE c.public_revision END
    FROM campaigns_membership m
    JOIN campaigns_campaign c ON c.id = m.campaign_id
    LEFT JOIN campaigns_user u ON u.id = m.user_id
    WHERE m.live_token = %s AND c.deleted IS NULL AND (u.is_active OR m.role = 'watcher')
"""

View = Callable[[HttpRequest], HttpResponse]


def live_check(get_response: View) -> View:
    """Comes first among the middleware, so that a poll costs one query and no session."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != PATH:
            return get_response(request)
        with connection.cursor() as cursor:
            cursor.execute(_REVISION, [request.META.get("HTTP_X_LIVE_TOKEN", "")])
            found = cursor.fetchone()
        body = str(found[0]) if found else ""
        headers = {"Cache-Control": "no-store", "Content-Length": len(body)}
        return HttpResponse(body, "text/plain", status=200 if found else 404, headers=headers)

    return middleware
