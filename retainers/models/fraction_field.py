from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.db import models

_read = lru_cache(maxsize=256)(Fraction)

if TYPE_CHECKING:
    _Field = models.Field[Fraction, Fraction]
else:
    _Field = models.Field


class FractionField(_Field):
    """An exact fraction, stored as text such as "1/2"."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *context: Any) -> Fraction | None:
        return self.to_python(value)

    def to_python(self, value: Any) -> Fraction | None:
        return None if value is None else _read(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(value)
