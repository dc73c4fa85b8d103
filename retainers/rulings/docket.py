"""Opening and closing rulings."""

from collections import defaultdict
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.acts import Draft
from campaigns.prepared import prepared
from retainers.models import Engagement, Retainer, Ruling
from rules.checks import Situation
from rules.effects import Ask
from rules.systems.base import Event


def situation(engagement: Engagement, **rest: Any) -> Situation:
    retainer = engagement.retainer
    return Situation(engagement.leader.sheet, retainer.sheet, retainer.scores, **rest)


def consult(act: Draft, engagement: Engagement, event: Event) -> None:
    """Put before the GM whatever the rules make of an event."""
    for question in act.system.react(event, situation(engagement)):
        put(act, engagement, question)


def put(act: Draft, engagement: Engagement, question: Ask) -> None:
    """Open a ruling, in place of any on the same topic. Those with no topic add up."""
    retainer = engagement.retainer
    if question.topic:
        close(act, retainer, question.topic)
    act.rely_on(engagement, "ended")
    ruling = Ruling(
        retainer_id=retainer.id,
        engagement_id=engagement.id,
        place_id=act.campaign.place_id,
        day=act.today,
        topic=question.topic,
        text=question.text,
        answers=_answers(question),
    )
    act.keep(_open_rulings)[retainer.id].append(act.add(ruling))


def close(act: Draft, retainer: Retainer, topic: str | None = None) -> None:
    """Close a retainer's rulings on one topic, or on all, because events have settled them."""
    for ruling in act.keep(_open_rulings)[retainer.id]:
        if topic in (None, ruling.topic):
            act.change(ruling, open=False)


@prepared
def _stored(campaign: UUID) -> QuerySet[Ruling]:
    return Ruling.of(campaign).filter(open=True).only("retainer", "topic", "open", "voided")


def _open_rulings(act: Draft) -> dict[UUID, list[Ruling]]:
    rulings = defaultdict(list)
    for ruling in _stored(act.campaign.id):
        rulings[ruling.retainer_id].append(act.own(ruling))
    return rulings


@lru_cache(maxsize=64)
def _answers(question: Ask) -> list[dict[str, Any]]:
    return [answer.model_dump(mode="json") for answer in question.answers]
