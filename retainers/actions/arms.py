"""Coats of arms."""

from typing import Any
from uuid import uuid4

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.models import Employer, Retainer
from rules import heraldry


def new_identity() -> dict[str, Any]:
    """A new person's id, and the arms drawn from it. They are stored: an import gives new ids."""
    pk = uuid4()
    return {"id": pk, "arms": heraldry.drawn_for(pk)}


@action(Act.Kind.SHEET)
def redraw_arms(act: Draft, person: Retainer | Employer) -> None:
    arms = heraldry.redrawn_for(person.id, act.rng.getrandbits(32), person.arms)
    act.change(person, arms=arms)
    act.tell(f"{person} took new arms")
