"""What has changed since an earlier revision, as the footprints of the acts since then tell it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from uuid import UUID

from django.db.models import Model

from campaigns.acts.footprint import Footprint
from campaigns.models import Act, Campaign

MOST_ACTS = 30
ADDED = "+"
"""Stands among a model's changed columns if rows were added to it."""


class Changes:
    """The game rows that some acts added or changed. Records, such as the ledger's, are left out.

    It knows of secret rows too, so nothing that a player is sent may depend on it.
    """

    def __init__(self, footprints: Iterable[Footprint]) -> None:
        self._ids: dict[str, set[str]] = defaultdict(set)
        self._columns: dict[str, set[str]] = defaultdict(set)
        for footprint in footprints:
            for label, ids in footprint.added.items():
                self._ids[label].update(ids)
                self._columns[label].add(ADDED)
            for label, rows in footprint.before.items():
                self._ids[label].update(rows)
                self._columns[label].update(*rows.values())

    def __len__(self) -> int:
        return sum(map(len, self._ids.values()))

    def ids(self, model: type[Model]) -> set[UUID]:
        return set(map(UUID, self._ids.get(model._meta.label, ())))

    def columns(self, model: type[Model]) -> set[str]:
        return self._columns.get(model._meta.label, set())

    def are_within(self, allowed: Mapping[type[Model], Collection[str]]) -> bool:
        """Whether nothing has changed but these columns of these models."""
        by_label = {model._meta.label: columns for model, columns in allowed.items()}
        return all(
            columns.issubset(by_label.get(label, ())) for label, columns in self._columns.items()
        )


def changes_since(campaign: Campaign, revision: int) -> Changes | None:
    """None if they are too many, or if footprints don't tell them all.

    An undo keeps no footprint, and a change of members moves the revision with no act.
    """
    missed = campaign.revision - revision
    if not 0 <= missed <= MOST_ACTS:
        return None
    acts = Act.of(campaign).filter(number__gt=revision, number__lte=campaign.revision)
    stored = list(acts.values_list("footprint", flat=True))
    if len(stored) != missed or not all(stored):
        return None
    return Changes(Footprint(**each) for each in stored)
