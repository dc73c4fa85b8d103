"""Submitting a form, for a page and for the API alike."""

from campaigns.acts import Draft
from campaigns.web.forms import ActForm
from rules.refusal import Refusal


class StaleForm(Refusal):
    """The form was filled in from rows that have changed since."""


def submit(act: Draft, form: ActForm, seen: str | None) -> None:
    """Carry out a form's action and hold it to the game's limits, or raise a `Refusal`.

    `seen` is what the form's `seen()` was when it was shown, or None if it was never shown.
    """
    for name, errors in form.errors.items():
        raise Refusal(str(errors[0]), name if name in form.fields else None)
    if seen is not None and form.is_stale(seen):
        form.catch_up(seen)
        raise StaleForm(form.stale_message)
    form.carry_out(act)
    act.finish()
