"""Undo, for every kind of act."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any
from uuid import UUID

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db.models import Q

from campaigns.acts import store
from campaigns.acts.draft import Draft
from campaigns.acts.footprint import Footprint
from campaigns.models import Act, Campaign, Membership
from campaigns.prepared import among, prepared
from rules.refusal import Refusal

MOST_NAMED = 5


def undo(act: Draft, target: Act) -> None:
    if target.undone:
        raise Refusal("That has been undone already.")
    if not target.undoable:
        raise Refusal("That can’t be undone.")
    if not act.member.is_gm and target.id != last_act_of(act.member):
        raise PermissionDenied("A player can undo only their own last act.")
    footprint = Footprint(**target.footprint)
    _refuse_if_depended_on(act, target, footprint)
    for label, rows in footprint.before.items():
        for row in _load(act, label, rows):
            fields = store.columns(row.__class__)
            before = rows[row.id.hex].items()
            act.change(act.own(row), **{name: fields[name].to_python(old) for name, old in before})
    for label, ids in footprint.added.items():
        for row in _load(act, label, ids):
            act.change(row, voided=True)
    act.change(target, undone=True)
    act.record.undoable, act.record.is_undo = False, True
    if target.public:
        act.tell(f"Undone: {target.story[0]}", to_players=f"Undone: {target.public_story[0]}")
    else:
        act.confide(f"Undone: {target.story[0]}")


@cache
def _by_id(label: str) -> Callable[..., list[Any]]:
    model = apps.get_model(label)
    own = "pk" if model is Campaign else "campaign"
    return prepared(
        lambda campaign, *ids: model._base_manager.filter(Q((own, campaign)), id__in=ids)
    )


def _load(act: Draft, label: str, ids: Iterable[str]) -> list[Any]:
    return among(_by_id(label), act.campaign.id, map(UUID, ids))


def last_act_of(member: Membership) -> UUID | None:
    """The id of a member's latest standing act."""
    acts = Act.objects.filter(member=member, undoable=True, undone=False).order_by("-number")
    return acts.values_list("id", flat=True).first()


def _refuse_if_depended_on(act: Draft, target: Act, footprint: Footprint) -> None:
    in_the_way = list(islice(_dependants(act, target, footprint), MOST_NAMED + 1))
    if not in_the_way:
        return
    if not act.member.is_gm:
        raise Refusal("Something has happened since that depends on it. Ask the GM.")
    names = ", ".join(in_the_way[:MOST_NAMED]) + " and more" * (len(in_the_way) > MOST_NAMED)
    raise Refusal(
        f"Later acts build on the same balances, sheets or days: {names}. "
        "Undo those first, from the latest back, or correct this one with a new act."
    )


def _dependants(act: Draft, target: Act, footprint: Footprint) -> Iterator[str]:
    """The standing acts that depend on the target, or on one that does, in order."""
    if target.number == act.campaign.revision:
        return
    later = Act.of(act.campaign).filter(number__gt=target.number, undoable=True, undone=False)
    chain = [footprint]
    for story, day, stored in (
        later.reverse().values_list("story", "day", "footprint").iterator(100)
    ):
        other = Footprint(**stored)
        if any(other.depends_on(each) for each in chain):
            chain.append(other)
            yield f"“{story[0]}” (day {day})"
