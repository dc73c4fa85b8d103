"""Making an account, and the links that let someone in."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from allauth.account.views import SignupView
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views import csrf
from django.views.decorators.http import require_http_methods

from campaigns import memberships
from campaigns.accounts import links, passwords
from campaigns.accounts.adapter import NAME_TAKEN
from campaigns.models import Membership, SignInLink, User
from campaigns.web.once import View, once

ENTRANCES = {"account_login", "account_signup", "sign_in_by_link", "sign_up_by_link"}
ENTRANCES |= {"set_up", "join", "join_table"}


class SignUpView(SignupView):  # type: ignore[misc]
    admit: Callable[[User], None] | None = None
    """Spends the visitor's link. With one, they can sign up whether or not anyone else can."""

    def is_open(self) -> bool:
        return bool(self.admit or super().is_open())

    def form_valid(self, form: Any) -> Any:
        form.admit = self.admit
        try:
            return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)


def sign_up(
    request: HttpRequest, admit: Callable[[User], None], then: str = "/", **context: Any
) -> HttpResponse:
    view = SignUpView.as_view(admit=admit, success_url=then, extra_context=context)
    reply: HttpResponse = view(request)
    return reply


def by_link(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        try:
            return view(request, token)
        except links.LinkUnusable:
            return render(request, "account/link_spent.html", status=404)

    return login_not_required(require_http_methods(["GET", "HEAD", "POST"])(once(guarded)))


def _lead_on(request: HttpRequest, link: SignInLink | Membership, to: Any = "home") -> HttpResponse:
    """A spent link still leads whoever spent it to where it led."""
    if not link.user_id or link.user_id != request.user.pk:
        raise links.LinkUnusable
    return redirect(to)


@by_link
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only shows a button, so that a chat's link preview can't spend it."""
    link = links.find(token, links.Purpose.SIGN_IN)
    if link.spent:
        return _lead_on(request, link)
    if request.method != "POST":
        return render(request, "account/sign_in_by_link.html", {"account": link.user})
    assert link.user
    links.spend(link, link.user)
    login(request, link.user)
    if link.user.has_usable_password():
        passwords.offer_new_password(request)
    return redirect("home")


@by_link
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    """Make the first account, which is the operator's."""
    link = links.find(token, links.Purpose.SET_UP)
    if link.spent:
        return _lead_on(request, link)
    if not isinstance(request.user, User):
        return sign_up(request, partial(_make_operator, link), setting_up=True)
    if request.method != "POST":
        return render(request, "account/set_up.html")
    _make_operator(link, request.user)
    return redirect("home")


@transaction.atomic
def _make_operator(link: SignInLink, user: User) -> None:
    unspent = SignInLink.objects.unspent(links.Purpose.SET_UP)
    list(unspent.order_by("pk").select_for_update())
    links.spend(link, user)
    unspent.delete()
    User.objects.filter(pk=user.pk).update(is_operator=True)


@by_link
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = links.find_invitation(token)
    campaign, user = invitation.campaign, request.user
    if invitation.is_table_link or not invitation.is_open_invitation:
        return _lead_on(request, invitation, campaign)
    context = {"campaign": campaign, "as_gm": invitation.is_gm}
    if not isinstance(user, User):
        admit = partial(_accept, invitation)
        return sign_up(request, admit, campaign.get_absolute_url(), **context)
    if campaign.members.filter(user=user).exists():
        messages.info(request, "You are at this table already, so the invitation is still unused.")
    elif request.method != "POST":
        return render(request, "account/join.html", context)
    else:
        _accept(invitation, user)
    return redirect(campaign)


def _accept(invitation: Membership, user: User) -> None:
    if not memberships.accept(invitation, user):
        raise links.LinkUnusable


@by_link
def sign_up_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """The operator's invitation. Someone who is signed in already leaves it unspent."""
    link = links.find(token, links.Purpose.SIGN_UP)
    return _lead_on(request, link) if link.spent else sign_up(request, partial(links.spend, link))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in changes the CSRF token, so a second tap on that button can arrive stale."""
    route = request.resolver_match and request.resolver_match.url_name
    if route in ENTRANCES and request.user.is_authenticated:
        return redirect(request.get_full_path())
    return csrf.csrf_failure(request, reason)
