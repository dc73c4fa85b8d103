"""Which tables hold a campaign's rows, and the order in which their foreign keys allow writing."""

from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import ForeignKey, Model

from campaigns.models.columns import stored_fields
from campaigns.models.rows import Record


def path_to_campaign(model: type[Model]) -> str | None:
    """The lookup for the campaign that a row belongs to, such as "member__campaign__pk".

    It takes a migration's historical models too.
    """
    if model._meta.label == "campaigns.Campaign":
        return "pk"
    paths = [
        f"{link.name}__{rest}"
        for link in _links(model)
        if not link.null and (rest := path_to_campaign(_target(link)))
    ]
    return min(paths, key=lambda path: path.count("__"), default=None)


def back_links(model: type[Model]) -> "list[ForeignKey[Any, Any]]":
    """The links that close a circle, such as a retainer's engagement, which names the retainer.

    They are filled in last, and emptied first.
    """
    return [
        link
        for link in _links(model)
        if link.null and any(_target(back) is model for back in _links(_target(link)))
    ]


def owned_models() -> list[type[Model]]:
    """Campaign and all that belongs to one, each after those that it needs."""
    needs = {
        model: [_target(link) for link in _links(model) if link not in back_links(model)]
        for model in apps.get_models()
        if path_to_campaign(model)
    }
    return [model for model in TopologicalSorter(needs).static_order() if model in needs]


def rows_in_a_step(model: type[Model]) -> int:
    """How many can be written or deleted in a moment. Any but a record may hold long texts."""
    return 500 if issubclass(model, Record) else 25


def _links(model: type[Model]) -> "list[ForeignKey[Any, Any]]":
    return [field for field in stored_fields(model) if isinstance(field, ForeignKey)]


def _target(link: "ForeignKey[Any, Any]") -> type[Model]:
    return link.target_field.model
