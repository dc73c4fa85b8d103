"""A system check that a campaign file leaves out nothing by accident."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import AppConfig
from django.core.checks import Error, register
from django.db.models import Model

from campaigns.checks import OWN_CHECKS, own_models
from campaigns.models import Campaign
from exchange.campaign_file import format


@register(OWN_CHECKS)
def check_campaign_file(app_configs: Sequence[AppConfig] | None, **kwargs: Any) -> list[Error]:
    errors: list[Error] = []
    for model in own_models(app_configs):
        if model is Campaign or model in format.TABLE_OF:
            errors += _fields_that_cannot_travel(model)
        elif model._meta.label not in format.STAYS_BEHIND:
            hint = "Add it to TABLES, or else to STAYS_BEHIND, in exchange/campaign_file/format.py."
            errors.append(Error("Campaign files lack this model.", hint, model, "exchange.E001"))
    return errors


def _fields_that_cannot_travel(model: type[Model]) -> Iterator[Error]:
    """Every other field is in the file without being named, unless `LEFT_OUT` has it."""
    for field in (*format.fields(model), *model._meta.many_to_many):
        if field.many_to_many or (field.is_relation and field.related_model not in format.TABLE_OF):
            yield Error(
                "A campaign file can hold only a foreign key to one of its own tables.",
                hint="Give the link a model in TABLES, or list the field in LEFT_OUT.",
                obj=field,
                id="exchange.E002",
            )
