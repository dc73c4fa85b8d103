"""The GM's answer to a player's request. A yes is carried out by the GM's own action for it."""

from collections.abc import Callable
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Place, Roll
from retainers.actions import departures, engagements, loyalty, offers, payments, requests, searches
from retainers.actions.engagements import Position
from retainers.actions.open_offers import whole_terms
from retainers.actions.preconditions import require_waiting
from retainers.models import Employer, Engagement, Retainer, Ruling
from retainers.models.rulings import SIGNED_UP, RequestKind
from rules.checks import Check
from rules.refusal import Refusal
from rules.system import System

HIRING_ROLL = "hiring"
"""Stands beside the keys of checks, for the roll that an offer calls for."""

_STANCES = {
    "refused": "They turned it down",
    "hesitant": "They hesitate",
    "undecided": "They are thinking it over",
}
_DOES, _WILL_NOT = "They do it", "They won’t"
"""The same words with a roll or without, so that the player can't tell which it was."""


def offered_post(campaign: Campaign, request: Ruling) -> Position:
    assert request.employer
    assert request.retainer
    is_shared = request.terms.get("for_party")
    employer = Employer.of(campaign).party() if is_shared else request.employer
    terms = whole_terms(campaign.system, request.retainer, request.terms)
    return Position(employer, request.employer, terms)


def checks_for_order(system: System, engagement: Engagement) -> list[Check]:
    """A check for battle serves only for one who makes no other."""
    made = [
        check
        for check in system.scores.checks.values()
        if check.one_click and loyalty.can_make(system, check, engagement)
    ]
    return [check for check in made if not check.in_battle] or made


@action(Act.Kind.RULING)
def decline(act: Draft, request: Ruling) -> None:
    require_waiting(request)
    _answer(act, request, _WILL_NOT if request.request == RequestKind.ORDER else "The GM said no")


def grant(act: Draft, *rows: Any, request: Ruling, **options: Any) -> None:
    """`rows` and `options` are those of the GM's own action, whose kind the act takes."""
    require_waiting(request)
    requests.require_its_cause(act, request)
    _answer(act, request, _ACTIONS[request.request](act, *rows, **options))


def grant_as_asked(act: Draft, request: Ruling, roll: str = "") -> None:
    """With the terms that were asked for. `roll` names a roll that decides it."""
    require_waiting(request)
    requests.require_its_cause(act, request)
    rows, options = _as_asked(act, request, roll)
    grant(act, *rows, request=request, **options)


def _as_asked(act: Draft, request: Ruling, roll: str) -> tuple[list[Any], dict[str, Any]]:
    kind, terms = request.request, request.terms
    if roll and kind == RequestKind.ORDER:
        served = requests.engagement_of(request)
        for check in checks_for_order(act.system, served):
            if check.key == roll:
                return [[served]], {"check": check}
    if roll and (kind, roll) != (RequestKind.OFFER, HIRING_ROLL):
        raise Refusal("There is no such roll for this.")
    match kind:
        case RequestKind.OFFER:
            post = offered_post(act.campaign, request)
            options = {"heads": terms.get("heads"), "chosen_leader": post.leader}
            return [request.retainer], options | {"post": post, "rolling": bool(roll)}
        case RequestKind.SEARCH:
            is_paid = act.system.recruiting.sources[terms["source"]].is_paid
            payer = request.employer if is_paid else None
            return [request.place], {"source": terms["source"], "job": terms["job"], "payer": payer}
        case RequestKind.BONUS:
            served = requests.engagement_of(request)
            return [served], {"amount": terms["amount"], "reward": served.retainer.makes_checks}
        case RequestKind.RAISE:
            served = requests.engagement_of(request)
            return [served], {"terms": requests.raised_terms(served, request)}
        case RequestKind.DISMISSAL:
            return [requests.engagement_of(request)], {}
    return [], {}


def _answer(act: Draft, request: Ruling, answer: str) -> None:
    act.record.kind = act.record.kind or Act.Kind.RULING
    requests.close_request(act, act.own(request), answer)
    act.change(act.own(request), day=act.today)
    act.tell_gm(f"Ruling: {request.subject} {request.text} Answer: {answer}.")


def _offer(act: Draft, candidate: Retainer, post: Position, **options: Any) -> str:
    offers.make_offer(act, candidate, post, **options)
    if candidate.status == Retainer.Status.CANDIDATE:
        return _STANCES[candidate.stance]
    return f"Hired, for {post.terms.describe(act.system.coinage)}" if act.system.pay else "Hired"


def _search(act: Draft, place: Place, **options: Any) -> str:
    searches.search(act, place, **options)
    return "The search is made. The GM will show you whoever turns up"


def _order(act: Draft, ordered: list[Engagement] | None = None, **options: Any) -> str:
    if not ordered:
        return _DOES
    loyalty.run_check(act, ordered, answering=True, **options)
    return _WILL_NOT if act.added(Roll)[0].working["tone"] == "bad" else _DOES


def _bonus(act: Draft, engagement: Engagement, amount: int, **options: Any) -> str:
    payments.give_bonus(act, engagement, amount, **options)
    return f"They were given {act.system.coinage.show(amount)}"


def _raise(act: Draft, engagement: Engagement, **options: Any) -> str:
    engagements.change_terms(act, engagement, **options)
    return f"They serve for {engagement.terms.describe(act.system.coinage)}"


def _dismiss(act: Draft, engagement: Engagement, **options: Any) -> str:
    departures.leave(act, engagement, **options)
    return "They were dismissed"


_ACTIONS: dict[str, Callable[..., str]] = {
    RequestKind.OFFER: _offer,
    RequestKind.SEARCH: _search,
    RequestKind.ORDER: _order,
    RequestKind.BONUS: _bonus,
    RequestKind.RAISE: _raise,
    RequestKind.DISMISSAL: _dismiss,
    RequestKind.SIGN_UP: lambda act: SIGNED_UP,
}
