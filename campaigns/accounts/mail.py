"""An account's mail address, which can reset its password once it is confirmed."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.core import mail, signing
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.models import User
from campaigns.web.links import absolute
from campaigns.web.request import SignedInRequest
from rules.refusal import Refusal

CONFIRMATION_LASTS = timedelta(days=3)
logger = logging.getLogger(__name__)


def if_mail_is_sent(view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        if not settings.SENDS_MAIL:
            raise Http404
        return view(request, **arguments)

    return guarded


@contextmanager
def _sending() -> Iterator[None]:
    """Logs why mail failed for the operator, and refuses for the user."""
    try:
        yield
    except (OSError, ValueError) as fault:
        logger.error("Mail could not be sent: %r", fault)
        message = "The mail could not be sent. Try again later, or tell whoever runs this site."
        raise Refusal(message, "email") from None


def set_address(request: SignedInRequest, address: str) -> str:
    """Returns what to tell the user. If the mail fails, the old address stays."""
    user, address = request.user, address.lower()
    if user.email_confirmed and address == user.email:
        return f"{address} is confirmed already."
    if address:
        path = reverse("confirm_address", args=[_signer(user, address).sign("confirm")])
        context = {"user": user, "link": absolute(path, request), "days": CONFIRMATION_LASTS.days}
        with _sending():
            get_adapter().send_mail("account/email/confirm_address", address, context)
    User.objects.filter(pk=user.pk).update(email=address, email_confirmed=False)
    return f"A link is on its way to {address}." if address else "Your address is removed."


def _signer(user: User, address: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(sep=".", salt=f"campaigns.address:{user.pk}:{address}")


@require_http_methods(["GET", "HEAD", "POST"])
def confirm_address(request: SignedInRequest, token: str) -> HttpResponse:
    """Only for the account's own holder, so the stranger at a mistyped address can't confirm it."""
    user = request.user
    try:
        _signer(user, user.email).unsign(token, max_age=CONFIRMATION_LASTS)
    except signing.BadSignature:
        return render(request, "account/link_spent.html", status=404)
    if request.method != "POST":
        return render(request, "account/confirm_address.html")
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk, email=user.email).update(email_confirmed=True)
    except IntegrityError:
        messages.error(request, f"Another account has {user.email}. Remove it there first.")
    return redirect("account")


class AskForResetForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    """Answers the same whether or not an account has the address."""

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        self.users = list(User.objects.filter(email=address, email_confirmed=True, is_active=True))
        return address

    def save(self, request: HttpRequest, **options: Any) -> None:
        """The server is tried for any address. What fails after that is only logged."""
        mailers = getattr(mail, "mailers", None)  # New in Django 6.1.
        with _sending(), mailers.default if mailers else mail.get_connection():
            pass
        with suppress(Refusal), _sending():
            super().save(request, **options)


class AskForResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = AskForResetForm

    def form_valid(self, form: AskForResetForm) -> Any:
        try:
            return super().form_valid(form)
        except Refusal as refusal:
            form.add_error(refusal.field, refusal.message)
            return self.form_invalid(form)
