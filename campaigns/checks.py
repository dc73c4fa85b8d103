"""System checks on what a model declares about its columns."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import AppConfig, apps
from django.core.checks import Error, register
from django.db.models import BooleanField, JSONField, Model

from campaigns.models.columns import stored_fields
from campaigns.models.rows import Shown

OWN_CHECKS = "retinue"
"""Their tag, as in `manage.py check --tag retinue`."""


def own_models(app_configs: Sequence[AppConfig] | None) -> Iterator[type[Model]]:
    """Every model of the apps that hold game state, which leaves out Django's and allauth's."""
    for app in app_configs or apps.get_app_configs():
        models = list(app.get_models())
        if any(issubclass(model, Shown) for model in models):
            yield from models


@register(OWN_CHECKS)
def check_public_fields(app_configs: Sequence[AppConfig] | None, **kwargs: Any) -> list[Error]:
    """A change under a name that is not its column's would never reach the players' pages."""
    errors = []
    for model in own_models(app_configs):
        if not issubclass(model, Shown):
            continue
        errors += [
            Error(
                f"PUBLIC lists {name!r}, which is no column here and no public one of a relation.",
                hint="A foreign key is listed by its column, such as 'place_id'.",
                obj=model,
                id="campaigns.E001",
            )
            for name in model.PUBLIC
            if not _is_public_column(model, name)
        ]
        if model.PUBLIC_IF and not isinstance(model.columns().get(model.PUBLIC_IF), BooleanField):
            message = f"PUBLIC_IF names {model.PUBLIC_IF!r}, which is not a BooleanField."
            errors.append(Error(message, obj=model, id="campaigns.E002"))
    return errors


def _is_public_column(model: type[Shown], path: str) -> bool:
    *links, column = path.split("__")
    for link in links:
        related = getattr(model.columns().get(f"{link}_id"), "related_model", None)
        if not related or not issubclass(related, Shown):
            return False
        model = related
    return column in model.columns() and column in model.PUBLIC


@register(OWN_CHECKS)
def check_json_columns(app_configs: Sequence[AppConfig] | None, **kwargs: Any) -> list[Error]:
    return [
        Error(
            "This JSON column declares no type.",
            hint="Use TypedJSONField, such as TypedJSONField(list[Text]).",
            obj=field,
            id="campaigns.E003",
        )
        for model in own_models(app_configs)
        for field in stored_fields(model)
        if isinstance(field, JSONField) and getattr(field, "shape", None) is None
    ]
