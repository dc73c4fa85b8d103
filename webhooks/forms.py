from typing import Any

from django import forms

from campaigns.web.fields import NameField
from rules.refusal import Refusal
from webhooks.address import Address, read_address
from webhooks.models import Kind


class SecretInput(forms.TextInput):
    """Never drawn with a value. A browser would offer to save a password field as the login."""

    def format_value(self, value: Any) -> None:
        return None


class NewWebhookForm(forms.Form):
    use_required_attribute = False

    url = forms.CharField(
        label="The webhook’s address",
        widget=SecretInput({"autocomplete": "off", "spellcheck": "false", "class": "starts-row"}),
        help_text="It is a password, so Retinue won’t show it again.",
    )
    name = NameField("What to call it, such as #recaps", required=False)

    def clean_url(self) -> Address:
        try:
            return read_address(self.cleaned_data["url"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class WebhookForm(forms.Form):
    name = NameField(required=False)
    kinds = forms.MultipleChoiceField(choices=Kind.choices, required=False)
