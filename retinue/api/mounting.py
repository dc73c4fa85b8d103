"""The API has a URLconf of its own, so a worker that never serves it never loads its 8 MiB."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def api_urls(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith("/api/"):
            request.urlconf = "retinue.api.urls"  # type: ignore[attr-defined]
        return get_response(request)

    return middleware
