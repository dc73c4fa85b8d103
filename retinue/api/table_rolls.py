"""The API's routes for attacks, saves, damage, dice, conditions and spells."""

from typing import Annotated, Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from pydantic import Field, StrictBool, StrictInt

from exchange.exports.people import known_to
from retainers.actions import conditions, spells, table_rolls, wounds
from retainers.forms.conditions import ConditionForm, SpellsForm
from retainers.forms.table_rolls import AttackForm, DamageForm, DiceBoxForm, SheetCheckForm
from retainers.models import Engagement, Retainer
from retainers.views.lookups import must_be_allowed, own_serving
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.bodies import Body, Dice, Values
from retinue.api.replies import ActResult
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal

People = Annotated[list[UUID], Field(min_length=1, max_length=limits.RETAINERS)]


class AttackBody(Body):
    target: StrictInt | None = Field(None, description="Its AC, as the campaign shows it.")
    options: Values = Field(default_factory=dict, description="Such as `modifier`.")
    dice: Dice | None = None
    damage_dice: Dice | None = None


class RollBody(Body):
    check: str = Field(description="The key of one of the retainer’s `rolls`.")
    options: Values = Field(default_factory=dict, description="Such as `modifier`.")
    dice: Dice | None = None


class SavesBody(Body):
    retainers: People
    check: str
    options: Values = Field(default_factory=dict)
    dice: dict[UUID, Dice] = Field(default_factory=dict, description="By retainer.")


class DamageBody(Body):
    retainers: People
    damage: StrictInt | str = Field(description="A number, or dice that are rolled once for all.")
    halved: list[UUID] = Field(default_factory=list, description="Those who take half.")
    dice: Dice | None = None


class DiceBody(Body):
    formula: str = Field(description="Such as “2d6+1”, “3d6-1d4” or “d%”.")
    reason: str | None = None
    secret: StrictBool | None = Field(None, description="For a GM.")
    dice: Dice | None = None


class NamedBody(Body):
    name: str


class ConditionBody(NamedBody):
    turns: StrictInt | None = None


class SpellsBody(Body):
    names: dict[int, list[str]] = Field(
        default_factory=dict, description="By level of spell. Levels left out stay as they are."
    )
    refresh: StrictBool | None = Field(None, description="Get back all that were cast.")


class CastBody(Body):
    name: str = Field("", description="Left out, a slot with no name.")
    level: StrictInt | None = None
    back: StrictBool = Field(False, description="Take the tick away again.")


class OfferedRoll(FrozenModel):
    key: str
    label: str
    aim: str
    odds: str = Field(description="Of passing, as a fraction, with the usual options.")


class OfferedRolls(FrozenModel):
    items: list[OfferedRoll]


def _serving(request: ApiRequest, ids: list[UUID]) -> list[Retainer]:
    found = Engagement.of(request.campaign).running().with_people()
    by_id = {each.retainer_id: each for each in found}
    for pk in set(ids) - by_id.keys():
        raise Refusal(f"{pk} is nobody who serves.", "retainers")
    for each in found:
        each.retainer.engagement = each
    return [by_id[pk].retainer for pk in dict.fromkeys(ids)]


@get("/retainers/{uuid:retainer_id}/rolls", OfferedRolls)
def offered_rolls(request: ApiRequest, retainer_id: UUID) -> OfferedRolls:
    """Their saves, abilities and skills."""
    known = Retainer.of(request.campaign).filter(known_to(request.member), pk=retainer_id)
    row: Any = get_object_or_404(known if request.member.is_gm else known.public())
    items = []
    for key, check in request.campaign.system.rolls.checks(row.sheet, row.kind).items():
        roll = check.prepare_for(row.sheet, {})
        odds = str(roll.chance_of_passing)
        items.append(OfferedRoll(key=key, label=check.title, aim=roll.aim, odds=odds))
    return OfferedRolls(items=items)


@post("/retainers/{uuid:retainer_id}/attack")
def attack(
    request: ApiRequest, retainer_id: UUID, body: AttackBody = AttackBody(), key: Key = None
) -> ActResult:
    """With its damage. A player can roll for their own, in a campaign that lets them."""

    def do() -> None:
        retainer = own_serving(request, retainer_id)
        send_form(request, AttackForm, table_rolls.attack, retainer, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/retainers/{uuid:retainer_id}/roll")
def roll(request: ApiRequest, retainer_id: UUID, body: RollBody, key: Key = None) -> ActResult:
    """A save, an ability or a skill."""

    def do() -> None:
        people, typed = [own_serving(request, retainer_id)], typed_in(body)
        typed[f"dice_{retainer_id.hex}"] = typed.pop("dice", "")
        send_form(request, SheetCheckForm, table_rolls.make_check, people, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/saves")
def save_together(request: ApiRequest, body: SavesBody, key: Key = None) -> ActResult:
    def do() -> None:
        people, typed = _serving(request, body.retainers), typed_in(body, "retainers", "dice")
        typed |= {f"dice_{pk.hex}": faces for pk, faces in body.dice.items()}
        send_form(request, SheetCheckForm, table_rolls.make_check, people, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/damage")
def damage_together(request: ApiRequest, body: DamageBody, key: Key = None) -> ActResult:
    def do() -> None:
        people, typed = _serving(request, body.retainers), typed_in(body, "retainers")
        typed["halved"] = tuple(pk.hex for pk in body.halved)
        send_form(request, DamageForm, table_rolls.take_damage, people, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/dice")
def roll_any_dice(request: ApiRequest, body: DiceBody, key: Key = None) -> ActResult:
    def do() -> None:
        must_be_allowed(request)
        send_form(request, DiceBoxForm, table_rolls.roll_any, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/retainers/{uuid:retainer_id}/conditions")
def add_condition(
    request: ApiRequest, retainer_id: UUID, body: ConditionBody, key: Key = None
) -> ActResult:
    def do() -> None:
        people = [own_serving(request, retainer_id)]
        send_form(request, ConditionForm, conditions.tag, people, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/retainers/{uuid:retainer_id}/end-condition")
def end_condition(
    request: ApiRequest, retainer_id: UUID, body: NamedBody, key: Key = None
) -> ActResult:
    def do() -> None:
        conditions.end(request.act, own_serving(request, retainer_id), body.name)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/retainers/{uuid:retainer_id}/spells")
def prepare_spells(
    request: ApiRequest, retainer_id: UUID, body: SpellsBody, key: Key = None
) -> ActResult:
    def do() -> None:
        retainer, typed = own_serving(request, retainer_id), typed_in(body, "names")
        typed |= {f"level_{level}": ", ".join(names) for level, names in body.names.items()}
        send_form(request, SpellsForm, spells.prepare, retainer, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/retainers/{uuid:retainer_id}/cast")
def cast_spell(
    request: ApiRequest, retainer_id: UUID, body: CastBody = CastBody(), key: Key = None
) -> ActResult:
    def do() -> None:
        retainer = own_serving(request, retainer_id)
        spells.cast(request.act, retainer, body.level, body.name, body.back)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/retainers/{uuid:retainer_id}/restore")
def restore_attributes(
    request: ApiRequest, retainer_id: UUID, body: Body = Body(), key: Key = None
) -> ActResult:
    """Give back what damage past 0 hit points took from an attribute."""

    def do() -> None:
        wounds.restore(request.act, own_serving(request, retainer_id))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)
