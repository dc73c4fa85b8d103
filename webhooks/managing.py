"""Adding, changing, testing and removing webhooks, for a GM whose campaign is locked."""

from collections.abc import Collection

from django.conf import settings
from django.db import transaction

from campaigns.memberships import move_revisions
from campaigns.models import Campaign
from rules.refusal import Refusal
from webhooks import sender
from webhooks.address import Address
from webhooks.models import DEFAULT_KINDS, Kind, Post, Webhook

MOST_IN_A_CAMPAIGN = 5


def add(
    campaign: Campaign, address: Address, name: str = "", kinds: Collection[str] | None = None
) -> Webhook:
    """One that the campaign has already takes the new token, and starts again if it had stopped."""
    webhooks = Webhook.objects.of(campaign)
    same = {"discord_id": address.id, "thread_id": address.thread_id}
    if webhook := webhooks.filter(**same).first():
        if webhook.token != address.token:
            webhook.token, webhook.fault, webhook.failures = address.token, "", 0
            webhook.save(update_fields=["token", "fault", "failures"])
    elif webhooks.count() >= MOST_IN_A_CAMPAIGN:
        raise Refusal(
            f"A campaign can have {MOST_IN_A_CAMPAIGN} webhooks. Remove one first.", "url"
        )
    else:
        webhook = Webhook.objects.create(
            campaign=campaign,
            name=f"Webhook …{(address.thread_id or address.id)[-4:]}",
            token=address.token,
            kinds=[kind.value for kind in DEFAULT_KINDS],
            **same,
        )
    change(webhook, name, kinds)
    return webhook


def change(webhook: Webhook, name: str = "", kinds: Collection[str] | None = None) -> None:
    """What is not given stays."""
    webhook.name = name or webhook.name
    if kinds is not None:
        webhook.kinds = [kind for kind in Kind.values if kind in kinds]
    webhook.save(update_fields=["name", "kinds"])
    move_revisions([webhook.campaign_id], for_players=False)


def send_test(webhook: Webhook) -> None:
    """It takes its turn in the outbox, where only one test waits at a time."""
    if not settings.DISCORD_API:
        raise Refusal("Whoever runs this site has turned off posting to Discord.")
    if webhook.is_stopped:
        raise Refusal(f"{webhook.fault} Paste a webhook’s address to start again.")
    Post.objects.get_or_create(webhook=webhook, act=None)
    transaction.on_commit(sender.wake)


def remove(webhook: Webhook) -> None:
    """What it has posted stays in Discord."""
    webhook.delete()
    move_revisions([webhook.campaign_id], for_players=False)
