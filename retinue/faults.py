"""The answer to a request that raised an exception."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from campaigns import disk_space
from retinue import health
from retinue.api.errors import fail, is_for_the_api


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it is handling the exception."""
    if not disk_space.is_the_cause_of(sys.exception()):
        return defaults.server_error(request)
    health.note_a_full_disk()
    if is_for_the_api(request):
        return fail(507, disk_space.FULL)
    return HttpResponse(render_to_string("507.html", {"message": disk_space.FULL}), status=507)
