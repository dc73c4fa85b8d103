"""Opening and closing rulings."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.acts import Draft
from campaigns.prepared import prepared
from retainers.models import Engagement, Retainer, Ruling
from rules.blanks import Sheet
from rules.checks import Situation
from rules.effects import Ask
from rules.systems.base import Event

MOST_ANNOUNCED = 3


def situation(engagement: Engagement, **rest: Any) -> Situation:
    retainer = engagement.retainer
    facts: dict[str, Any] = {
        "kind": retainer.kind,
        "hp": retainer.hp,
        "terms": engagement.terms,
    } | rest
    return Situation(engagement.leader.sheet, retainer.sheet, retainer.scores, **facts)


def consult(act: Draft, engagement: Engagement, event: Event, **facts: Any) -> None:
    """Put before the GM whatever the rules make of an event."""
    for question in act.system.react(event, situation(engagement, **facts)):
        put(act, engagement, question)


def review(act: Draft, engagement: Engagement, leader_was: Sheet, retainer_was: Sheet) -> None:
    """After a change to either sheet: has the retainer caught up, or come to expect more?"""
    leader, retainer = act.own(engagement.leader), engagement.retainer
    if engagement.ended is None and retainer.fills_slot and not leader.is_party:
        before, after = Situation(leader_was, retainer_was), Situation(leader.sheet, retainer.sheet)
        if _lead(after) > _lead(before) and not act.system.objection(leader.sheet, retainer.sheet):
            close(act, retainer, "rank")
        for question in act.system.review(before, after, engagement.share):
            put(act, engagement, question)


def _lead(situation: Situation) -> int:
    return int(situation.employer.get("level", 0) - situation.retainer.get("level", 0))


def carry_over(act: Draft, new: Engagement) -> None:
    """A transfer settles what concerned the old employer. Other rulings go along."""
    for ruling in act.keep(_open_rulings)[new.retainer_id]:
        if ruling.topic in {"masterless", "rank"}:
            act.change(ruling, open=False)
        elif ruling.open:
            act.change(ruling, engagement=new)


def put(act: Draft, engagement: Engagement, question: Ask) -> None:
    """Open a ruling, in place of any on the same topic. Those with no topic add up."""
    retainer = engagement.retainer
    if question.topic:
        close(act, retainer, question.topic)
    act.rely_on(engagement, "ended")
    ruling = Ruling.new(
        retainer_id=retainer.id,
        engagement_id=engagement.id,
        place_id=act.campaign.place_id,
        day=act.today,
        topic=question.topic,
        text=question.text,
        answers=_answers(question),
    )
    act.keep(_open_rulings)[retainer.id].append(act.add(ruling))
    if next(act.keep(_tally)) < MOST_ANNOUNCED:
        act.confide(f"Needs a ruling: {retainer} {question.text}")


def _tally(act: Draft) -> Iterator[int]:
    return count()


def close(act: Draft, retainer: Retainer, topic: str | None = None) -> None:
    """Close a retainer's rulings on one topic, or on all, because events have settled them."""
    for ruling in act.keep(_open_rulings)[retainer.id]:
        if topic in (None, ruling.topic):
            act.change(ruling, open=False)


@prepared
def _stored(campaign: UUID) -> QuerySet[Ruling]:
    return (
        Ruling.of(campaign)
        .filter(open=True)
        .only("retainer", "engagement", "topic", "open", "voided")
    )


def _open_rulings(act: Draft) -> dict[UUID, list[Ruling]]:
    rulings = defaultdict(list)
    for ruling in _stored(act.campaign.id):
        rulings[ruling.retainer_id].append(act.own(ruling))
    return rulings


@lru_cache(maxsize=64)
def _answers(question: Ask) -> list[dict[str, Any]]:
    return [answer.model_dump(mode="json") for answer in question.answers]
