"""Undo, for every kind of act."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any
from uuid import UUID

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet

from campaigns.acts.actions import action
from campaigns.acts.draft import RANKS_PER_ACT, Draft
from campaigns.acts.footprint import Footprint
from campaigns.acts.rights import holds_all
from campaigns.models import Act, Campaign, GameRow, Membership, Record
from campaigns.models.batches import with_ids
from rules.refusal import Refusal

MOST_NAMED = 5


@action(Act.Kind.UNDO)
def undo(act: Draft, target: Act) -> None:
    if target.undone:
        raise Refusal("That has been undone already.")
    if not target.undoable:
        raise Refusal("That can’t be undone.")
    if not may_undo(act.member, target.id):
        raise PermissionDenied(
            "A player can undo only their own last act, and only while they could do it again. "
            "Only a GM can undo a roll."
        )
    footprint, today = Footprint(**target.footprint), act.today
    _refuse_if_depended_on(act, target, footprint)
    for label, rows in footprint.before.items():
        for row in _load(act, label, rows):
            fields = row.columns()
            before = rows[row.id.hex].items()
            act.change(act.own(row), **{name: fields[name].to_python(old) for name, old in before})
    for label, ids in footprint.added.items():
        for row in _load(act, label, ids):
            act.change(row, voided=True)
    if act.today < today:
        # What has been done since dated nothing but its own line in the journal.
        for later in _in_effect_after(target).only("day", "public"):
            act.change(later, day=act.today)
    act.retraces = _is_all_undone_since(target)
    act.change(target, undone=True)
    act.record.undoable, act.record.is_undo = False, True
    if target.public:
        act.tell(f"Undone: {target.story[0]}", to_players=f"Undone: {target.public_story[0]}")
    else:
        act.tell_gm(f"Undone: {target.story[0]}")


def _load(act: Draft, label: str, ids: Iterable[str]) -> list[Any]:
    """A footprint's rows of one model, voided or not."""
    model = apps.get_model(label)
    own = "pk" if model is Campaign else "campaign"
    return with_ids(model._base_manager.filter(**{own: act.campaign.id}), map(UUID, ids))


def may_undo(member: Membership, act_id: UUID) -> bool:
    return member.is_gm or act_id == last_undoable_by_player(member)


def last_undoable_by_player(player: Membership) -> UUID | None:
    """The one act that a player may undo: their last, while they hold the rights that it took.

    It is never a roll, or they could try again until they liked it.
    """
    acts = Act.objects.filter(member=player, undoable=True, undone=False).order_by("-number")
    for pk, kind, stored in acts.values_list("id", "kind", "footprint")[:1]:
        claims = Footprint(**stored).rights
        if claims and kind != Act.Kind.ROLL and holds_all(player, claims):
            return pk
    return None


def _in_effect_after(target: Act) -> QuerySet[Act]:
    acts = Act.of(target.campaign_id)
    return acts.filter(number__gt=target.number, undoable=True, undone=False)


def _is_all_undone_since(target: Act) -> bool:
    """Whether each act after the target has been undone, and none before it in the meantime."""
    later = Act.of(target.campaign_id).filter(number__gt=target.number)
    counts = later.aggregate(acts=Count("pk"), undone=Count("pk", filter=Q(undone=True)))
    # An undo is an act too, so each that is undone accounts for two.
    return bool(counts["acts"] == 2 * counts["undone"])


def _refuse_if_depended_on(act: Draft, target: Act, footprint: Footprint) -> None:
    in_the_way = list(islice(_dependants(act, target, footprint), MOST_NAMED + 1))
    if not in_the_way:
        return
    if not act.member.is_gm:
        raise Refusal("Something has happened since that depends on it. Ask the GM.")
    names = ", ".join(in_the_way[:MOST_NAMED])
    if len(in_the_way) > MOST_NAMED:
        names += " and more"
    raise Refusal(
        f"Later acts build on the same balances, sheets or days: {names}. "
        "Undo those first, from the latest back, or correct this one with a new act."
    )


def _dependants(act: Draft, target: Act, footprint: Footprint) -> Iterator[str]:
    """The acts in effect that depend on the target, or on one that does, in order."""
    if target.number == act.campaign.revision:
        return
    chain, dated = [footprint], _dated_by(act.campaign, target, footprint)
    later = _in_effect_after(target).reverse().values_list("number", "story", "day", "footprint")
    for number, story, day, stored in later.iterator(100):
        other = Footprint(**stored)
        if number in dated or any(other.depends_on(each) for each in chain):
            chain.append(other)
            yield f"“{story[0]}” (day {day})"


def _dated_by(campaign: Campaign, target: Act, footprint: Footprint) -> set[int]:
    """The numbers of the acts whose rows would stand in the future, if the target moved the clock.

    The rows are asked, since a stored footprint may not say that its act relied on the date.
    """
    restored = footprint.before.get(Campaign._meta.label, {}).get(campaign.id.hex, {})
    if "today" not in restored:
        return set()
    numbers: set[int] = set()
    ahead = Q(campaign=campaign, day__gt=restored["today"])
    for model in apps.get_models():
        if issubclass(model, Record):
            records = model._base_manager.filter(ahead, act__in=_in_effect_after(target).order_by())
            numbers.update(records.values_list("act__number", flat=True).distinct())
        elif issubclass(model, GameRow) and "day" in model.columns():
            ranks = model.objects.filter(ahead).values_list("rank", flat=True)
            numbers.update(rank // RANKS_PER_ACT for rank in ranks)
    return numbers
