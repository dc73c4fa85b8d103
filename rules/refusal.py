"""The exception for errors that are shown to the user."""


class Refusal(Exception):
    """Something cannot be done, for a reason that its user can read and act on.

    `field` names the input at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
