"""Drawing a campaign's page: whole, kept from an earlier request, or within the dialog."""

import re
import zlib
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from django.core.cache import caches
from django.http import HttpResponse
from django.template.loader import render_to_string

from campaigns.web.request import MemberRequest

Context = dict[str, Any]
PRIVATE = {"Cache-Control": "private, no-store"}


def show(
    request: MemberRequest, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """A page. Its template extends campaign.html, and its context has a `title`."""
    html = render_to_string(template, page_context(request) | context, request)
    return _in_shell(request, context["title"], html, status)


def show_cached(
    request: MemberRequest, template: str, build: Callable[[], Context]
) -> HttpResponse:
    """A page that is drawn again only when its member, its address or the campaign has changed.

    Its template is given no request, so it can hold no CSRF token and no notice.
    """
    member, cache = request.member, caches["pages"]
    key = f"{member.id.hex}:{template}"
    version = (
        request.get_full_path(),
        member.revision,
        member.role,
        member.read_to,
        member.looking_at,
    )
    kept_version, title, compressed = cache.get(key, (None, "", b""))
    if kept_version == version:
        return _in_shell(request, title, zlib.decompress(compressed).decode())
    context = page_context(request) | build()
    html = render_to_string(template, context)
    # A long roster is a megabyte, and every worker keeps its own pages.
    cache.set(key, (version, context["title"], zlib.compress(html.encode(), level=1)))
    return _in_shell(request, context["title"], html)


def show_dialog(
    request: MemberRequest, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """A template for the dialog or for its own place; or, opened by its URL, on a page."""
    target = request.META.get("HTTP_HX_TARGET", "page")
    context = context | {"in_dialog": target == "dialog"}
    if target == "page":
        return show(request, "dialog_page.html", context | {"dialog_template": template}, status)
    html = render_to_string(template, page_context(request) | context, request)
    return HttpResponse(html, status=status, headers=PRIVATE)


def shown_revision(request: MemberRequest) -> int | None:
    """The revision of the page that a browser shows, if it can take the changed parts alone."""
    sent = request.headers.get("X-Shown-Revision", "")
    return int(sent) if request.htmx and re.fullmatch(r"[0-9]{1,18}", sent) else None


def page_context(request: MemberRequest) -> Context:
    """What every template within a campaign can use."""
    return {
        "campaign": request.campaign,
        "member": request.member,
        "route": request.resolver_match and request.resolver_match.url_name,
        "as_player": request.member.as_player,
    }


def _in_shell(request: MemberRequest, title: str, page: str, status: int = 200) -> HttpResponse:
    """Adds what is new with each request. htmx needs only the title and any notices."""
    context = {"title": title, "page": page, "member": request.member} | new_key()
    html = render_to_string("refresh.html" if request.htmx else "shell.html", context, request)
    swap = {"HX-Retarget": "#page", "HX-Reswap": "morph"} if request.htmx else {}
    return HttpResponse(html, status=status, headers=PRIVATE | swap)


def new_key() -> Context:
    return {"key": uuid4().hex}
