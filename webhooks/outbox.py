"""Noting what is to be posted, in the transaction that stores an act."""

from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.dispatch import receiver

from campaigns.acts import Draft
from campaigns.acts.signals import finishing
from campaigns.models import Act
from retainers.models import Expedition, WrittenEntry
from webhooks import sender
from webhooks.kinds import kinds_of, settled_by
from webhooks.models import Kind, Post, Webhook


@receiver(finishing)
def post_once_stored(act: Draft, **signal: Any) -> None:
    if settings.DISCORD_API:
        act.also(partial(_note, act))


def _note(act: Draft) -> None:
    if not act.record.public:
        return
    if not (webhooks := list(Webhook.objects.of(act.campaign).working())):
        return
    Post.objects.filter(act__in=act.changed(Act, "undone")).send_again()
    Post.objects.filter(expedition__in=_recaps_changed_by(act)).send_again()
    if not act.record.is_undo:
        Post.objects.bulk_create(_new_posts(act, webhooks))
    transaction.on_commit(sender.wake)


def _recaps_changed_by(act: Draft) -> set[UUID]:
    """A recap ends with its public reports, which can be edited, removed or made secret."""
    entries = (*act.added(WrittenEntry), *act.changed(WrittenEntry, *WrittenEntry.columns()))
    amended = {each.id for each in act.changed(Expedition, "amendments")}
    return amended | {each.expedition_id for each in entries if each.expedition_id}


def _new_posts(act: Draft, webhooks: list[Webhook]) -> list[Post]:
    """A recap tells of its deaths and levels, so it takes the place of the act's story."""
    kinds, settled, posts = kinds_of(act), settled_by(act), []
    for webhook in webhooks:
        post = partial(Post, webhook=webhook, act_id=act.record.id)
        if settled and Kind.RECAPS in webhook.kinds:
            posts += [post(expedition_id=each.id) for each in settled]
        elif kinds.intersection(webhook.kinds):
            posts.append(post())
    return posts
