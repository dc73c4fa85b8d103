from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.debug import sensitive_post_parameters

from campaigns.web import rendering
from campaigns.web.access import locked_view, page_view
from campaigns.web.once import once
from campaigns.web.request import MemberRequest
from rules import limits
from rules.refusal import Refusal
from webhooks import managing
from webhooks.forms import NewWebhookForm, WebhookForm
from webhooks.models import Kind, Webhook


def find_webhook(request: MemberRequest, pk: UUID) -> Webhook:
    return get_object_or_404(Webhook.objects.of(request.campaign), pk=pk)


@page_view()
def webhooks(request: MemberRequest) -> HttpResponse:
    context = _form_context(NewWebhookForm()) | {
        "webhooks": Webhook.objects.of(request.campaign).with_waiting(),
        "kinds": Kind.choices,
        "longest_name": limits.NAME,
    }
    return rendering.show(request, "webhooks/webhooks.html", context)


def _form_context(form: NewWebhookForm) -> rendering.Context:
    most = managing.MOST_IN_A_CAMPAIGN
    return {"title": "Discord", "form": form, "most": most, **rendering.new_key()}


@sensitive_post_parameters("url")
@locked_view()
def add_webhook(request: MemberRequest) -> HttpResponse | None:
    if not (form := NewWebhookForm(request.POST)).is_valid():
        return rendering.show_dialog(request, "webhooks/new.html", _form_context(form), 422)
    webhook = managing.add(request.campaign, form.cleaned_data["url"], form.cleaned_data["name"])
    messages.success(request, f"{webhook} is ready. Send a test to see it in Discord.")
    return None


@locked_view()
def change_webhook(request: MemberRequest, webhook_id: UUID) -> None:
    _save(request, webhook := find_webhook(request, webhook_id))
    messages.success(request, f"{webhook} is saved.")


def _save(request: MemberRequest, webhook: Webhook) -> None:
    if not (form := WebhookForm(request.POST)).is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    managing.change(webhook, **form.cleaned_data)


@once
@locked_view()
def send_test(request: MemberRequest, webhook_id: UUID) -> None:
    """Its button sends the whole form, so that boxes ticked just before are not lost."""
    managing.send_test(webhook := find_webhook(request, webhook_id))
    if "name" in request.POST:
        _save(request, webhook)
    messages.success(request, "A test is on its way.")


@once
@locked_view()
def remove_webhook(request: MemberRequest, webhook_id: UUID) -> None:
    managing.remove(webhook := find_webhook(request, webhook_id))
    messages.success(request, f"{webhook} is removed.")
