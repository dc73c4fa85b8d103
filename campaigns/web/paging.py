"""Pages of a long list. Nothing is counted, so no page grows with the list."""

import re

from django.http import Http404, HttpRequest


def page_number(request: HttpRequest) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", page := request.GET.get("page", "1")):
        raise Http404
    return int(page)


def neighbours(request: HttpRequest, page: int, has_older: bool) -> dict[str, str]:
    """The context of pager.html: the query strings of the pages on either side."""

    def query(number: int) -> str:
        changed = request.GET.copy()
        changed["page"] = str(number)
        return f"?{changed.urlencode()}"

    return {"newer": query(page - 1) if page > 1 else "", "older": query(page + 1) * has_older}
