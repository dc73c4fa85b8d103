from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.tokens import keys
from campaigns.web import rendering
from campaigns.web.access import locked_view, page_view
from campaigns.web.dispatch import read_key
from campaigns.web.fields import NameField
from campaigns.web.once import once
from campaigns.web.request import MemberRequest
from rules.refusal import Refusal


class TokenForm(forms.Form):
    use_required_attribute = False

    name = NameField("What it is for", required=False)
    writes = forms.BooleanField(label="It can make changes too", required=False)


@page_view(players=True)
def tokens(request: MemberRequest) -> HttpResponse:
    held = request.member.tokens.order_by("created")
    context = {"title": "API tokens", "tokens": held, "form": TokenForm(), **rendering.new_key()}
    return rendering.show(request, "api/tokens.html", context)


@locked_view(players=True)
def make_token(request: MemberRequest) -> HttpResponse:
    if not (form := TokenForm(request.POST)).is_valid():
        raise Refusal(str(form.errors["name"][0]))
    name, writes = form.cleaned_data["name"] or "A token", form.cleaned_data["writes"]
    secret = keys.issue(request.member, read_key(request), name, read_only=not writes)
    return rendering.show_dialog(request, "api/token.html", {"title": name, "secret": secret})


@once
@locked_view(players=True)
def revoke_token(request: MemberRequest, token_id: UUID) -> None:
    get_object_or_404(request.member.tokens, pk=token_id).delete()
    messages.success(request, "The token is revoked.")
