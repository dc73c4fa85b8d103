from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path
from django.views.decorators.csrf import csrf_exempt

from retinue.api.docs import docs
from retinue.api.errors import fail
from retinue.api.root import api


@csrf_exempt
def nowhere(request: HttpRequest) -> HttpResponse:
    return fail(
        404, "There is no such route, or its id is not a UUID. /api/v1/docs lists the routes."
    )


generated, _, app_name = api.urls
urlpatterns = [
    *(each for each in generated if isinstance(each, URLPattern) and each.name != "api-root"),
    path("", docs, name="api-root"),
    path("docs", docs, name="docs"),
    re_path("", nowhere),
]
for route in urlpatterns:  # A token, where one is needed, stands in for signing in.
    login_not_required(route.callback)
