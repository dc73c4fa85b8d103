"""Conditions, which are tags that may last a number of turns."""

from collections.abc import Iterable, Sequence

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.models import Retainer
from rules import limits
from rules.refusal import Refusal
from rules.wording import join_names, pluralize


def has(retainer: Retainer, name: str) -> bool:
    return len(_others(retainer, name)) < len(retainer.conditions)


def _others(retainer: Retainer, name: str) -> list[list[str | int]]:
    return [each for each in retainer.conditions if each[0].casefold() != name.casefold()]


def add(act: Draft, retainer: Retainer, name: str, turns: int = 0) -> None:
    """In place of any of the same name. With no `turns`, it lasts until it is ended."""
    act.change(retainer, conditions=[*_others(retainer, name), [name, turns]])


def remove(act: Draft, retainer: Retainer, name: str) -> None:
    act.change(retainer, conditions=_others(retainer, name))


@action(Act.Kind.SHEET)
def tag(act: Draft, retainers: Sequence[Retainer], name: str, turns: int | None) -> None:
    for retainer in retainers:
        if len(_others(retainer, name)) >= limits.CONDITIONS:
            raise Refusal(f"{retainer} has the limit of {limits.CONDITIONS} conditions.", "name")
        add(act, retainer, name, turns or 0)
    length = f", for {pluralize(turns, 'turn')}" if turns else ""
    act.tell(f"{join_names([each.name for each in retainers])}: {name}{length}")


@action(Act.Kind.SHEET)
def end(act: Draft, retainer: Retainer, name: str) -> None:
    if not has(retainer, name):
        raise Refusal(f"{retainer} has no condition “{name[: limits.CONDITION_NAME]}”.", "name")
    remove(act, retainer, name)
    act.tell(f"{retainer}: “{name}” ended")


def pass_turns(act: Draft, retainers: Iterable[Retainer], turns: int) -> None:
    """Count down their timed conditions, and say which have run out."""
    ended: dict[str, list[str]] = {}
    for retainer in map(act.own, retainers):
        left = []
        for name, length in retainer.conditions:
            if length and length <= turns:
                ended.setdefault(name, []).append(retainer.name)
            else:
                left.append([name, length and length - turns])
        act.change(retainer, conditions=left)
    for name, names in ended.items():
        act.tell(f"“{name}” wore off for {join_names(names)}.")
