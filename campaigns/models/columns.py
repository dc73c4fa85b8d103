from typing import Any

from django.db.models import Field, Model


def stored_fields(model: type[Model]) -> "list[Field[Any, Any]]":
    """The fields that have a column in the model's own table."""
    fields = (each for each in model._meta.get_fields() if isinstance(each, Field))
    return [field for field in fields if field.concrete and not field.many_to_many]
