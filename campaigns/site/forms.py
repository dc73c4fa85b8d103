from typing import Any

from django import forms

from campaigns.models import User
from campaigns.models.accounts import fold_name


class OwnAccountForm(forms.Form):
    """Asks for the password, so that a tab left open can't be used to take the account."""

    use_required_attribute = False

    def __init__(self, user: User, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.user = user
        if user.has_usable_password():
            self.fields["password"] = forms.CharField(
                label="Your password", widget=forms.PasswordInput, strip=False
            )

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class EmailForm(OwnAccountForm):
    email = forms.EmailField(
        required=False,
        max_length=254,
        help_text="Used only to reset your password, once you have confirmed it.",
    )


class DeleteAccountForm(OwnAccountForm):
    name = forms.CharField(label="Your user name", help_text="This can’t be undone.")

    def clean_name(self) -> None:
        if fold_name(self.cleaned_data["name"]) != self.user.folded_name:
            raise forms.ValidationError("That is not your user name.")
