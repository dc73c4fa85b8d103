"""The answer to a request that raised an exception."""

import sys

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from campaigns import disk_space
from campaigns.acts.waiting import is_lock_timeout
from campaigns.web.try_again import try_again
from retinue import health
from retinue.api.errors import fail, is_for_the_api


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it is handling the exception."""
    fault = sys.exception()
    if disk_space.is_the_cause_of(fault):
        return _full_disk(request)
    if _is_an_outage(fault):
        return try_again(request, "The database is not answering", _outcome(request))
    return defaults.server_error(request)


def _is_an_outage(fault: BaseException | None) -> bool:
    """SQLite is never away, but another program can keep it locked."""
    if not isinstance(fault, OperationalError | InterfaceError):
        return False
    return connection.vendor == "postgresql" or is_lock_timeout(fault)


def _outcome(request: HttpRequest) -> str:
    """The connection may have been lost just after a commit, and just before word of it."""
    if request.method != "POST":
        return "The database is not answering. Try again in a moment."
    how = " with the same Idempotency-Key" if is_for_the_api(request) else ""
    return (
        "The database did not answer, so it isn’t known whether this was saved. "
        f"Send it again{how}: nothing will be done twice."
    )


def _full_disk(request: HttpRequest) -> HttpResponse:
    health.note_a_full_disk()
    if is_for_the_api(request):
        return fail(507, disk_space.FULL)
    return HttpResponse(render_to_string("507.html", {"message": disk_space.FULL}), status=507)
