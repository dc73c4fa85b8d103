"""The API's routes for a campaign's Discord webhooks."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field, WithJsonSchema

from campaigns.memberships import must_be_gm
from retinue.api.access import ApiRequest, under_the_lock
from retinue.api.replies import Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel
from webhooks import managing
from webhooks.address import read_address
from webhooks.models import Kind, Webhook
from webhooks.views import find_webhook

KindKey = Annotated[Kind, WithJsonSchema({"type": "string", "enum": Kind.values})]
"""Spelt out in place, since the API's docs take every named schema for an object."""


class WebhookChange(FrozenModel):
    name: Annotated[str, Field(max_length=limits.NAME, pattern=r"^[^\x00-\x1f]*$")] = ""
    kinds: list[KindKey] | None = Field(None, description="What it posts. Left out, that stays.")


class NewWebhook(WebhookChange):
    url: str = Field(description="As Discord gives it. It is a secret, and is never sent back.")


class WebhookState(FrozenModel):
    id: UUID
    name: str
    kinds: list[KindKey]
    is_stopped: bool = Field(description="It sends nothing until its address is added again.")
    fault: str = Field(description="Why it has stopped, or why its last try failed.")
    waiting: int = Field(description="How many posts are yet to be sent or corrected.")
    delivered: datetime | None = Field(description="When Discord last took a message.")


def _states(request: ApiRequest, **lookup: UUID) -> list[WebhookState]:
    rows: Any = Webhook.objects.of(request.campaign).filter(**lookup).with_waiting()
    return [WebhookState.model_validate(row, from_attributes=True) for row in rows]


def _all(request: ApiRequest) -> Page[WebhookState]:
    return Page(items=_states(request), next=None)


@get("/webhooks", Page[WebhookState])
def list_webhooks(request: ApiRequest) -> Page[WebhookState]:
    """The Discord webhooks that the campaign posts to."""
    must_be_gm(request.member)
    return _all(request)


@post("/webhooks", WebhookState)
def add_webhook(request: ApiRequest, body: NewWebhook) -> WebhookState:
    """A new one posts hires, departures, deaths, levels, candidates and recaps, unless told."""
    with under_the_lock(request):
        address = read_address(body.url)
        webhook = managing.add(request.campaign, address, body.name.strip(), body.kinds)
        return _states(request, pk=webhook.id)[0]


@post("/webhooks/{uuid:webhook_id}", WebhookState)
def change_webhook(request: ApiRequest, webhook_id: UUID, body: WebhookChange) -> WebhookState:
    """Rename it, or choose what it posts."""
    with under_the_lock(request):
        managing.change(find_webhook(request, webhook_id), body.name.strip(), body.kinds)
        return _states(request, pk=webhook_id)[0]


@post("/webhooks/{uuid:webhook_id}/test", WebhookState)
def send_a_test(request: ApiRequest, webhook_id: UUID) -> WebhookState:
    """The test is sent in the background. `/webhooks` then says how it went."""
    with under_the_lock(request):
        managing.send_test(find_webhook(request, webhook_id))
        return _states(request, pk=webhook_id)[0]


@post("/webhooks/{uuid:webhook_id}/remove", Page[WebhookState])
def remove_webhook(request: ApiRequest, webhook_id: UUID) -> Page[WebhookState]:
    """Returns those that are left. What it has posted stays in Discord."""
    with under_the_lock(request):
        managing.remove(find_webhook(request, webhook_id))
        return _all(request)
