"""The exception for errors that are shown to the user."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Something cannot be done, for a reason that its user can read and act on.

    `field` names the input at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


@contextmanager
def errors_under(field: str) -> Iterator[None]:
    """Say which field a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        inner = f".{refusal.field}" if refusal.field and refusal.field != field else ""
        raise Refusal(refusal.message, field + inner) from None
