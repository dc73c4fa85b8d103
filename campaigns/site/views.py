from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns import keeping
from campaigns.accounts import links
from campaigns.models import Campaign, Membership, SignInLink, User
from campaigns.site.forms import DeleteAccountForm, EmailForm
from campaigns.web.links import absolute
from campaigns.web.request import SignedIn
from rules.refusal import Refusal

PAGE = 50


def for_the_operator(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: SignedIn, **ids: Any) -> HttpResponse:
        if not request.user.is_operator:
            raise PermissionDenied("Only whoever runs this site can do that.")
        return view(request, **ids)

    return guarded


@for_the_operator
@require_safe
def operator(request: SignedIn) -> HttpResponse:
    """Names and counts alone. Nothing of what goes on in a campaign is read here."""
    owners = Membership.objects.filter(campaign=OuterRef("pk"), role=Membership.Role.OWNER)
    campaigns = Campaign.objects.only(
        "name", "system_key", "switches", "house_json", "archived", "deleted"
    ).annotate(
        owner=Subquery(owners.values("user__username")),
        size=Count("members", filter=Q(members__user__isnull=False)),
    )
    context = {
        "title": "The site",
        "accounts": Paginator(User.objects.order_by("username"), PAGE).get_page(
            request.GET.get("accounts")
        ),
        "campaigns": Paginator(campaigns.order_by("name", "id"), PAGE).get_page(
            request.GET.get("campaigns")
        ),
        "invitations": SignInLink.objects.filter(
            purpose=SignInLink.Purpose.SIGN_UP, expires__gt=timezone.now()
        ),
    }
    return render(request, "site/operator.html", context)


@for_the_operator
@require_POST
def invite_gm(request: SignedIn) -> HttpResponse:
    link = absolute(links.sign_up_path(), request)
    messages.success(request, f"Send this link, which is shown only once: {link}")
    return redirect("operator")


@for_the_operator
@require_POST
def revoke_invitation(request: SignedIn) -> HttpResponse:
    invitations = SignInLink.objects.filter(purpose=SignInLink.Purpose.SIGN_UP)
    invitations.filter(pk=request.POST.get("invitation", "").replace("\0", "")).delete()
    return redirect("operator")


@for_the_operator
@require_POST
def set_disabled(request: SignedIn) -> HttpResponse:
    others = User.objects.exclude(pk=request.user.pk)
    account = get_object_or_404(others, username=request.POST.get("user", "").replace("\0", ""))
    account.is_active = "enable" in request.POST
    account.times_disabled += not account.is_active
    account.save(update_fields=["is_active", "times_disabled"])
    return redirect("operator")


@require_http_methods(["GET", "HEAD", "POST"])
def account(request: SignedIn) -> HttpResponse:
    user, deleting = request.user, "delete" in request.POST
    sent = request.POST if request.method == "POST" else None
    email = EmailForm(
        user, None if deleting else sent, initial={"email": user.email}, auto_id="email-%s"
    )
    deletion = DeleteAccountForm(user, sent if deleting else None, auto_id="delete-%s")
    if email.is_valid():
        user.email = email.cleaned_data["email"].lower()
        user.save(update_fields=["email"])
        messages.success(request, "Saved.")
        return redirect("account")
    if deletion.is_valid():
        try:
            keeping.delete_account(User.objects.get(pk=user.pk))
        except Refusal as refusal:
            deletion.add_error(None, refusal.message)
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    context = {
        "title": "Your account",
        "email": settings.SENDS_MAIL and email,
        "deletion": deletion,
    }
    return render(request, "site/account.html", context, status=200 if sent is None else 422)


@require_POST
def restore_campaign(request: SignedIn, deleted_id: UUID) -> HttpResponse:
    campaign = get_object_or_404(keeping.restorable(request.user), pk=deleted_id)
    Campaign.objects.filter(pk=campaign.pk).update(deleted=None)
    return redirect(campaign)
