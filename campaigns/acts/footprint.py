"""What an act did to which rows: enough to undo it, and to tell what depends on it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from typing import Any
from uuid import UUID

from django.db.models import Model

from campaigns.models import GameRow, Record, Tracked
from campaigns.models.columns import stored_fields


@dataclass(frozen=True)
class Footprint:
    """The rows that an act added, changed or depended on.

    Rows go by their id in hex. `relies` and `pins` hold "id.field", and `rights` "id.key".

    An act with no `rights` took a GM's.
    """

    added: dict[str, list[str]]
    before: dict[str, dict[str, dict[str, Any]]]
    refers_to: list[str]
    relies: list[str]
    pins: list[str]
    rights: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        added: Sequence[GameRow | Record],
        changed: Sequence[tuple[Tracked, dict[str, Any]]],
        relies: Iterable[tuple[UUID, str]],
        pins: Iterable[tuple[UUID, str]],
        rights: Iterable[tuple[UUID, str]],
    ) -> "Footprint":
        new_rows: dict[str, list[str]] = defaultdict(list)
        before: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        referred: set[UUID | None] = set()
        for new in added:
            referred.update(getattr(new, link) for link in _links(type(new)))
            if isinstance(new, GameRow):
                new_rows[new._meta.label].append(new.id.hex)
        for row, old in changed:
            referred.update(getattr(row, link) for link in _links(type(row)) if link in old)
            before[row._meta.label][row.id.hex] = {
                column: str(value) if isinstance(value, UUID | Fraction) else value
                for column, value in old.items()
            }
        return cls(
            added=dict(new_rows),
            before=dict(before),
            refers_to=[pk.hex for pk in referred if pk],
            relies=_named(relies),
            pins=_named(pins),
            rights=_named(rights),
        )

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @cached_property
    def _writes(self) -> set[str]:
        rows = (row for table in self.before.values() for row in table.items())
        return {f"{pk}.{name}" for pk, fields in rows for name in fields}

    @cached_property
    def _created(self) -> set[str]:
        return {pk for table in self.added.values() for pk in table}

    def depends_on(self, earlier: "Footprint") -> bool:
        fields = self._writes.union(self.relies)
        rows = {name.partition(".")[0] for name in fields}.union(self.refers_to)
        return bool(
            fields & earlier._writes
            or rows & earlier._created
            or self._writes.intersection(earlier.pins)
        )


def _named(pairs: Iterable[tuple[UUID, str]]) -> list[str]:
    return [f"{pk.hex}.{name}" for pk, name in pairs]


@cache
def _links(model: type[Model]) -> tuple[str, ...]:
    """The foreign keys by which a row uses a game row."""
    return tuple(
        each.attname
        for each in stored_fields(model)
        if isinstance(each.related_model, type) and issubclass(each.related_model, GameRow)
    )
