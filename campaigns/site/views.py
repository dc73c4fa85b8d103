from typing import cast
from uuid import UUID

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import archiving, disk_space
from campaigns.accounts import closing, links, mail, proxies
from campaigns.models import Campaign, Chore, SignInLink, User
from campaigns.site.forms import DeleteAccountForm, EmailForm
from campaigns.web import replies
from campaigns.web.access import operator_view
from campaigns.web.links import absolute
from campaigns.web.once import digest, notify, once
from campaigns.web.request import SignedInRequest
from rules.refusal import Refusal

PAGE = 50


@operator_view
@require_safe
def operator(request: SignedInRequest) -> HttpResponse:
    """Names and counts alone. Nothing of what goes on in a campaign is read here."""
    campaigns = Campaign.objects.with_owner_and_size().only(
        "name", "system_key", "switches", "house_json", "archived", "deleted"
    )
    users = User.objects.order_by("username")
    accounts = Paginator(users, PAGE).get_page(request.GET.get("accounts"))
    at_stake = closing.links_at_stake(list(accounts))
    context = {
        "title": "The site",
        "accounts": accounts,
        "listed": [(each, at_stake[each.pk]) for each in accounts],
        "campaigns": Paginator(campaigns.order_by("name", "id"), PAGE).get_page(
            request.GET.get("campaigns")
        ),
        "invitations": SignInLink.objects.unspent(SignInLink.Purpose.SIGN_UP).order_by("expires"),
        "backup": Chore.objects.filter(name=Chore.Name.BACKUP).first(),
        "clearing": Chore.objects.filter(name=Chore.Name.CLEARING).first(),
        "free_bytes": disk_space.free_bytes(),
        "proxy_warning": proxies.warning(),
    }
    return render(request, "site/operator.html", context)


@operator_view
@require_POST
def invite_gm(request: SignedInRequest) -> HttpResponse:
    """Not under `once`, whose receipt would put the link in the database."""
    try:
        link = absolute(links.sign_up_path(request.user, seed=digest(request)), request)
    except Refusal as refusal:
        return replies.refused(request, refusal.message)
    notify(request, f"Send this link, which is shown only once: {link}")
    return redirect("operator")


@operator_view
@require_POST
def revoke_invitation(request: SignedInRequest) -> HttpResponse:
    invitations = SignInLink.objects.filter(purpose=SignInLink.Purpose.SIGN_UP)
    invitations.filter(pk=request.POST.get("invitation", "").replace("\0", "")).update(spent=True)
    return redirect("operator")


@operator_view
@require_POST
def set_disabled(request: SignedInRequest) -> HttpResponse:
    others = User.objects.exclude(pk=request.user.pk)
    account = get_object_or_404(others, username=request.POST.get("user", "").replace("\0", ""))
    closing.set_disabled(account, "enable" not in request.POST)
    return redirect("operator")


@require_http_methods(["GET", "HEAD", "POST"])
@once
def account(request: SignedInRequest) -> HttpResponse:
    user, deleting = request.user, "delete" in request.POST
    sent = request.POST if request.method == "POST" else None
    if sent is not None and (too_many := ratelimit.consume_or_429(request, action="manage_email")):
        return cast(HttpResponse, too_many)
    email = EmailForm(
        user, None if deleting else sent, initial={"email": user.email}, auto_id="email-%s"
    )
    deletion = DeleteAccountForm(user, sent if deleting else None, auto_id="delete-%s")
    try:
        if settings.SENDS_MAIL and email.is_valid():
            messages.success(request, mail.set_address(request, email.cleaned_data["email"]))
            return redirect("account")
        if deletion.is_valid():
            closing.delete_account(user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    except Refusal as refusal:
        (deletion if deleting else email).add_error(refusal.field, refusal.message)
    context = {
        "title": "Your account",
        "email": settings.SENDS_MAIL and email,
        "deletion": deletion,
        "links": closing.links_at_stake([user])[user.pk],
    }
    return render(request, "site/account.html", context, status=200 if sent is None else 422)


@require_POST
def restore_campaign(request: SignedInRequest, deleted_id: UUID) -> HttpResponse:
    if not (campaign := archiving.restore(request.user, deleted_id)):
        raise Http404
    return redirect(campaign)
