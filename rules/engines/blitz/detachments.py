"""Splitting a Company: by hand, or by where everyone stands."""

import re
from collections.abc import Mapping

from rules.capabilities.companies import OrderCall, OrderOutcome
from rules.engines.blitz.state import CHARACTER, CompanyInPlay
from rules.field_specs import FieldSpec
from rules.refusal import Refusal
from rules.wording import pluralize

Square = tuple[int, int]


def title(detachment: int) -> str:
    return f"Detachment {detachment + 1}"


def chains(squares: Mapping[str, Square], reach: int) -> dict[str, int]:
    """A number for each unbroken chain, counting from the first square's."""
    numbers: dict[str, int] = {}
    for start in squares:
        number = len(set(numbers.values()))
        frontier = [] if start in numbers else [start]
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


def _numbers(company: CompanyInPlay) -> tuple[tuple[int, str], ...]:
    if company.character_class.never_splits:
        raise Refusal(
            f"A {company.character_class.label}’s Company is never split, however scattered it is."
        )
    if not company.fielded:
        raise Refusal("With no Company there are no Detachments.")
    others = ((n, title(n)) for n in range(1, len(company.fielded) + 1))
    return ((0, f"With {company.stored.name}"), *others)


def by_hand_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    numbers, last = _numbers(company), len(company.fielded)
    places = (
        FieldSpec(f"with_{key}", name, min(company.detachment_of(key), last), choices=numbers)
        for key, name, *_ in company.fielded
    )
    nowhere = ((0, "No other Detachment"), *numbers[1:])
    return (
        *places,
        FieldSpec(
            "squire", "A Squire stands with", min(company.state.squire_with, last), choices=nowhere
        ),
    )


def by_hand(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    company.state.squares = {}
    numbers = {key: call.options[f"with_{key}"] for key, *_ in company.fielded}
    return _split(company, numbers, call.options["squire"])


def by_square_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    _numbers(company)
    known, hint = (
        company.state.squares,
        f"Column and row, such as 12, 4. {company.book.stand_ins['squares']}",
    )
    field_specs = [
        FieldSpec(f"at_{CHARACTER}", company.stored.name, known.get(CHARACTER, "0, 0"), hint=hint)
    ]
    field_specs += [
        FieldSpec(f"at_{key}", name, known.get(key, "")) for key, name, *_ in company.fielded
    ]
    beside = (("", "None of them"), *((key, name) for key, name, *_ in company.fielded))
    field_specs.append(
        FieldSpec("squire", "A Squire stands with", _beside_the_squire(company), choices=beside)
    )
    if company.sheet["performer"]:
        label = "The Performer is playing, which doubles the range"
        field_specs.append(FieldSpec("playing", label, company.state.playing))
    return tuple(field_specs)


def _beside_the_squire(company: CompanyInPlay) -> str:
    """Whoever was named last time, or else the first of the Detachment that has the Squire."""
    state = company.state
    keys = [member.key for member in company.detachments().get(state.squire_with, ())]
    if state.squire_beside in keys:
        return state.squire_beside
    return keys[0] if keys and state.squire_with else ""


def by_square(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    keys = [CHARACTER, *(member.key for member in company.fielded)]
    company.state.squares = {key: call.options[f"at_{key}"] for key in keys}
    company.state.squire_beside = call.options["squire"]
    company.state.playing = call.options.get("playing", company.state.playing)
    reach = company.book.chain * (2 if call.options.get("playing") else 1)
    numbers = chains(
        {key: _square(key, text) for key, text in company.state.squares.items()}, reach
    )
    return _split(company, numbers, numbers.get(call.options["squire"], 0))


def _square(key: str, typed: str) -> Square:
    if not (found := re.fullmatch(r"\(?(-?[0-9]{1,6})(?:[ ,;x]+(-?[0-9]{1,6}))?\)?", typed)):
        raise Refusal(
            "Type a column and a row, such as 12, 4. One number will do in a line.", f"at_{key}"
        )
    return int(found[1]), int(found[2] or 0)


def _split(company: CompanyInPlay, numbers: Mapping[str, int], squire: int) -> OrderOutcome:
    company.state.detachments = {key: number for key, number in numbers.items() if number}
    company.state.squire_with = squire
    name, count = company.stored.name, len(company.detachments())
    formation = "together" if count == 1 else f"in {pluralize(count, 'Detachment')}"
    return company.outcome(f"{name}’s Company is {formation}")
