"""What the API shows of an expedition. All of it is public."""

from typing import Any
from uuid import UUID

from pydantic import Field

from campaigns.models import Membership
from expeditions.actions import food, loot
from expeditions.display import gauges
from expeditions.display.roll_call import RollCall
from retainers.models import Item
from retainers.models.items import holder_id_of
from retinue.api.replies import Money, Named
from rules import supplies
from rules.frozen_model import FrozenModel


class ExpeditionSummary(FrozenModel):
    id: UUID
    name: str
    began: int
    ended: int | None = Field(description="Null while it is under way.")


class Flame(FrozenModel):
    bearer: UUID
    name: str
    turns_left: int


class Loot(FrozenModel):
    id: UUID
    name: str
    count: int
    worth: Money
    holder: UUID


class Beaten(FrozenModel):
    name: str
    xp: int


class ExpeditionState(ExpeditionSummary):
    turn: int
    marching: dict[str, list[Named]] = Field(description="Those present: front, middle and rear.")
    down: list[UUID] = Field(description="The characters who are down.")
    pace: int | None
    lights: list[Flame]
    rations: int = Field(description="Days of food for one.")
    mouths: int
    loot: list[Loot] = Field(description="What has not been settled.")
    foes: list[Beaten]
    working: list[str] = Field(description="How it was settled.")


def state(member: Membership, expedition: Any) -> ExpeditionState:
    call, coinage = RollCall(member, expedition), member.campaign.system.coinage
    moves = [each.movement for each in call.present if each.movement is not None]
    return ExpeditionState(
        **{name: getattr(expedition, name) for name in ExpeditionSummary.model_fields},
        turn=expedition.turn,
        marching={
            row: [Named(id=each.person.id, name=each.person.name) for each in marchers]
            for row, marchers in call.rows()
        },
        down=[each.person.id for each in call.characters if each.key in expedition.down],
        pace=min(moves, default=None),
        lights=[
            Flame(bearer=UUID(e.bearer), name=e.name, turns_left=e.left)
            for e in gauges.lights(call)
        ],
        rations=supplies.days_of_food(call.packed) + expedition.leftovers,
        mouths=sum(food.mouths(each.person) for each in call.present),
        loot=[
            Loot(
                id=item.id,
                name=item.name,
                count=item.count,
                worth=Money.of(coinage, loot.worth_of(item)),
                holder=holder_id_of(item),
            )
            for item in Item.of(member.campaign).loot(expedition.id).public()
        ],
        foes=[Beaten(name=name, xp=xp) for name, xp in expedition.foes],
        working=expedition.working,
    )
