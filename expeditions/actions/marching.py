"""The marching order, and how far a character moves."""

from campaigns.acts import Draft, action
from campaigns.models import Act
from expeditions.actions import party
from retainers.models import Employer, Expedition, Participant
from rules import marching
from rules.marching import Order, Row
from rules.refusal import Refusal


def order_of(expedition: Expedition) -> Order:
    went = Participant.of(expedition.campaign_id).filter(expedition=expedition.id, went=True)
    rows = went.values_list("employer", "retainer", "retainer__kind")
    kinds = {(employer or retainer).hex: kind or "" for employer, retainer, kind in rows}
    return marching.arranged(expedition.marching, kinds)


@action(Act.Kind.EXPEDITION)
def march(
    act: Draft, expedition: Expedition, person: party.Person, row: Row, before: str = ""
) -> None:
    """They end the row, unless they go `before` someone in it."""
    expedition, order = party.require_under_way(act, expedition), order_of(expedition)
    if not any(person.id.hex in keys for keys in order.values()):
        raise Refusal(f"{person} is not on {expedition}.", "who")
    if before and before not in order[row]:
        raise Refusal(f"Choose someone who is in the {row}.", "before")
    if (moved := marching.moved(order, person.id.hex, row, before)) != order:
        act.change(expedition, marching=moved)
        place = moved[row].index(person.id.hex) + 1
        act.tell(f"{person} marches in the {row}, {place:,} of {len(moved[row]):,}")


@action(Act.Kind.SHEET)
def set_movement(act: Draft, character: Employer, movement: int | None) -> None:
    act.change(act.own(character), movement=movement)
    moves = "as their load allows" if movement is None else f"{movement:,}"
    act.tell(f"{character} moves {moves}")
