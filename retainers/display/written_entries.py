"""Written entries, made ready for a page."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.journal.entries import dated
from campaigns.models import Campaign, Membership
from retainers.models import Employer, Retainer, WrittenEntry
from retainers.models.written_entries import WrittenEntryQuerySet

REPORTS_LISTED = 50
_COLUMNS = (
    *(*WrittenEntry.PUBLIC, "public", "by_player"),
    *("act__day", "act__actor", "act__member", "expedition__name"),
)


class Subject(NamedTuple):
    """Someone whom an entry is about."""

    id: UUID
    name: str
    arms: int
    is_retainer: bool


class ShownEntry(NamedTuple):
    """`text` is Markdown. `secret` is who may read it, or empty if all may."""

    id: UUID
    act_id: UUID
    title: str
    text: str
    day: int
    date: str
    author: str
    about: list[Subject]
    expedition_id: UUID | None
    expedition: str | None
    secret: str
    may_edit: bool


def readable(member: Membership) -> WrittenEntryQuerySet:
    return WrittenEntry.of(member.campaign_id).readable_by(member)


def reports(member: Membership, expedition: UUID) -> list[ShownEntry]:
    """The latest, in the order in which they were written."""
    latest = readable(member).filter(expedition=expedition).reverse()
    return shown(member, latest[:REPORTS_LISTED])[::-1]


def shown(member: Membership, entries: WrittenEntryQuerySet) -> list[ShownEntry]:
    """`entries` are some of the member's `readable` ones."""
    rows = list(entries.values_list(*_COLUMNS, named=True))
    people = _subjects(member.campaign, {pk for row in rows for pk in row.about})
    return [_entry(member, row, people) for row in rows]


def _entry(member: Membership, row: Any, people: Mapping[str, Subject]) -> ShownEntry:
    readers = f"GM and {row.act__actor} only" if row.by_player else "GM only"
    return ShownEntry(
        id=row.id,
        act_id=row.act_id,
        title=row.title,
        text=row.text,
        day=row.act__day,
        date=dated(member.campaign, row.act__day),
        author=row.act__actor,
        about=[people[pk] for pk in row.about if pk in people],
        expedition_id=row.expedition_id,
        expedition=row.expedition__name,
        secret="" if row.public else readers,
        may_edit=member.is_gm or (row.by_player and row.act__member == member.id),
    )


def possible_subjects(campaign: Campaign) -> dict[str, Subject]:
    """The characters and all who have ever served, by their ids in hex."""
    return _by_id(Employer.of(campaign).characters(), Retainer.of(campaign).ever_hired())


def _subjects(campaign: Campaign, ids: Iterable[str]) -> dict[str, Subject]:
    wanted = [UUID(pk) for pk in ids]
    return _by_id(*(model.of(campaign).filter(id__in=wanted) for model in (Employer, Retainer)))


def _by_id(employers: Any, retainers: Any) -> dict[str, Subject]:
    return {
        row.id.hex: Subject(row.id, row.name, row.arms, is_retainer=rows is retainers)
        for rows in (employers, retainers)
        for row in rows.public("id", "name", "arms")
    }
