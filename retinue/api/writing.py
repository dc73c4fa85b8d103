"""The API's POST routes. Each is one act."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from campaigns.acts import undo as undoing
from campaigns.journal.entries import find_act
from campaigns.models import Place
from campaigns.web.access import find
from campaigns.web.forms import ActForm
from expeditions.actions.report import key_of
from retainers.actions import (
    arrivals,
    clock,
    employers,
    factors,
    loyalty,
    offers,
    payments,
    searches,
    sheets,
)
from retainers.actions.answers import answer
from retainers.actions.division import possible_takers
from retainers.actions.shares import split_hoard
from retainers.forms.employers import EmployerForm
from retainers.forms.factors import FactorsForm
from retainers.forms.loyalty import CheckForm, ShiftForm
from retainers.forms.offers import OfferForm, RollAgainForm, as_typed
from retainers.forms.pay import DEBT_MOVED, AdvanceForm, PayAllForm, PayForm
from retainers.forms.rulings import AnswerForm
from retainers.forms.searches import SearchForm
from retainers.forms.service import EnlistForm
from retainers.forms.shares import SplitForm
from retainers.forms.sheets import HitPointsForm
from retainers.models import Ruling
from retainers.views.lookups import (
    find_debts,
    find_retainer,
    find_service,
    own_retainer,
    own_service,
)
from retinue.api import bodies
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.replies import ActResult
from retinue.api.routing import post
from rules.refusal import Refusal


def _send(
    request: ApiRequest,
    key: str | None,
    body: bodies.Body,
    form: type[ActForm],
    action: Callable[..., object],
    about: Callable[[], Any] | None = None,
    typed: dict[str, Any] | None = None,
) -> ActResult:
    """`about` finds the row that the form is about, once the campaign is locked."""

    def do() -> None:
        rows = [about()] if about else []
        send_form(request, form, action, *rows, typed=typed_in(body) if typed is None else typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/employers")
def add_employer(request: ApiRequest, body: bodies.NewEmployer, key: Key = None) -> ActResult:
    return _send(request, key, body, EmployerForm, employers.add_employer)


@post("/retainers")
def add_retainer(request: ApiRequest, body: bodies.NewRetainer, key: Key = None) -> ActResult:
    """Someone who already serves."""
    typed = typed_in(body, "scores") | {f"score_{name}": n for name, n in body.scores.items()}
    return _send(request, key, body, EnlistForm, arrivals.enlist, typed=typed)


@post("/places/{uuid:place_id}/search")
def look_for_candidates(
    request: ApiRequest, place_id: UUID, body: bodies.SearchBody, key: Key = None
) -> ActResult:
    return _send(
        request, key, body, SearchForm, searches.search, lambda: find(request, Place, place_id)
    )


@post("/retainers/{uuid:retainer_id}/offer")
def make_an_offer(
    request: ApiRequest, retainer_id: UUID, body: bodies.OfferBody, key: Key = None
) -> ActResult:
    """To a candidate. Terms that are left out are those that they ask, or were last offered.

    An option such as the offer’s generosity follows from the terms, unless it is given.
    """

    def do() -> None:
        candidate, typed = find_retainer(request, retainer_id), typed_in(body, "roll")
        if hiring := request.campaign.system.hiring_for(candidate.kind):
            typed |= {name: as_typed(typed.get(name, "")) for name in hiring.proposes}
            typed |= {} if body.roll else {"no_roll": 1}
        send_form(request, OfferForm, offers.make_offer, candidate, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/retainers/{uuid:retainer_id}/roll-again")
def roll_again(
    request: ApiRequest,
    retainer_id: UUID,
    body: bodies.RollAgainBody = bodies.RollAgainBody(),
    key: Key = None,
) -> ActResult:
    """Put the same offer to a candidate who was undecided."""
    candidate = partial(find_retainer, request, retainer_id)
    return _send(request, key, body, RollAgainForm, offers.roll_again, candidate)


@post("/retainers/{uuid:retainer_id}/check")
def check(
    request: ApiRequest,
    retainer_id: UUID,
    body: bodies.CheckBody = bodies.CheckBody(),
    key: Key = None,
) -> ActResult:
    """A failure changes nothing by itself. It waits under `/rulings`."""

    def do() -> None:
        engagement, typed = find_service(request, retainer_id), typed_in(body)
        usual = request.campaign.system.scores.checks_for(engagement.retainer.kind)
        typed.setdefault("check", usual[0].key if usual else "")
        typed[f"dice_{retainer_id.hex}"] = typed.pop("dice", "")
        send_form(request, CheckForm, loyalty.run_check, [engagement], typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/retainers/{uuid:retainer_id}/shift")
def shift(
    request: ApiRequest, retainer_id: UUID, body: bodies.ShiftBody, key: Key = None
) -> ActResult:
    """Move loyalty or another score."""

    def do() -> None:
        engagement, typed = find_service(request, retainer_id), typed_in(body)
        if list(request.campaign.system.scores.tracks_for(engagement.retainer.kind)) == [
            body.track
        ]:
            del typed["track"]
        send_form(request, ShiftForm, loyalty.shift, engagement, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/retainers/{uuid:retainer_id}/factors")
def pick_factors(
    request: ApiRequest, retainer_id: UUID, body: bodies.FactorsBody, key: Key = None
) -> ActResult:
    """Pick standing factors, for a score that is their sum. Those left out stay as they are."""

    def retainer() -> object:
        return [find_service(request, retainer_id)]

    return _send(request, key, body, FactorsForm, factors.pick, retainer, dict(body.factors))


@post("/retainers/{uuid:retainer_id}/hp")
def set_hit_points(
    request: ApiRequest, retainer_id: UUID, body: bodies.HitPointsBody, key: Key = None
) -> ActResult:
    """A player can do it to their own, in a campaign that lets them."""

    def do() -> None:
        retainer = own_retainer(request, retainer_id)
        send_form(request, HitPointsForm, sheets.set_hit_points, retainer, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/advance")
def advance(request: ApiRequest, body: bodies.AdvanceBody, key: Key = None) -> ActResult:
    """Move the clock. Wages build up as it moves."""
    return _send(request, key, body, AdvanceForm, clock.advance)


def _unmoved(body: bodies.DebtBody, owed: int) -> None:
    if body.seen not in (None, owed):
        raise Refusal(DEBT_MOVED, "seen")


@post("/retainers/{uuid:retainer_id}/pay")
def pay(
    request: ApiRequest,
    retainer_id: UUID,
    body: bodies.PaymentBody = bodies.PaymentBody(),
    key: Key = None,
) -> ActResult:
    """A player can pay their own, in a campaign that lets them."""

    def do() -> None:
        engagement = own_service(request, retainer_id)
        _unmoved(body, engagement.owed)
        send_form(request, PayForm, payments.pay, engagement, typed=typed_in(body, "seen"))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)


@post("/pay")
def pay_all(
    request: ApiRequest, body: bodies.PayAllBody = bodies.PayAllBody(), key: Key = None
) -> ActResult:
    def do() -> None:
        debts = find_debts(request, body.employer)
        _unmoved(body, sum(each.owed for each in debts))
        send_form(request, PayAllForm, payments.pay_all, debts, typed={})

    return carry_out(request, key, do, overrule=body.overrule)


@post("/split")
def split(request: ApiRequest, body: bodies.SplitBody, key: Key = None) -> ActResult:
    """Divide a hoard. The payouts are the answer’s `ledger`."""

    def do() -> None:
        typed, takers = typed_in(body, "shares"), list(possible_takers(request.campaign))
        by_person = {UUID(key_of(account)): account for account in takers}
        present = {pk: None for pk, each in by_person.items() if not each.whereabouts}
        shares = present if body.shares is None else body.shares
        if strangers := shares.keys() - by_person.keys():
            raise Refusal(f"{min(strangers)} is nobody who takes a share.", "shares")
        typed["taking"] = tuple(by_person[pk].id.hex for pk in shares)
        typed |= {f"share_{by_person[pk].id.hex}": share for pk, share in shares.items() if share}
        send_form(request, partial(SplitForm, takers=takers), split_hoard, typed=typed)

    return carry_out(request, key, do, overrule=body.overrule)


@post("/rulings/{uuid:ruling_id}/answer")
def answer_a_ruling(
    request: ApiRequest, ruling_id: UUID, body: bodies.AnswerBody, key: Key = None
) -> ActResult:
    def ruling() -> object:
        return [find(request, Ruling, ruling_id, "retainer", "engagement")]

    return _send(request, key, body, AnswerForm, answer, ruling)


@post("/journal/{uuid:act_id}/undo")
def undo(
    request: ApiRequest, act_id: UUID, body: bodies.Body = bodies.Body(), key: Key = None
) -> ActResult:
    """A player can undo their own last act, while they have the right to do it."""

    def do() -> None:
        undoing.undo(request.act, find_act(request.member, act_id, to_undo=True))

    return carry_out(request, key, do, overrule=body.overrule, gm_only=False)
