"""Drawing a campaign's page: whole, kept from an earlier request, or within the dialog."""

import gzip
from collections.abc import Callable
from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.core.cache import caches
from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.web import stamps
from campaigns.web.fragments import fragment
from campaigns.web.packing import Packed
from campaigns.web.request import TableRequest

Context = dict[str, Any]
GAP = SafeString("<!--gap-->")
PRIVATE = {"Cache-Control": "private, no-store"}


def show(request: TableRequest, template: str, context: Context, status: int = 200) -> HttpResponse:
    """A page. Its template extends table.html, and its context has a `title`."""
    page = render_to_string(template, _about(request) | context, request)
    opening, ending = _shell(request, context["title"])
    return HttpResponse(opening + page + ending, status=status, headers=_headers(request))


def show_cached(request: TableRequest, template: str, build: Callable[[], Context]) -> HttpResponse:
    """A page that is drawn once per revision. It has no request, so it can hold no CSRF token.

    The context's `bulk`, a long list of encoded HTML, goes where the template prints `gap`.
    """
    member, cache = request.member, caches["pages"]
    key = f"{member.id.hex}:{template}:{bool(request.htmx)}"
    asked = (request.get_full_path(), stamps.held(request))
    version = (member.revision, member.role, member.read_to, asked)
    kept_at, title, packed = cache.get(key, (None, "", None))
    context = {} if kept_at == version else _about(request) | build() | {"gap": GAP}
    opening, ending = _shell(request, title := context.get("title", title))
    if context:
        before, _, after = (opening + render_to_string(template, context)).partition(GAP)
        packed = Packed.of((before.encode(), *context.get("bulk", ()), after.encode()))
        cache.set(key, (version, title, packed))
    body, headers = packed.ending_in(ending.encode()), _headers(request)
    if "gzip" not in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(gzip.decompress(body), headers=headers)
    return HttpResponse(
        body, headers=headers | {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    )


def show_dialog(
    request: TableRequest, template: str, context: Context, status: int = 200
) -> HttpResponse:
    """A fragment for the dialog or for its own place; or, opened by its URL, on a page."""
    target = request.META.get("HTTP_HX_TARGET", "page")
    if target == "page":
        return show(request, "dialog_page.html", context | {"fragment": template}, status)
    context = _about(request) | context | {"in_dialog": target == "dialog"}
    return HttpResponse(
        render_to_string(template, context, request), status=status, headers=PRIVATE
    )


def _about(request: TableRequest) -> Context:
    route = request.resolver_match and request.resolver_match.url_name
    return {
        "campaign": request.campaign,
        "member": request.member,
        "route": route,
        "as_player": request.member.as_player,
    }


def _shell(request: TableRequest, title: str) -> tuple[str, str]:
    """What stands before a page, and after it. htmx needs only the title and any notices."""
    context: Context = {"title": title, "page": GAP, "messages": messages.get_messages(request)}
    if not request.htmx:
        context |= {"head": fragment("head.html", True), "live_token": request.member.live_token}
        context |= {"is_watcher": request.member.is_watcher}
        context |= new_key() | {"csrf_token": get_token(request)}
    html = render_to_string("refresh.html" if request.htmx else "shell.html", context)
    opening, _, ending = html.partition(GAP)
    return opening, ending


def _headers(request: TableRequest) -> dict[str, str]:
    return PRIVATE | ({"HX-Retarget": "#page", "HX-Reswap": "morph"} if request.htmx else {})


def new_key() -> Context:
    return {"key": uuid4().hex}
