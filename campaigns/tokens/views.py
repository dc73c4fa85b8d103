from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.tokens import keys
from campaigns.web import showing
from campaigns.web.access import member_page, member_post, read_key
from campaigns.web.fields import NameField
from campaigns.web.once import once
from campaigns.web.request import TableRequest
from rules.refusal import Refusal


class TokenForm(forms.Form):
    use_required_attribute = False

    name = NameField("What it is for", required=False)
    writes = forms.BooleanField(label="It can make changes too", required=False)


@member_page
def tokens(request: TableRequest) -> HttpResponse:
    held = request.member.tokens.order_by("created")
    context = {"title": "API tokens", "tokens": held, "form": TokenForm(), **showing.new_key()}
    return showing.show(request, "api/tokens.html", context)


@member_post
def make_token(request: TableRequest) -> HttpResponse:
    if not (form := TokenForm(request.POST)).is_valid():
        raise Refusal(str(form.errors["name"][0]))
    name, writes = form.cleaned_data["name"] or "A token", form.cleaned_data["writes"]
    secret = keys.issue(request.member, read_key(request), name, read_only=not writes)
    return showing.show_dialog(request, "api/token.html", {"title": name, "secret": secret})


@once
@member_post
def revoke_token(request: TableRequest, token_id: UUID) -> None:
    get_object_or_404(request.member.tokens, pk=token_id).delete()
    messages.success(request, "The token is revoked.")
