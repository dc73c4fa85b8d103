"""How a campaign's views answer: with a page, with the page after an act, or with a refusal."""

import copy
import gzip
from collections.abc import Callable
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from django.contrib import messages
from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Act
from campaigns.web import stamps
from campaigns.web.fragments import fragment
from campaigns.web.links import link
from campaigns.web.packing import Packed
from campaigns.web.request import TableRequest

Context = dict[str, Any]
LINES_IN_A_NOTICE = 4
GAP = SafeString("<!--gap-->")
PRIVATE = {"Cache-Control": "private, no-store"}
_resolved = lru_cache(maxsize=256)(resolve)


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
    context = {"title": title, "page": GAP, "messages": messages.get_messages(request)}
    if not request.htmx:
        context |= {"head": fragment("head.html", True), "live_token": request.member.live_token}
        context |= new_key() | {"csrf_token": get_token(request)}
    html = render_to_string("refresh.html" if request.htmx else "shell.html", context)
    opening, _, ending = html.partition(GAP)
    return opening, ending


def _headers(request: TableRequest) -> dict[str, str]:
    return PRIVATE | ({"HX-Retarget": "#page", "HX-Reswap": "morph"} if request.htmx else {})


def new_key() -> Context:
    return {"key": uuid4().hex}


def done(request: TableRequest, act: Act | None = None) -> HttpResponse:
    """Say what was done, on the page that the form names as `next` or else the one it was on."""
    if act:
        story = act.story if request.member.is_gm else act.public_story
        undo = link("undo", request.campaign, act.id) if act.undoable and not act.undone else ""
        messages.success(request, "\n".join(story[:LINES_IN_A_NOTICE])[:600], extra_tags=undo)
    home = link("roster", request.campaign)
    here = _own_page(request, request.htmx.current_url or request.headers.get("Referer"))
    there = _own_page(request, request.POST.get("next")) or here or home
    if not request.htmx:
        return HttpResponseRedirect(there, status=303)
    if there != here:
        return HttpResponseClientRedirect(there)
    try:
        return _get(request, there)
    except Http404:
        return HttpResponseClientRedirect(home)


def gone(request: TableRequest, message: str) -> HttpResponse:
    """Back to the list of campaigns, from one that the user can no longer open."""
    messages.success(request, message)
    home = reverse("home")
    return (
        HttpResponseClientRedirect(home) if request.htmx else HttpResponseRedirect(home, status=303)
    )


def _own_page(request: TableRequest, url: str | None) -> str | None:
    """The path and query of a URL, if it is within this campaign."""
    if not url or not url_has_allowed_host_and_scheme(url, request.get_host()):
        return None
    parts = urlsplit(url)
    if not parts.path.startswith(link("roster", request.campaign)):
        return None
    return parts.path + (f"?{parts.query}" if parts.query else "")


def _get(request: TableRequest, url: str) -> HttpResponse:
    """Draw a page in this same request, which spares the browser a second one."""
    parts = urlsplit(url)
    match = _resolved(parts.path)
    page = copy.copy(request)
    page.method, page.path, page.resolver_match = "GET", parts.path, match
    page.META = request.META | {"QUERY_STRING": parts.query, "HTTP_HX_TARGET": "page"}
    page.GET, page.POST = QueryDict(parts.query), QueryDict()
    reply: HttpResponse = match.func(page, **match.kwargs)
    return reply


def refused(request: HttpRequest, message: str, status: int = 422) -> HttpResponse:
    """A refusal that has no form to stand beside."""
    if "HX-Request" not in request.headers:
        return render(request, "refused.html", {"message": message}, status=status)
    reply = render(request, "refused.html#notice", {"message": message}, status=status)
    reply["HX-Retarget"], reply["HX-Reswap"] = "#notice", "innerHTML"
    return reply
