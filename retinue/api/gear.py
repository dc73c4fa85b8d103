"""The API's routes for items. A player can act on their own, in a campaign that lets them."""

from collections.abc import Callable
from typing import Any, Literal
from uuid import UUID

from pydantic import Field, StrictBool, StrictInt

from campaigns.web.forms import ActForm
from retainers.actions import belongings, equipping, gear
from retainers.display.items import held_by, load_of
from retainers.forms.equipping import EquipForm
from retainers.forms.gear import HandOverForm, ItemForm, RecoverForm, SellForm
from retainers.forms.gear_fields import GIVEN, LENT
from retainers.models.items import Holder
from retainers.views.gear import find_ruling
from retainers.views.lookups import known_holder, own_holder, own_item, own_retainer
from retinue.api import replies
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.bodies import Amount, Body, Values
from retinue.api.replies import ActResult, Money, Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel
from rules.items import counted
from rules.refusal import Refusal

WEIGHT = "Of each, in the game’s unit: “10”, “0.5” or “1/3”."
REWARD = "For a GM: whether a gift earns the book’s shift, where there is one. Left out, it does."


class PurchaseBody(Body):
    item: str = Field(description="Its name on the price list, in any case; or any, with `price`.")
    count: StrictInt | None = Field(None, description="For a group, so many a head.")
    price: Amount | None = None
    weight: str | None = Field(None, description=WEIGHT)
    payer: UUID | Literal[""] | None = Field(
        None, description="Left out, their employer. A GM’s empty text makes it free."
    )
    lent: StrictBool | None = Field(None, description="For a retainer. Left out, it is.")
    reward: StrictBool | None = Field(None, description=REWARD)


class HandOverBody(Body):
    to: UUID = Field(description="A retainer, an employer or a place.")
    items: dict[UUID, StrictInt | None] = Field(
        max_length=limits.STACKS_HELD, description="How many of each. Null is all."
    )
    lent: StrictBool | None = Field(None, description="False makes it their own.")
    reward: StrictBool | None = Field(None, description=REWARD)


class ItemBody(Body):
    name: str | None = None
    count: StrictInt | None = None
    weight: str | None = Field(None, description=WEIGHT)
    lender: UUID | Literal[""] | None = Field(None, description="An empty text makes it a gift.")
    reward: StrictBool | None = Field(None, description=REWARD)
    options: Values = Field(default_factory=dict, description="For a GM: any of its `traits`.")


class CountBody(Body):
    count: StrictInt | None = Field(None, ge=1)


class SaleBody(CountBody):
    amount: Amount
    payee: UUID | None = None


class FateBody(FrozenModel):
    to: UUID | Literal["lost", "stays"]
    count: StrictInt | None = Field(None, description="Left out, all. The rest are lost.")


class RecoveryBody(Body):
    items: dict[UUID, FateBody] = Field(
        default_factory=dict,
        max_length=limits.STACKS_HELD,
        description="Those left out go as by the ruling’s first answer.",
    )


class Ware(FrozenModel):
    name: str
    heading: str
    price: Money


@get("/prices", Page[Ware])
def price_list(request: ApiRequest) -> Page[Ware]:
    """What the game sells: gear, kits, animals and vehicles."""
    system = request.campaign.system
    wares = [
        Ware(name=each.name, heading=each.heading, price=Money.of(system.coinage, each.price))
        for each in system.equipment.wares
    ]
    return Page[Ware](items=wares, next=None)


@get("/holders/{uuid:holder_id}", replies.Holdings)
def holdings(request: ApiRequest, holder_id: UUID) -> replies.Holdings:
    """What a retainer, an employer or a place holds."""
    campaign, holder = request.campaign, known_holder(request, holder_id)
    held = held_by(campaign, [holder], for_gm=request.member.is_gm)[holder.id]
    return replies.holdings(campaign.system, held, load_of(campaign.system, holder, held))


def _with_terms(body: PurchaseBody | HandOverBody, *besides: str) -> dict[str, Any]:
    terms = {} if body.lent is None else {"terms": LENT if body.lent else GIVEN}
    return typed_in(body, "lent", *besides) | terms


def _equip(request: ApiRequest, holder: Holder, body: PurchaseBody) -> None:
    """A page shows that a misspelt name is free before it is sent. A program is refused."""
    system, find = request.campaign.system, request.campaign.system.equipment.find
    is_listed = find(body.item) or find(counted(body.item).name)
    if system.pay and system.equipment.wares and not is_listed and body.price is None:
        name = body.item[: limits.NAME]
        raise Refusal(f"“{name}” is not on the price list. Give its price, even “0”.", "item")
    send_form(request, EquipForm, equipping.equip, holder, typed=_with_terms(body))


@post("/retainers/{uuid:retainer_id}/items")
def buy_for_a_retainer(
    request: ApiRequest, retainer_id: UUID, body: PurchaseBody, key: Key = None
) -> ActResult:
    """They wear or wield it, if nothing else is in that place."""

    def do() -> None:
        _equip(request, own_retainer(request, retainer_id), body)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/holders/{uuid:holder_id}/items")
def buy(request: ApiRequest, holder_id: UUID, body: PurchaseBody, key: Key = None) -> ActResult:
    """For a retainer, an employer or a place."""

    def do() -> None:
        _equip(request, own_holder(request, holder_id), body)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/holders/{uuid:holder_id}/hand-over")
def hand_over(
    request: ApiRequest, holder_id: UUID, body: HandOverBody, key: Key = None
) -> ActResult:
    def do() -> None:
        giver = own_holder(request, holder_id)
        typed = _with_terms(body, "items") | {"items": tuple(pk.hex for pk in body.items)}
        typed |= {f"count_{pk.hex}": n for pk, n in body.items.items() if n is not None}
        _send_table(request, HandOverForm, gear.hand_over, giver, typed)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/rulings/{uuid:ruling_id}/recover")
def recover(
    request: ApiRequest, ruling_id: UUID, body: RecoveryBody = RecoveryBody(), key: Key = None
) -> ActResult:
    """Answer a ruling on what is recovered, item by item."""

    def do() -> None:
        typed: dict[str, Any] = {}
        for pk, fate in body.items.items():
            typed[f"to_{pk.hex}"] = fate.to
            typed |= {} if fate.count is None else {f"count_{pk.hex}": fate.count}
        ruling = find_ruling(request, ruling_id)
        _send_table(request, RecoverForm, belongings.recover, ruling, typed)

    return carry_out(request, key, do, overrule=body.overrule)


def _send_table(
    request: ApiRequest,
    form: type[ActForm],
    action: Callable[..., object],
    about: object,
    typed: dict[str, Any],
) -> None:
    """The form has fields for each item, which the request gave together as `items`."""
    try:
        send_form(request, form, action, about, typed=typed)
    except Refusal as refusal:
        if (refusal.field or "").startswith(("to_", "count_")):
            refusal.field = "items"
        raise


def _on_item(
    request: ApiRequest, pk: UUID, body: Body, key: str | None, action: Callable[..., None]
) -> ActResult:
    def do() -> None:
        action(request.act, own_item(request, pk), **typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/items/{uuid:item_id}/take-up")
def take_up(request: ApiRequest, item_id: UUID, body: Body = Body(), key: Key = None) -> ActResult:
    """Wear or wield it, in place of whatever is there."""
    return _on_item(request, item_id, body, key, gear.take_up)


@post("/items/{uuid:item_id}/put-away")
def put_away(request: ApiRequest, item_id: UUID, body: Body = Body(), key: Key = None) -> ActResult:
    return _on_item(request, item_id, body, key, gear.put_away)


@post("/items/{uuid:item_id}/use-up")
def use_up(
    request: ApiRequest, item_id: UUID, body: CountBody = CountBody(), key: Key = None
) -> ActResult:
    """One, unless there is a `count`."""
    return _on_item(request, item_id, body, key, gear.use_up)


@post("/items/{uuid:item_id}/drop")
def drop(
    request: ApiRequest, item_id: UUID, body: CountBody = CountBody(), key: Key = None
) -> ActResult:
    """All, unless there is a `count`."""
    return _on_item(request, item_id, body, key, gear.drop)


@post("/items/{uuid:item_id}/edit")
def edit_item(
    request: ApiRequest, item_id: UUID, body: ItemBody = ItemBody(), key: Key = None
) -> ActResult:
    """What is left out stays as it is."""

    def do() -> None:
        send_form(request, ItemForm, gear.edit, own_item(request, item_id), typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/items/{uuid:item_id}/sell")
def sell(request: ApiRequest, item_id: UUID, body: SaleBody, key: Key = None) -> ActResult:
    """`amount` is for all that are sold."""

    def do() -> None:
        item = own_item(request, item_id)
        send_form(request, SellForm, equipping.sell, item, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)
