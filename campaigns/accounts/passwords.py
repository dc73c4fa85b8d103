"""Setting, changing and resetting a password. Each closes the other ways into the account."""

from time import time
from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from campaigns.acts.waiting import lock_campaigns
from campaigns.memberships import move_revisions
from campaigns.models import Receipt, SignInLink, Token, User
from rules.wording import join_names, pluralize

OFFER_SECONDS = 3600
_OFFER_ENDS = "new_password_until"


def offer_new_password(request: HttpRequest) -> None:
    """A sign-in link stands in for the old password, but not in a tab that is left open."""
    request.session[_OFFER_ENDS] = time() + OFFER_SECONDS
    messages.info(request, "Lost your password? Set a new one under Account, within the hour.")


class RevokeTokensFormMixin(forms.Form):
    """Revokes the account's API tokens when the password changes, unless told to keep them."""

    user: User

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.tokens = Token.objects.filter(member__user=self.user).order_by("created")
        held = self.tokens.values_list("name", "member__campaign__name")
        if names := [f"“{name}” in {campaign}" for name, campaign in held]:
            self.fields["keep_tokens"] = forms.BooleanField(
                label=f"Keep my {pluralize(len(names), 'API token')} working",
                help_text=f"Otherwise this revokes {join_names(names)}.",
                required=False,
            )

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["password1"])
        with transaction.atomic():
            self.user.save(update_fields=["password"])
            SignInLink.objects.filter(user=self.user, purpose=SignInLink.Purpose.SIGN_IN).delete()
            Receipt.objects.filter(signed_in=self.user).delete()
            self.revoked = 0 if self.cleaned_data.get("keep_tokens") else self._revoke_tokens()

    def _revoke_tokens(self) -> int:
        """Under their campaigns' locks, so that no act of theirs is stored afterwards."""
        campaigns = set(self.tokens.values_list("member__campaign", flat=True))
        lock_campaigns(campaigns)
        move_revisions(campaigns)
        return self.tokens.delete()[0]


class SetForm(RevokeTokensFormMixin, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetForm(RevokeTokensFormMixin, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ChangeForm(RevokeTokensFormMixin, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    """Without allauth's link to a reset, which is there only when mail is sent."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["oldpassword"].help_text = ""


class RevokedTokensNoticeMixin:
    """Tells the user what a change of password has revoked."""

    request: HttpRequest

    def form_valid(self, form: RevokeTokensFormMixin) -> Any:
        reply = super().form_valid(form)  # type: ignore[misc]
        self.request.session.pop(_OFFER_ENDS, None)
        if form.revoked:
            messages.info(self.request, f"Revoked {pluralize(form.revoked, 'API token')}.")
        return reply


class SetView(RevokedTokensNoticeMixin, allauth_views.PasswordSetView):  # type: ignore[misc]
    form_class = SetForm


class ResetView(RevokedTokensNoticeMixin, allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    form_class = ResetForm


class ChangeView(RevokedTokensNoticeMixin, allauth_views.PasswordChangeView):  # type: ignore[misc]
    def get_form_class(self) -> type[RevokeTokensFormMixin]:
        return SetForm if time() < self.request.session.get(_OFFER_ENDS, 0) else ChangeForm
