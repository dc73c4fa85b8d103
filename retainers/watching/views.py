from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns.web.access import gm_post, read_key
from campaigns.web.replies import done
from campaigns.web.request import TableRequest
from campaigns.web.showing import show_cached
from retainers.loading import find_employer
from retainers.models import Watch
from retainers.players import pages
from retainers.watching import links

COOKIE = "watch"


@gm_post
def make_link(request: TableRequest, employer_id: UUID) -> HttpResponse:
    links.open_link(request.member, read_key(request), find_employer(request, employer_id))
    messages.success(request, "Anyone with the new link can watch that retinue.")
    return done(request)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def watch(request: TableRequest, watch_id: UUID) -> HttpResponse:
    """The page's script posts the token from the fragment once, and a cookie then holds it."""
    watches = Watch.objects.filter(pk=watch_id, member__campaign__deleted=None)
    found = watches.select_related("member__campaign").first()
    token = request.POST.get("token") or request.COOKIES.get(COOKIE, "")
    if found and links.opens(found.member, token):
        reply = _enter(request, token) if request.method == "POST" else _show(request, found)
    elif found and request.method != "POST" and not request.htmx:
        reply = render(request, "players/watch.html")
    else:
        reply = render(request, "players/watch_closed.html", status=404)
    reply["X-Robots-Tag"] = "noindex, nofollow"
    return reply


def _enter(request: TableRequest, token: str) -> HttpResponse:
    reply = redirect(request.path)
    lasts, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    reply.set_cookie(
        COOKIE, token, lasts, path=request.path, secure=secure, httponly=True, samesite="Lax"
    )
    return reply


def _show(request: TableRequest, found: Watch) -> HttpResponse:
    request.member, request.campaign = found.member, found.member.campaign
    request.member.looking_at = found.employer_id
    return show_cached(request, *pages.home(request))
