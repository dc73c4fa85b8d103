"""Answering a request whose work has become a job."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Job
from campaigns.web.rendering import PRIVATE

ASK_AGAIN = "X-Ask-Again"
"""The server's front keeps a reply with this header to itself, and asks for that path instead."""


def is_from_a_browser(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "") or "HX-Request" in request.headers


def wait_for(request: HttpRequest, job: Job) -> HttpResponse:
    """A browser is shown the progress. A program's request is held, until it gets the result."""
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(job.get_absolute_url())
    if is_from_a_browser(request):
        return HttpResponseRedirect(job.get_absolute_url(), status=303)
    headers = {ASK_AGAIN: job.result_url, "Location": job.result_url, "Retry-After": "1"}
    return HttpResponse(status=202, headers=PRIVATE | headers)
