from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.web.access import locked_view
from campaigns.web.dispatch import read_key
from campaigns.web.once import once
from campaigns.web.rendering import show_cached
from campaigns.web.request import MemberRequest
from retainers.actions import read_only_links
from retainers.display import manifest, player_pages
from retainers.models import Watch
from retainers.views.lookups import find_employer, find_watch

COOKIE = "watch"


@once
@locked_view()
def make_link(request: MemberRequest, employer_id: UUID) -> None:
    read_key(request)
    read_only_links.open_link(request.member, find_employer(request, employer_id))
    messages.success(request, "Anyone with the new link can watch that retinue.")


@once
@locked_view()
def point_link(request: MemberRequest, member_id: UUID) -> None:
    employer = read_only_links.change_employer(
        find_watch(request, member_id), request.POST.get("employer", "")
    )
    messages.success(request, f"That link now shows {employer}’s retinue.")


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def watch(request: MemberRequest, watch_id: UUID) -> HttpResponse:
    """The page's script posts the token from the fragment once, and a cookie then holds it."""
    watches = Watch.objects.filter(pk=watch_id, member__campaign__deleted=None)
    found = watches.select_related("member__campaign", "employer").first()
    token = request.POST.get("token") or request.COOKIES.get(COOKIE, "")
    if found and read_only_links.token_matches(found.member, token):
        reply = _enter(request, token) if request.method == "POST" else _show(request, found)
    elif found and request.method != "POST" and not request.htmx:
        reply = render(request, "players/watch.html")
    else:
        reply = render(request, "players/watch_closed.html", status=404)
    reply["X-Robots-Tag"] = "noindex, nofollow"
    return reply


def _enter(request: MemberRequest, token: str) -> HttpResponse:
    reply = redirect(request.path)
    lasts, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    reply.set_cookie(
        COOKIE, token, lasts, path=request.path, secure=secure, httponly=True, samesite="Lax"
    )
    return reply


def _show(request: MemberRequest, found: Watch) -> HttpResponse:
    request.member, request.campaign = found.member, found.member.campaign
    if "manifest" in request.GET:
        return manifest.of_link(found.member)
    *before, shown = read_only_links.succession(found.employer)
    request.member.looking_at = shown.id
    request.member.looked_at_before = tuple(each.id for each in before)
    page, build = player_pages.home(request)
    return show_cached(
        request, "players/watching.html", lambda: build() | {"layout": page, "watched": shown}
    )
