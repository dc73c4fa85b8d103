"""The retinues that an act affects, before and after it."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Q

from campaigns.acts import Draft
from campaigns.models import GameRow
from retainers.models import Employer, Engagement, Retainer

Row = TypeVar("Row", bound=GameRow)


class Following(NamedTuple):
    """A retainer and their leader."""

    retainer: Retainer
    leader: Employer


class Retinues(NamedTuple):
    """Who follows whom, by retainer. `before` is as stored, and `after` as the act leaves it."""

    before: dict[UUID, Following]
    after: dict[UUID, Following]


def affected_retinues(act: Draft) -> Retinues:
    """The whole retinue of each leader who gains someone, or in which a sheet or a slot changes.

    An act that does neither costs no query.
    """
    moved = [*act.added(Engagement), *act.changed(Engagement, "ended", "leader_id", "voided")]
    arriving = [each for each in moved if _is_running(each)]
    edited = [each.id for each in act.changed(Retainer, "sheet", "fills_slot")]
    leaders = {each.leader_id for each in arriving}
    leaders.update(each.id for each in act.changed(Employer, "sheet"))
    if not (leaders or edited):
        return Retinues({}, {})
    running = Engagement.of(act.campaign).running()
    people = {*edited, *(each.retainer_id for each in arriving)}
    theirs = running.filter(retainer__in=people).values("leader")
    stored = list(
        running.filter(Q(leader__in=leaders) | Q(leader__in=theirs)).select_related(
            "retainer", "leader"
        )
    )
    now = [each for each in dict.fromkeys([*map(act.own, stored), *arriving]) if _is_running(each)]
    retainers = own_rows(
        act, Retainer, (each.retainer for each in stored), {each.retainer_id for each in now}
    )
    employers = own_rows(act, Employer, (each.leader for each in stored), leaders)
    return Retinues(
        {each.retainer_id: Following(each.retainer, each.leader) for each in stored},
        {
            each.retainer_id: Following(retainers[each.retainer_id], employers[each.leader_id])
            for each in now
        },
    )


def _is_running(engagement: Engagement) -> bool:
    return engagement.ended is None and not engagement.voided


def own_rows(
    act: Draft, model: type[Row], loaded: Iterable[Row], wanted: set[UUID]
) -> dict[UUID, Row]:
    """The act's copies of the rows that are loaded, and of any others that are wanted."""
    rows = {row.id: row for row in (*loaded, *act.added(model))}
    rows |= model.with_voided.in_bulk(wanted - rows.keys())
    return {pk: act.own(row) for pk, row in rows.items()}
