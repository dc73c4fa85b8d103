"""Working through one webhook's outbox, in order, a request at a time."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from django.db.models.functions import Now

from campaigns.memberships import move_revisions
from webhooks import client
from webhooks.client import Answer, Request
from webhooks.models import Message, Post, Webhook
from webhooks.texts import texts_of

CLAIM_LASTS = timedelta(seconds=3 * client.TIMEOUT_SECONDS)
"""Time to connect, send and be answered. After it, another process takes over from a dead one."""
LONGEST_BACK_OFF_SECONDS = 60
UNKNOWN_MESSAGE = 10008
INVALID_TOKEN = 50027
STOPS = {
    10015: "The webhook has been deleted in Discord.",
    INVALID_TOKEN: "Discord no longer accepts the webhook’s address.",
    10003: "Its channel or thread has been deleted in Discord.",
    220001: "Its channel is a forum, so its address must end in ?thread_id= and a post’s id.",
}
REFUSALS = {
    160005: "A message was left out, because the thread is locked.",
    50083: "A message could not be corrected, because the thread is archived.",
}


class Step(NamedTuple):
    webhook: Webhook
    post: Post
    position: int
    """Of the message, among those of the post."""
    request: Request


def deliver(pk: UUID, database: Callable[[], AbstractContextManager[object]] = nullcontext) -> None:
    """Until nothing is left or it must wait. Only its queries run within `database`."""
    while True:
        with database():
            step = _claim_next_step(pk)
        if not step:
            return
        answer = client.send(step.webhook.address, step.request)
        with database():
            _record(step, answer)


def _claim_next_step(pk: UUID) -> Step | None:
    if not (webhook := Webhook.objects.claim(pk, CLAIM_LASTS)):
        return None
    while post := webhook.posts.waiting().order_by("id").first():
        if found := _first_difference(post.messages, texts_of(post, webhook.campaign)):
            return Step(webhook, post, *found)
        unchanged = Post.objects.filter(pk=post.pk, pending=post.pending)
        if post.act_id and post.sent:
            unchanged.update(pending=0)
        else:
            unchanged.delete()
        if not post.act_id:
            _tell_the_gm(webhook)
    _release(webhook)
    return None


def _first_difference(sent: list[Message], wanted: list[str]) -> tuple[int, Request] | None:
    for position, text in enumerate(wanted):
        if position == len(sent):
            return position, Request(text)
        if sent[position].id and sent[position].digest != _digest(text):
            return position, Request(text, sent[position].id)
    for position in reversed(range(len(wanted), len(sent))):
        if sent[position].id:
            return position, Request(message_id=sent[position].id)
    return None


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _record(step: Step, answer: Answer) -> None:
    webhook, code = step.webhook, answer.code
    if 200 <= answer.status < 300:
        _note_message(step, step.request.message_id or answer.message_id)
        _release(webhook, answer.wait, fault="", failures=0, delivered=Now())
    elif answer.status == 429:
        _obey_rate_limit(webhook, answer)
    elif code is None or not 400 <= answer.status < 500:
        _back_off(webhook, answer)
    elif code in STOPS or answer.status == 401:
        _stop(webhook, STOPS.get(code, STOPS[INVALID_TOKEN]))
    elif code == UNKNOWN_MESSAGE:
        _note_message(step, "")
        _release(webhook, answer.wait, fault="", failures=0)
    else:
        # Sending the same again would get the same answer, and hold up all that follows.
        _note_message(step, step.request.message_id)
        fault = REFUSALS.get(code, f"Discord refused a message, with its error {code}.")
        _release(webhook, answer.wait, fault=fault, failures=0)


def _note_message(step: Step, message_id: str) -> None:
    sent, text = step.post.messages, step.request.text
    if text:
        sent[step.position : step.position + 1] = [Message(message_id, _digest(text))]
    else:
        del sent[step.position :]
    Post.objects.filter(pk=step.post.pk).update(sent=[list(each) for each in sent])


def _obey_rate_limit(webhook: Webhook, answer: Answer) -> None:
    if not answer.wait:
        _back_off(webhook, answer)
        return
    if answer.is_global:
        until = Now() + timedelta(seconds=answer.wait)
        Webhook.objects.filter(not_before__lt=until).update(not_before=until)
    _release(webhook, answer.wait)


def _back_off(webhook: Webhook, answer: Answer) -> None:
    wait = max(answer.wait, min(2**webhook.failures, LONGEST_BACK_OFF_SECONDS))
    trouble = f"answered with status {answer.status}" if answer.status else "can’t be reached"
    fault = f"Discord {trouble}. Retinue will keep trying."
    _release(webhook, wait, fault=fault, failures=webhook.failures + 1)


def _stop(webhook: Webhook, why: str) -> None:
    """Unless the GM has pasted a new token meanwhile."""
    if Webhook.objects.filter(pk=webhook.pk, token=webhook.token).update(token="", fault=why):
        webhook.posts.all().abandon()
        _tell_the_gm(webhook)
    _release(webhook)


def _release(webhook: Webhook, wait: float = 0, **values: object) -> None:
    claimed = Webhook.objects.filter(pk=webhook.pk, claim=webhook.claim)
    # SQLite writes a sum with more digits, which would sort after `Now()` for that millisecond.
    not_before = Now() + timedelta(seconds=wait) if wait else Now()
    claimed.update(claim=None, not_before=not_before, **values)
    if values.get("fault", webhook.fault) != webhook.fault:
        _tell_the_gm(webhook)


def _tell_the_gm(webhook: Webhook) -> None:
    move_revisions([webhook.campaign_id], for_players=False)
