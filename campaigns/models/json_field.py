from typing import Any

from django.db import models


class TypedJSONField(models.JSONField):
    """A JSON column that declares its type, to which a campaign file is held on import.

    `shape` is any type that pydantic reads. One that mentions people by id says `holds_ids`, so
    that those are translated on the way out and in.
    """

    def __init__(self, shape: Any = None, *, holds_ids: bool = False, **options: Any) -> None:
        self.shape, self.holds_ids = shape, holds_ids
        super().__init__(**options)

    def deconstruct(self) -> Any:
        """To migrations it is a plain JSON column, so a type can change without one."""
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options
