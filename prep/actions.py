"""Changing progress clocks, and the GM's note."""

from django.db.models import Q

from campaigns.acts import Draft, action
from campaigns.models import Act, Clock, Preparation
from rules.refusal import Refusal
from rules.wording import pluralize


@action(Act.Kind.PREP)
def add_clock(act: Draft, **fields: object) -> Clock:
    clock = act.add(Clock(**fields))
    act.tell(f"A clock was started: {clock}")
    return clock


@action(Act.Kind.PREP)
def edit_clock(act: Draft, clock: Clock, segments: int, **fields: object) -> None:
    act.change(clock, segments=segments, filled=min(clock.filled, segments), **fields)
    report(act, clock)


@action(Act.Kind.PREP)
def tick(act: Draft, clock: Clock, by: int) -> None:
    """A tick by hand, either way, is the party's doing: the front then counts as touched."""
    if not 0 <= clock.filled + by <= clock.segments:
        raise Refusal(f"{clock} is {'full' if by > 0 else 'empty'} already.")
    act.change(clock, filled=clock.filled + by, touched=True)
    report(act, clock)


@action(Act.Kind.PREP)
def set_touched(act: Draft, clock: Clock, touched: bool) -> None:
    act.change(clock, touched=touched)
    act.tell_gm(f"The party has {'had a hand in' if touched else 'left alone'} {clock}")


@action(Act.Kind.PREP)
def retire_clock(act: Draft, clock: Clock) -> None:
    """The two clocks of a contest go together."""
    if clock.key:
        raise Refusal(f"{clock} belongs to the rules. Switch it off in Settings.")
    rivals = Q(rival=clock) | Q(pk=clock.rival_id)
    for each in (clock, *Clock.of(act.campaign).filter(rivals, retired=False)):
        was_public = each.public
        act.change(each, retired=True, public=False)
        (act.tell if was_public else act.tell_gm)(f"A clock was put away: {each}")


@action(Act.Kind.PREP)
def between_sessions(act: Draft) -> None:
    """The world moves on: each front that the party left alone gains a tick."""
    fronts = list(Clock.of(act.campaign).filter(front=True, retired=False))
    moving = [front for front in fronts if not front.touched and not front.is_full]
    if not moving and not any(front.touched for front in fronts):
        raise Refusal("No front has a tick left to make.")
    act.tell_gm(f"Between sessions, {pluralize(len(moving), 'front')} moved on")
    for front in fronts:
        act.change(front, filled=front.filled + (front in moving), touched=False)
    for front in moving:
        report(act, front)


def report(act: Draft, clock: Clock) -> None:
    state = "full" if clock.is_full else f"{clock.filled} of {clock.segments}"
    (act.tell if clock.public else act.tell_gm)(f"{clock}: {state}")
    if clock.is_full and clock.outcome:
        act.tell_gm(clock.outcome)


@action(Act.Kind.PREP)
def save_preparation(act: Draft, note: Preparation | None, **fields: str) -> None:
    if note:
        act.change(note, **fields)
    elif any(fields.values()):
        act.add(Preparation(**fields))
    act.tell_gm("The preparation note was edited")
