"""The page for a request that names a host which is not in `ALLOWED_HOSTS`."""

from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port
from django.template.loader import render_to_string

View = Callable[[HttpRequest], HttpResponse]


def explain_refused_host(get_response: View) -> View:
    """A stranger's site can read this page, so it holds nothing that the request didn't."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            request.get_host()
        except DisallowedHost:
            return HttpResponseBadRequest(render_to_string("refused_host.html", _asked(request)))
        return get_response(request)

    return middleware


def _asked(request: HttpRequest) -> dict[str, str]:
    host = request.headers.get("Host", "")
    name, _ = split_domain_port(host)
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
    return {"address": f"{scheme}://{host}" if name else ""}
