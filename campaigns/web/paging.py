"""Pages of a long list. Nothing is counted, so no page grows with the list."""

import re
from urllib.parse import urlencode

from django.http import Http404, HttpRequest


def page_number(request: HttpRequest) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", page := request.GET.get("page", "1")):
        raise Http404
    return int(page)


def with_query(request: HttpRequest, **changes: object) -> str:
    """This page's query string, with some values changed. An empty one is dropped."""
    return "?" + urlencode({key: v for key, v in (request.GET.dict() | changes).items() if v})


def neighbours(request: HttpRequest, page: int, has_older: bool) -> dict[str, str]:
    """For the `pager` macro: the query strings of the pages on either side."""
    return {
        "newer": with_query(request, page=page - 1) if page > 1 else "",
        "older": with_query(request, page=page + 1) if has_older else "",
    }
