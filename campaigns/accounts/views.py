from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.views import SignupView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaigns import seating
from campaigns.accounts import links
from campaigns.models import SignInLink, User

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class InvitedSignup(SignupView):  # type: ignore[misc]
    """Sign-up for the holder of a link, whether or not it is open to all."""

    def is_open(self) -> bool:
        return True


def _sign_up(request: HttpRequest, **context: Any) -> tuple[HttpResponse, User | None]:
    reply = InvitedSignup.as_view(extra_context=context)(request)
    return reply, request.user if isinstance(request.user, User) else None


def _spent(request: HttpRequest) -> HttpResponse:
    return render(request, "account/link_spent.html", status=404)


@login_not_required
@get_or_post
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only shows a button, so that a chat's link preview can't spend it."""
    link = (
        links.unspent(token, links.Purpose.SIGN_IN)
        .filter(user__is_active=True)
        .select_related("user")
        .first()
    )
    if link and request.method != "POST":
        return render(request, "account/sign_in_by_link.html", {"account": link.user})
    if not link or not link.delete()[0]:
        return _spent(request)
    login(request, link.user)
    return redirect("home")


@login_not_required
@get_or_post
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    """Make the first account, which is the operator's."""
    if not links.unspent(token, links.Purpose.SET_UP).select_for_update():
        return _spent(request)
    if not isinstance(request.user, User):
        reply, user = _sign_up(request, setting_up=True)
        if not user:
            return reply
    elif request.method != "POST":
        return render(request, "account/set_up.html")
    assert isinstance(request.user, User)
    request.user.is_operator = True
    request.user.save(update_fields=["is_operator"])
    SignInLink.objects.filter(purpose=links.Purpose.SET_UP).delete()
    return redirect("home")


@login_not_required
@get_or_post
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = links.invitation_for(token)
    if not invitation:
        return _spent(request)
    campaign, user = invitation.campaign, request.user
    if not isinstance(user, User):
        reply, newcomer = _sign_up(request, campaign=campaign, as_gm=invitation.is_gm)
        if not newcomer:
            return reply
        user = newcomer
    elif campaign.members.filter(user=user).exists():
        messages.info(request, "You are at this table already, so the invitation is still unused.")
        return redirect(campaign)
    elif request.method != "POST":
        return render(
            request, "account/join.html", {"campaign": campaign, "as_gm": invitation.is_gm}
        )
    return redirect(campaign) if seating.accept(invitation, user) else _spent(request)


@login_not_required
@get_or_post
@transaction.atomic
def sign_up_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """The operator's invitation. Someone who is signed in already leaves it unspent."""
    if not (link := links.unspent(token, links.Purpose.SIGN_UP).select_for_update().first()):
        return _spent(request)
    if isinstance(request.user, User):
        return redirect("home")
    reply, newcomer = _sign_up(request)
    if newcomer:
        link.delete()
    return reply


def if_mail_is_sent(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not settings.SENDS_MAIL:
            raise Http404
        return view(request, **arguments)

    return guarded
