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
    entries = _entries_touched_by(act)
    Post.objects.filter(act__in=[each.act_id for each in entries]).send_again()
    if entries:
        Post.objects.bulk_create(_posts_of_entries(act, entries, webhooks))
    elif not act.record.is_undo:
        Post.objects.bulk_create(_new_posts(act, webhooks))
    transaction.on_commit(sender.wake)


def _entries_touched_by(act: Draft) -> list[WrittenEntry]:
    return [*act.added(WrittenEntry), *act.changed(WrittenEntry, *WrittenEntry.columns())]


def _recaps_changed_by(act: Draft) -> set[UUID]:
    """A recap ends with its public reports, which can be edited, removed or made secret."""
    amended = {each.id for each in act.changed(Expedition, "amendments")}
    return amended | {each.expedition_id for each in _entries_touched_by(act) if each.expedition_id}


def _posts_of_entries(
    act: Draft, entries: list[WrittenEntry], webhooks: list[Webhook]
) -> list[Post]:
    """An entry has one post, from when it comes into sight. An edit corrects that post."""
    shown = [each for each in entries if _comes_into_sight(act, each)]
    return [
        Post(webhook=webhook, act_id=entry.act_id)
        for entry in shown
        for webhook in webhooks
        if Kind.ENTRIES in webhook.kinds and not webhook.posts.filter(act=entry.act_id).exists()
    ]


def _comes_into_sight(act: Draft, entry: WrittenEntry) -> bool:
    was_in_sight = act.public_before(entry, "removed") is False
    return entry.public and not (entry.removed or entry.voided or was_in_sight)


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
