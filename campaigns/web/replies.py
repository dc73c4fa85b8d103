"""How a write is answered: with the page that it leaves, or with a refusal."""

import copy
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import Truncator
from django_htmx.http import HttpResponseClientRedirect

from campaigns.acts import Objection
from campaigns.acts.undo import may_undo
from campaigns.models import Act
from campaigns.web.links import link
from campaigns.web.request import MemberRequest
from rules.refusal import Refusal

LINES_IN_A_NOTICE = 4
_resolved = lru_cache(maxsize=256)(resolve)


def done(request: MemberRequest, act: Act | None = None) -> HttpResponse:
    """Say what was done, on the page that the form names as `next` or else the one it was on.

    A control that shows its own result asks to be answered `quietly`.
    """
    if act and not ("quietly" in request.GET or request.POST.get("quietly")):
        is_own_secret = act.kind in Act.OWN_SECRETS and not act.public
        story = act.story if request.member.is_gm or is_own_secret else act.public_story
        offered = act.undoable and not act.undone and may_undo(request.member, act.id)
        undo = link("undo", request.campaign, act.id) if offered else ""
        messages.success(request, _notice(story), extra_tags=undo)
    home = link("roster", request.campaign)
    here = _here(request)
    there = _own_page(request, request.POST.get("next")) or here or home
    if not request.htmx:
        return HttpResponseRedirect(there, status=303)
    if there != here:
        return HttpResponseClientRedirect(there)
    try:
        return _get(request, there)
    except Http404:
        return HttpResponseClientRedirect(home)


def _notice(story: list[str]) -> str:
    """It travels in a cookie, so it is kept short."""
    shown = Truncator("\n".join(story[:LINES_IN_A_NOTICE])).chars(600)
    more = len(story[LINES_IN_A_NOTICE:])
    return f"{shown}\nAnd {more} more in the journal." if more else shown


def gone(request: MemberRequest, message: str) -> HttpResponse:
    """Back to the list of campaigns, from one that the user can no longer open."""
    messages.success(request, message)
    home = reverse("home")
    return (
        HttpResponseClientRedirect(home) if request.htmx else HttpResponseRedirect(home, status=303)
    )


def _here(request: MemberRequest) -> str | None:
    return _own_page(request, request.htmx.current_url or request.headers.get("Referer"))


def _own_page(request: MemberRequest, url: str | None) -> str | None:
    """The path and query of a URL, if it is within this campaign."""
    if not url or not url_has_allowed_host_and_scheme(url, request.get_host()):
        return None
    parts = urlsplit(url)
    if not parts.path.startswith(link("roster", request.campaign)):
        return None
    return parts.path + (f"?{parts.query}" if parts.query else "")


def _get(request: MemberRequest, url: str) -> HttpResponse:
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
    return _refusal(request, {"message": message, "again": []}, status)


def refused_with_overrule(request: MemberRequest, refusal: Refusal) -> HttpResponse:
    """As `refused`. If it is a limit of the game, a GM can send the same again and overrule it."""
    if not (isinstance(refusal, Objection) and request.member.is_gm):
        return refused(request, refusal.message)
    again = request.POST.copy()
    again.pop("csrfmiddlewaretoken", None)
    again["key"], again["overrule"] = uuid4().hex, "on"
    again.setdefault("next", _here(request) or "")
    return _refusal(request, {"message": refusal.message, "again": list(again.lists())}, 422)


def _refusal(request: HttpRequest, context: dict[str, Any], status: int) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return render(request, "refused.html", context, status=status)
    reply = render(request, "refused_notice.html", context, status=status)
    reply["HX-Retarget"], reply["HX-Reswap"] = "#notice", "innerHTML"
    return reply
