"""The rulings that events call for in a classic game, with the checks that they may lead to."""

from collections.abc import Iterator

from rules.checks import Situation
from rules.effects import Answer, Ask, DeferPay, Effect, MakeCheck, PayOwed
from rules.engines.classic.book import ClassicBook
from rules.system import Event
from rules.wording import check_name

WAIVE = Answer(label="Waive")
UNLESS_WRITTEN: dict[Event, Ask] = {
    "late_pay": Ask(
        topic="late_pay",
        text="was not paid in full on payday.",
        answers=(
            Answer(label="Pay", effects=(PayOwed(),)),
            Answer(label="Waive", effects=(DeferPay(),)),
        ),
    ),
    "short_share": Ask(
        topic="short_share", text="got less than the agreed share.", answers=(WAIVE,)
    ),
    "down": Ask(topic="down", text="is at 0 hit points.", answers=(WAIVE,)),
    "level_gained": Ask(topic="", text="has gained a level.", answers=(WAIVE,)),
    "employer_died": Ask(topic="", text="is shaken by their employer’s death.", answers=(WAIVE,)),
}
"""The ruling that offers a check, where the game's file has none for the event."""


def rulings_for(book: ClassicBook, event: Event, situation: Situation) -> tuple[Ask, ...]:
    """The file's rulings. The first also offers each check that the event calls for here."""
    written = tuple(_possible(book, event))
    rolls = tuple(_rolls(book, event, situation.kind)) if situation.makes_checks else ()
    if not rolls:
        return written
    first, *others = written or (UNLESS_WRITTEN[event],)
    *answers, last = first.answers
    return (first.model_copy(update={"answers": (*answers, *rolls, last)}), *others)


def _possible(book: ClassicBook, event: Event) -> Iterator[Ask]:
    """The file's rulings, less any answer that rolls a check that the GM has removed."""
    for ruling in book.events.get(event, ()):
        answers = tuple(
            answer
            for answer in ruling.answers
            if all(e.check in book.checks for e in answer.effects if isinstance(e, MakeCheck))
        )
        if answers == ruling.answers:
            yield ruling
        elif any(answer.effects for answer in answers):
            yield ruling.model_copy(update={"answers": answers})


def _rolls(book: ClassicBook, event: Event, kind: str) -> Iterator[Answer]:
    before: tuple[Effect, ...] = (DeferPay(),) if event == "late_pay" else ()
    for key, rule in book.checks.items():
        has_score = not rule.track or kind in book.tracks[rule.track].kinds
        if event in rule.called_for and kind in rule.kinds and has_score:
            roll = MakeCheck(check=key, options=rule.options_for(event))
            yield Answer(label=check_name(rule.label), effects=(*before, roll))
