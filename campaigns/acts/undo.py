"""Undo, for every kind of act."""

from itertools import islice
from uuid import UUID

from django.apps import apps
from django.core.exceptions import PermissionDenied

from campaigns.acts import store
from campaigns.acts.draft import Draft
from campaigns.acts.footprint import Footprint
from campaigns.models import Act, Membership
from rules.refusal import Refusal

MOST_NAMED = 3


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
        for row in apps.get_model(label)._base_manager.in_bulk(rows).values():
            fields = store.columns(row.__class__)
            before = rows[row.id.hex].items()
            act.change(act.own(row), **{name: fields[name].to_python(old) for name, old in before})
    for label, ids in footprint.added.items():
        for row in apps.get_model(label)._base_manager.in_bulk(ids).values():
            act.change(row, voided=True)
    act.change(target, undone=True)
    act.record.undoable = False
    if target.public:
        act.tell(f"Undone: {target.story[0]}", to_players=f"Undone: {target.public_story[0]}")
    else:
        act.confide(f"Undone: {target.story[0]}")


def last_act_of(member: Membership) -> UUID | None:
    """The id of a member's latest standing act."""
    acts = Act.objects.filter(member=member, undoable=True, undone=False).order_by("-number")
    return acts.values_list("id", flat=True).first()


def _refuse_if_depended_on(act: Draft, target: Act, footprint: Footprint) -> None:
    later = Act.of(act.campaign).filter(number__gt=target.number, undoable=True, undone=False)
    in_the_way = (
        f"“{story[0]}” (day {day})"
        for story, day, other in later.values_list("story", "day", "footprint").iterator(100)
        if Footprint(**other).depends_on(footprint)
    )
    if named := list(islice(in_the_way, MOST_NAMED)):
        if not act.member.is_gm:
            raise Refusal("Something has happened since that depends on it. Ask the GM.")
        raise Refusal(
            f"Later acts depend on that one. Undo them first, starting with {', then '.join(named)}"
            ". Or leave it, and correct it with a new act."
        )
