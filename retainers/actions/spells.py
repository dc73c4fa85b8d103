"""Preparing and casting spells."""

from collections.abc import Iterable, Mapping, Sequence

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.models import Retainer
from retainers.models.retainers import spells_of
from rules.refusal import Refusal
from rules.spells import Spell, renamed
from rules.wording import pluralize


def _store(act: Draft, retainer: Retainer, spells: Iterable[Spell]) -> None:
    act.change(retainer, spells=[list(each) for each in spells])


@action(Act.Kind.SHEET)
def prepare(
    act: Draft, retainer: Retainer, names: Mapping[int, Sequence[str]], refresh: bool = False
) -> None:
    """`names` are by level of spell. Spent slots stay spent, unless they are to `refresh`."""
    slots = act.system.rolls.spell_slots(retainer.sheet)
    spells = before = spells_of(act.system, retainer)
    for level, named in names.items():
        if list(named) == [each.name for each in before if each.level == level and each.name]:
            continue
        spells = renamed(spells, level, named)
        if slots is not None and len(named) > (room := sum(slots[level - 1 : level])):
            act.insist([f"{retainer} has {pluralize(room, 'slot')} of level {level}."])
    if spells != before:
        _store(act, retainer, spells)
        act.tell(f"{retainer}’s spells were changed")
    if refresh and give_back(act, retainer):
        act.tell(f"{retainer} has every spell back")


def give_back(act: Draft, retainer: Retainer) -> bool:
    """Whether any had been cast."""
    spells = [Spell(*each) for each in retainer.spells]
    _store(act, retainer, (each._replace(is_cast=False) for each in spells))
    return any(each.is_cast for each in spells)


@action(Act.Kind.SHEET)
def cast(act: Draft, retainer: Retainer, level: int | None, name: str, back: bool = False) -> None:
    """Tick off a slot with this name, or with none. `back` takes a tick away."""
    spells = spells_of(act.system, retainer)
    for place, spell in enumerate(spells):
        is_named = spell.name.casefold() == name.casefold() and level in (None, spell.level)
        if is_named and spell.is_cast == back:
            spells[place] = spell._replace(is_cast=not back)
            _store(act, retainer, spells)
            act.tell(f"{retainer} has {spell} back" if back else f"{retainer} cast {spell}")
            return
    raise Refusal(f"{retainer} has no such spell {'ticked off' if back else 'ready'}.", "name")
