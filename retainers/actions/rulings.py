"""Opening and closing rulings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaigns.acts import Draft
from campaigns.models.batches import with_ids
from retainers.actions import ruling_causes
from retainers.models import Engagement, Retainer, Ruling
from rules.capabilities.advancement import CLASS_TOPIC
from rules.checks import Situation
from rules.effects import Ask
from rules.field_specs import Sheet
from rules.money import Coinage
from rules.system import Event
from rules.terms import Terms

MOST_ANNOUNCED = 3


def situation(engagement: Engagement, **rest: Any) -> Situation:
    retainer = engagement.retainer
    facts: dict[str, Any] = {
        "kind": retainer.kind,
        "makes_checks": retainer.makes_checks,
        "hp": retainer.hp,
        "terms": engagement.terms,
    } | rest
    return Situation(engagement.leader.sheet, retainer.sheet, retainer.scores, **facts)


def raise_event(act: Draft, engagement: Engagement, event: Event, **facts: Any) -> None:
    """Put before the GM whatever the rules make of an event."""
    for question in act.system.react(event, situation(engagement, **facts)):
        open_ruling(act, engagement, question)


def review(act: Draft, engagement: Engagement, leader_was: Sheet, retainer_was: Sheet) -> None:
    """After a change to either sheet: has the retainer caught up, or come to expect more?"""
    leader, retainer = act.own(engagement.leader), engagement.retainer
    if retainer.sheet != retainer_was:
        review_choices(act, retainer)
    if engagement.ended is None and retainer.fills_slot and not leader.is_party:
        after = Situation(
            leader.sheet, retainer.sheet, kind=retainer.kind, makes_checks=retainer.makes_checks
        )
        before = replace(after, employer=leader_was, retainer=retainer_was)
        is_further_behind = _lead(act, after) > _lead(act, before)
        if is_further_behind and not act.system.leadership.objection(leader.sheet, retainer.sheet):
            close(act, retainer, "rank")
        for taken_back in act.system.leadership.review(after, before, engagement.share):
            alike = (each for each in pending(act, retainer) if each.text == taken_back.text)
            close_these(act, islice(alike, 1))
        for question in act.system.leadership.review(before, after, engagement.share):
            open_ruling(act, engagement, question)


def review_choices(act: Draft, retainer: Retainer) -> None:
    """An open choice of class or attribute offers what the rules allow now, while one is needed."""
    for ruling in filter(_is_a_choice, pending(act, retainer)):
        if question := _choice_now(act, retainer, ruling):
            act.change(ruling, text=question.text, answers=_answers(question))
        else:
            act.change(ruling, open=False)


def _is_a_choice(ruling: Ruling) -> bool:
    return ruling.topic == CLASS_TOPIC or ruling_causes.level_chosen_for(ruling) is not None


def _choice_now(act: Draft, retainer: Retainer, ruling: Ruling) -> Ask | None:
    if not (rules := act.system.advancement):
        return None
    if (level := ruling_causes.level_chosen_for(ruling)) is None:
        return rules.class_question(retainer.sheet)
    if level > act.system.sheets.level(retainer.sheet):
        return None
    return rules.level_question(retainer.sheet, level, retainer.level_gains.get(str(level), ()))


def _lead(act: Draft, situation: Situation) -> int:
    """By how many levels the employer is ahead of the retainer."""
    sheets = act.system.sheets
    return sheets.level(situation.employer) - sheets.level(situation.retainer)


def carry_over(act: Draft, old: Engagement, new: Engagement) -> None:
    """A transfer settles what concerned the old employer. Most other rulings go along."""
    for ruling in pending(act, new.retainer):
        if ruling.topic in {"masterless", "rank"}:
            act.change(ruling, open=False)
        elif ruling.engagement_id and not ruling_causes.outlasts_service(ruling):
            _review_against_terms(act, ruling, old.terms, new.terms)
            act.change(ruling, engagement=new)


def review_terms(act: Draft, engagement: Engagement, before: Terms) -> None:
    """After a change of terms, close the rulings that it has settled."""
    for ruling in pending(act, engagement.retainer):
        _review_against_terms(act, ruling, before, engagement.terms)


def _review_against_terms(act: Draft, ruling: Ruling, before: Terms, after: Terms) -> None:
    if ruling.topic in act.system.scores.moods and after.improves_on(before, act.campaign.calendar):
        act.change(ruling, open=False)
        act.tell_gm("The better terms end what the last roll held against them.")
    elif ruling_causes.is_settled_by_terms(ruling, before, after):
        act.change(ruling, open=False)


def review_absence(act: Draft, retainer: Retainer) -> None:
    """One who is no longer with the party has no nerve to lose, and no fight to check in."""
    in_battle = {key for key, check in act.system.scores.checks.items() if check.in_battle}
    for ruling in pending(act, retainer) if retainer.absence else ():
        if ruling.topic == "nerve" or ruling_causes.check_called_for(ruling) in in_battle:
            act.change(ruling, open=False)


def review_rules(act: Draft, old_coins: Coinage) -> None:
    """After a change of rules, open rulings offer its classes and name sums in its coins."""
    choosing = {
        each.retainer_id for each in act.keep(_OpenRulings).everyones() if _is_a_choice(each)
    }
    for retainer in with_ids(Retainer.of(act.campaign), filter(None, choosing)):
        review_choices(act, act.own(retainer))
    for ruling in act.keep(_OpenRulings).everyones():
        if ruling.open and ruling.topic != CLASS_TOPIC:
            act.change(
                ruling,
                answers=ruling_causes.recoined(ruling.answers, old_coins, act.system.coinage),
            )


def close_on_leaving(act: Draft, retainer: Retainer) -> None:
    close_these(
        act, (each for each in pending(act, retainer) if not ruling_causes.outlasts_service(each))
    )


def open_ruling(act: Draft, engagement: Engagement, question: Ask) -> None:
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
    act.keep(_OpenRulings).of(retainer.id).append(act.add(ruling))
    if next(act.keep(_tally)) >= MOST_ANNOUNCED:
        return
    employer = act.own(engagement.employer)
    if employer.away and not employer.fate:
        act.tell_gm(f"Kept until {employer} is back: {retainer} {question.text}")
    else:
        act.tell_gm(f"Needs a ruling: {retainer} {question.text}")


def _tally(act: Draft) -> Iterator[int]:
    return count()


def close(act: Draft, retainer: Retainer, topic: str | None = None) -> None:
    """Close a retainer's rulings on one topic, or on all, because events have settled them."""
    close_these(act, (each for each in pending(act, retainer) if topic in (None, each.topic)))


def close_these(act: Draft, rulings: Iterable[Ruling]) -> None:
    for ruling in rulings:
        act.change(ruling, open=False)


def pending(act: Draft, retainer: Retainer) -> list[Ruling]:
    """A retainer's rulings that are open at this point of the act, the oldest first."""
    return [ruling for ruling in act.keep(_OpenRulings).of(retainer.id) if ruling.open]


class _OpenRulings:
    """An act loads one retainer's open rulings, and all the rest once it asks about a second."""

    def __init__(self, act: Draft) -> None:
        self._act, self._has_all = act, False
        self._by_retainer: dict[UUID | None, list[Ruling]] = defaultdict(list)

    def of(self, retainer_id: UUID) -> list[Ruling]:
        if retainer_id not in self._by_retainer:
            if self._by_retainer or self._has_all:
                self._load_the_rest()
            else:
                self._load(Q(retainer=retainer_id))
        return self._by_retainer[retainer_id]

    def everyones(self) -> list[Ruling]:
        self._load_the_rest()
        return list(chain.from_iterable(self._by_retainer.values()))

    def _load_the_rest(self) -> None:
        if not self._has_all:
            self._load(~Q(retainer__in=list(self._by_retainer)))
            self._has_all = True

    def _load(self, condition: Q) -> None:
        for ruling in Ruling.of(self._act.campaign).open().filter(condition):
            self._by_retainer[ruling.retainer_id].append(self._act.own(ruling))


@lru_cache(maxsize=64)
def _answers(question: Ask) -> list[dict[str, Any]]:
    return [answer.model_dump(mode="json") for answer in question.answers]
