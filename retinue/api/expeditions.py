"""The API's routes for expeditions."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any
from uuid import UUID

from campaigns.web.access import find
from campaigns.web.forms import ActForm
from expeditions import recap
from expeditions.actions import food, loot, marching, morale, setting_out, settlement, turns
from expeditions.forms import under_way as forms
from expeditions.forms.set_out import Muster, RegroupForm, SetOutForm
from expeditions.forms.settle import SettleForm
from expeditions.views import lookups
from expeditions.views.lookups import find_under_way
from retainers.actions import party_rulings
from retainers.forms.loyalty import CheckForm
from retainers.models import Expedition
from retainers.views.lookups import must_be_allowed
from retinue.api import expedition_bodies as bodies
from retinue.api import expedition_replies as replies
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.bodies import Body
from retinue.api.replies import ActResult, Page
from retinue.api.routing import get, post
from rules.loot import Foe
from rules.refusal import Refusal

ONE = "/expeditions/{uuid:expedition_id}"
MOST_LISTED = 500


@get("/expeditions", Page[replies.ExpeditionSummary])
def expeditions(request: ApiRequest) -> dict[str, Any]:
    """The latest first, up to 500."""
    found = Expedition.of(request.campaign).reverse().public("id", "name", "began", "ended")
    return {"items": [each._asdict() for each in found[:MOST_LISTED]], "next": None}


@get(ONE, replies.ExpeditionState)
def expedition(request: ApiRequest, expedition_id: UUID) -> replies.ExpeditionState:
    return replies.state(request.member, recap.find(request.campaign, expedition_id))


def _keys(ids: Collection[UUID], among: Collection[str], field: str) -> set[str]:
    keys = {each.hex for each in ids}
    if strangers := keys.difference(among):
        raise Refusal(f"{UUID(min(strangers))} is nobody who could be on it.", field)
    return keys


@post("/expeditions")
def set_out(request: ApiRequest, body: bodies.SetOutBody, key: Key = None) -> ActResult:
    """The answer’s `expeditions` has its id."""

    def do() -> None:
        muster = Muster(request.campaign)
        going = set(filter(muster.would_go, muster.accounts))
        if body.going is not None:
            going = muster.with_retinues(_keys(body.going, muster.accounts, "going"))
        going -= _keys(body.staying, muster.accounts, "staying")
        typed = typed_in(body, "staying") | {"going": tuple(going)}
        send_form(request, partial(SetOutForm, muster=muster), setting_out.set_out, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/who")
def regroup(
    request: ApiRequest, expedition_id: UUID, body: bodies.RegroupBody, key: Key = None
) -> ActResult:
    """Some join on the way, and some are sent home."""

    def do() -> None:
        found, muster = find_under_way(request, expedition_id), Muster(request.campaign)
        going = setting_out.still_on(found) & muster.accounts.keys()
        going |= muster.with_retinues(_keys(body.joining, muster.accounts, "joining"))
        going -= _keys(body.leaving, muster.accounts, "leaving")
        form = partial(RegroupForm, muster=muster)
        send_form(request, form, setting_out.regroup, found, typed={"going": tuple(going)})

    return carry_out(request, key, do, overrule=body.overrule)


def _send(
    request: ApiRequest,
    pk: UUID,
    key: str | None,
    body: Body,
    form: type[ActForm],
    action: Callable[..., object],
) -> ActResult:
    def do() -> None:
        send_form(request, form, action, find_under_way(request, pk), typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/march")
def march(
    request: ApiRequest, expedition_id: UUID, body: bodies.MarchBody, key: Key = None
) -> ActResult:
    """A player can move their own, in a campaign that lets them."""

    def do() -> None:
        must_be_allowed(request)
        found = find_under_way(request, expedition_id)
        person = lookups.own_person(request, found, body.who)
        marching.march(request.act, found, person, body.row, body.before.hex if body.before else "")

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/employers/{uuid:employer_id}/movement")
def movement(
    request: ApiRequest, employer_id: UUID, body: bodies.MovementBody, key: Key = None
) -> ActResult:
    def do() -> None:
        character = lookups.own_character(request, employer_id)
        typed = {"movement": ""} | typed_in(body)
        send_form(request, forms.MovementForm, marching.set_movement, character, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post(f"{ONE}/down")
def down(
    request: ApiRequest, expedition_id: UUID, body: bodies.DownBody, key: Key = None
) -> ActResult:
    """Say that a character is down, or up again."""

    def do() -> None:
        found = find_under_way(request, expedition_id)
        morale.set_down(request.act, found, lookups.own_person(request, found, body.who), body.down)

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/turns")
def pass_turns(
    request: ApiRequest, expedition_id: UUID, body: bodies.TurnsBody, key: Key = None
) -> ActResult:
    """Lights burn and are lit afresh, and conditions count down."""
    return _send(request, expedition_id, key, body, forms.TurnsForm, turns.pass_turns)


@post(f"{ONE}/light")
def light(
    request: ApiRequest, expedition_id: UUID, body: bodies.LightBody, key: Key = None
) -> ActResult:
    return _send(request, expedition_id, key, body, forms.LightForm, turns.light)


@post(f"{ONE}/put-out")
def put_out(
    request: ApiRequest, expedition_id: UUID, body: Body = Body(), key: Key = None
) -> ActResult:
    def do() -> None:
        turns.put_out(request.act, find_under_way(request, expedition_id))

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/food")
def count_food(
    request: ApiRequest, expedition_id: UUID, body: bodies.FoodBody, key: Key = None
) -> ActResult:
    def do() -> None:
        food.count_food(request.act, find_under_way(request, expedition_id), body.counted)

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/loot")
def add_loot(
    request: ApiRequest, expedition_id: UUID, body: bodies.LootBody, key: Key = None
) -> ActResult:
    return _send(request, expedition_id, key, body, forms.LootForm, loot.add)


@post(f"{ONE}/move-loot")
def move_loot(
    request: ApiRequest, expedition_id: UUID, body: bodies.MoveLootBody, key: Key = None
) -> ActResult:
    def do() -> None:
        found = find_under_way(request, expedition_id)
        item = lookups.find_loot(request, found, body.item)
        typed = typed_in(body) | ({} if body.to else {"drop": 1})
        send_form(request, forms.FindForm, loot.carry, found, item, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/strike-foe")
def strike_foe(
    request: ApiRequest, expedition_id: UUID, body: bodies.FoeBody, key: Key = None
) -> ActResult:
    def do() -> None:
        loot.strike_foe(
            request.act, find_under_way(request, expedition_id), Foe(body.name, body.xp)
        )

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/check")
def check_everyone(
    request: ApiRequest, expedition_id: UUID, body: bodies.PartyCheckBody, key: Key = None
) -> ActResult:
    """For all who are present on it and make that check."""

    def do() -> None:
        fit = lookups.fit_to_check(find_under_way(request, expedition_id))
        send_form(request, CheckForm, party_rulings.check_together, fit, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule)


@post(f"{ONE}/settle")
def settle(
    request: ApiRequest, expedition_id: UUID, body: bodies.SettleBody, key: Key = None
) -> ActResult:
    """Come home, or amend. What is left out is as the form opens: what came home, and so on."""
    return _settle(request, expedition_id, body, key)


@post("/expeditions/settle")
def settle_afterwards(request: ApiRequest, body: bodies.SettleBody, key: Key = None) -> ActResult:
    """Settle an expedition that was played without setting out."""
    return _settle(request, None, body, key)


def _settle(
    request: ApiRequest, expedition_id: UUID | None, body: bodies.SettleBody, key: str | None
) -> ActResult:
    def do() -> None:
        found = find(request, Expedition, expedition_id) if expedition_id else None
        typed = typed_in(body, "people", "valuables")
        form = partial(SettleForm, fills=partial(bodies.fill_in_tables, body))
        send_form(request, form, settlement.settle, found, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)
