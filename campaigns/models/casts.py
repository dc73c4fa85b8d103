from django.db.models import TextField
from django.db.models.functions import Cast


def as_text(column: str) -> Cast:
    """A column as the database writes it, with no decoding of JSON or UUIDs."""
    return Cast(column, TextField())
