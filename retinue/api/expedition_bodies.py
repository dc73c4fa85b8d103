"""The request bodies of the routes for expeditions."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, StrictBool, StrictInt

from expeditions.forms.settle import SettleForm
from expeditions.forms.valuables import ValuableRow
from retinue.api.bodies import Amount, Body, Share, Values
from rules import limits
from rules.frozen_model import FrozenModel
from rules.marching import Row
from rules.refusal import Refusal

People = Annotated[list[UUID], Field(max_length=limits.RETAINERS + limits.EMPLOYERS)]
WITH_RETINUES = "Ids of characters and retainers. A character brings those whom they lead."


class SetOutBody(Body):
    name: str | None = None
    day: StrictInt | None = None
    going: People | None = Field(None, description=f"{WITH_RETINUES} If left out, everyone.")
    staying: People = Field(default_factory=list, description="These don’t go all the same.")


class RegroupBody(Body):
    joining: People = Field(default_factory=list, description=WITH_RETINUES)
    leaving: People = Field(default_factory=list)


class MarchBody(Body):
    who: UUID
    row: Row
    before: UUID | None = Field(None, description="Someone in that row. If left out, its end.")


class MovementBody(Body):
    movement: StrictInt | None = Field(None, description="If left out, it follows their load.")


class DownBody(Body):
    who: UUID
    down: StrictBool = True


class TurnsBody(Body):
    turns: StrictInt = 1


class LightBody(Body):
    item: UUID | None = Field(None, description="A torch or a lamp. If left out, the first.")
    bearer: UUID | None = None


class FoodBody(Body):
    counted: StrictBool = True


class LootBody(Body):
    found: str = Field(description="Such as “200 sp, a ruby 50 gp, Sword +1, 4 ghouls 100 xp”.")
    carrier: UUID | None = None


class MoveLootBody(Body):
    item: UUID
    to: UUID | None = Field(description="Null strikes it out.")
    count: StrictInt | None = None


class FoeBody(Body):
    name: str
    xp: StrictInt


class PartyCheckBody(Body):
    check: str
    options: Values = Field(default_factory=dict)


class KeptOrSold(FrozenModel):
    name: str
    worth: Amount = ""
    keeper: UUID | None = Field(None, description="A person or the party. If left out, it is sold.")


class Outcome(FrozenModel):
    """What differs for one person from the form as it opens."""

    went: StrictBool | None = None
    kin: StrictBool | None = Field(None, description="Whether the share of one who died is paid.")
    share: Share | None = None
    died: StrictInt | Literal[""] | None = Field(None, description="The day. Empty if they live.")
    how: str | None = Field(None, description="How they died.")
    bonus: Amount | None = None
    dice: str | None = Field(None, description="Real dice for their check.")
    hit: str | None = Field(None, description="Real dice for a new level.")
    merits: list[str] | None = Field(None, max_length=100)


class SettleBody(Body):
    name: str | None = None
    began: StrictInt | None = None
    days: StrictInt | None = None
    coins: Amount | None = None
    held_back: Amount | None = None
    whole_coins: StrictBool | None = Field(None, description="Split without making change.")
    valuables: list[KeptOrSold] | None = Field(None, max_length=1_000)
    people: dict[UUID, Outcome] = Field(default_factory=dict, max_length=limits.RETAINERS)
    options: Values = Field(default_factory=dict, description="Any other field of the form.")


def fill_in_tables(body: SettleBody, form: SettleForm) -> None:
    """Type the valuables and the people's rows into a form that has been sent without them."""
    rows = form.usual_valuables()
    if body.valuables is not None:
        rows = [
            ValuableRow(e.name, e.worth, e.keeper.hex if e.keeper else "") for e in body.valuables
        ]
    for column, name in enumerate(("valuable", "worth", "taker")):
        form.sent.setlist(name, [row[column] for row in rows])
    given = {pk.hex: each.model_dump(exclude_none=True) for pk, each in body.people.items()}
    if strangers := given.keys() - form.usual.keys():
        raise Refusal(f"{UUID(min(strangers))} is nobody who could have gone.", "people")
    for key, usual in form.usual.items():
        cells = {"went": usual.went, "kin": usual.to_kin, "merits": usual.merits}
        typed = cells | form.usual_cells(usual) | given.get(key, {})
        ticks = [name for name in ("went", "kin") if typed.pop(name)]
        for name in (*ticks, *(f"merit_{merit}" for merit in typed.pop("merits"))):  # type: ignore[attr-defined]
            form.sent.appendlist(name, key)
        form.sent.update({f"{name}_{key}": str(value) for name, value in typed.items()})
