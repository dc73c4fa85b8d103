"""Splitting a Company: by hand, or by where everyone stands."""

import re
from collections.abc import Mapping

from rules.companies import Call, Outcome
from rules.field_specs import FieldSpec
from rules.refusal import Refusal
from rules.systems.blitz.muster import CHARACTER, Muster
from rules.wording import counted

Square = tuple[int, int]


def title(detachment: int) -> str:
    return f"Detachment {detachment + 1}"


def chains(squares: Mapping[str, Square], reach: int) -> dict[str, int]:
    """A number for each unbroken chain, counting from the first square's."""
    numbers: dict[str, int] = {}
    for start in squares:
        number, frontier = len(set(numbers.values())), [start] * (start not in numbers)
        while frontier:
            numbers[key := frontier.pop()] = number
            x, y = squares[key]
            frontier += [
                other
                for other, (u, v) in squares.items()
                if other not in numbers
                and other not in frontier
                and max(abs(x - u), abs(y - v)) <= reach
            ]
    return numbers


def _numbers(muster: Muster) -> tuple[tuple[int, str], ...]:
    if muster.character_class.never_splits:
        raise Refusal(
            f"A {muster.character_class.label}’s Company is never split, however scattered it is."
        )
    if not muster.fielded:
        raise Refusal("With no Company there are no Detachments.")
    others = ((n, title(n)) for n in range(1, len(muster.fielded) + 1))
    return ((0, f"With {muster.company.name}"), *others)


def by_hand_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    numbers, last = _numbers(muster), len(muster.fielded)
    places = (
        FieldSpec(f"with_{key}", name, min(muster.detachment_of(key), last), choices=numbers)
        for key, name, *_ in muster.fielded
    )
    nowhere = ((0, "No other Detachment"), *numbers[1:])
    return (
        *places,
        FieldSpec(
            "squire", "A Squire stands with", min(muster.state.squire_with, last), choices=nowhere
        ),
    )


def by_hand(muster: Muster, call: Call) -> Outcome:
    muster.state.squares = {}
    numbers = {key: call.options[f"with_{key}"] for key, *_ in muster.fielded}
    return _split(muster, numbers, call.options["squire"])


def by_square_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    _numbers(muster)
    known, hint = (
        muster.state.squares,
        f"Column and row, such as 12, 4. {muster.book.stand_ins['squares']}",
    )
    field_specs = [
        FieldSpec(f"at_{CHARACTER}", muster.company.name, known.get(CHARACTER, "0, 0"), hint=hint)
    ]
    field_specs += [
        FieldSpec(f"at_{key}", name, known.get(key, "")) for key, name, *_ in muster.fielded
    ]
    beside = (("", "None of them"), *((key, name) for key, name, *_ in muster.fielded))
    field_specs.append(
        FieldSpec("squire", "A Squire stands with", _beside_the_squire(muster), choices=beside)
    )
    if muster.sheet["performer"]:
        label = "The Performer is playing, which doubles the range"
        field_specs.append(FieldSpec("playing", label, muster.state.playing))
    return tuple(field_specs)


def _beside_the_squire(muster: Muster) -> str:
    """Whoever was named last time, or else the first of the Detachment that has the Squire."""
    state = muster.state
    keys = [member.key for member in muster.detachments().get(state.squire_with, ())]
    if state.squire_beside in keys:
        return state.squire_beside
    return keys[0] if keys and state.squire_with else ""


def by_square(muster: Muster, call: Call) -> Outcome:
    keys = [CHARACTER, *(member.key for member in muster.fielded)]
    muster.state.squares = {key: call.options[f"at_{key}"] for key in keys}
    muster.state.squire_beside = call.options["squire"]
    muster.state.playing = call.options.get("playing", muster.state.playing)
    reach = muster.book.chain * (2 if call.options.get("playing") else 1)
    numbers = chains({key: _square(key, text) for key, text in muster.state.squares.items()}, reach)
    return _split(muster, numbers, numbers.get(call.options["squire"], 0))


def _square(key: str, typed: str) -> Square:
    if not (found := re.fullmatch(r"\(?(-?[0-9]{1,6})(?:[ ,;x]+(-?[0-9]{1,6}))?\)?", typed)):
        raise Refusal(
            "Type a column and a row, such as 12, 4. One number will do in a line.", f"at_{key}"
        )
    return int(found[1]), int(found[2] or 0)


def _split(muster: Muster, numbers: Mapping[str, int], squire: int) -> Outcome:
    muster.state.detachments = {key: number for key, number in numbers.items() if number}
    muster.state.squire_with = squire
    name, count = muster.company.name, len(muster.detachments())
    return muster.outcome(
        f"{name}’s Company is {'together' if count == 1 else 'in ' + counted(count, 'Detachment')}"
    )
