"""The API's routes for XP, bonuses and taking pay back."""

from uuid import UUID

from pydantic import Field, StrictBool, StrictInt

from retainers.actions import experience, payments
from retainers.forms.pay import BonusForm, PayBackForm
from retainers.forms.service import XpForm
from retainers.views.lookups import find_service
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.bodies import Amount, Body, Dice
from retinue.api.replies import ActResult
from retinue.api.routing import post


class XpBody(Body):
    xp: StrictInt = Field(description="Before any bonus or cap. Below zero is a correction.")
    dice: Dice | None = None


class BonusBody(Body):
    amount: Amount
    memo: str | None = None
    reward: StrictBool | None = Field(None, description="Whether the book’s shift for it applies.")
    dice: Dice | None = None


class PayBackBody(Body):
    amount: Amount
    memo: str | None = None
    gifts_first: StrictBool | None = Field(
        None, description="Where gifts earn XP: they are taken back first, unless this is false."
    )


@post("/retainers/{uuid:retainer_id}/xp")
def give_xp(request: ApiRequest, retainer_id: UUID, body: XpBody, key: Key = None) -> ActResult:
    """`dice` are for any level gained."""

    def do() -> None:
        engagement = find_service(request, retainer_id)
        send_form(request, XpForm, experience.give_xp, engagement, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule)


@post("/retainers/{uuid:retainer_id}/bonus")
def bonus(request: ApiRequest, retainer_id: UUID, body: BonusBody, key: Key = None) -> ActResult:
    """Money on top of wages. Where that earns XP, `dice` are for any level gained."""

    def do() -> None:
        engagement = find_service(request, retainer_id)
        send_form(request, BonusForm, payments.give_bonus, engagement, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule)


@post("/retainers/{uuid:retainer_id}/pay-back")
def pay_back(
    request: ApiRequest, retainer_id: UUID, body: PayBackBody, key: Key = None
) -> ActResult:
    """The opposite of a payment, for one that is too old to undo."""

    def do() -> None:
        engagement = find_service(request, retainer_id)
        send_form(request, PayBackForm, payments.pay_back, engagement, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule)
