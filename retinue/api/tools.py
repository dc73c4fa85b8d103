"""The calculators, which need no token."""

from typing import Any

from django.http import HttpRequest
from ninja import Router
from ninja.throttling import BaseThrottle

from calculators import throttle
from campaigns.acts import lock
from retinue.api.replies import Error
from rules import calculators

REPLIES: dict[int, Any] = {200: dict[str, Any], 413: Error, 422: Error, 429: Error}


class Throttle(BaseThrottle):
    def allow_request(self, request: HttpRequest) -> bool:
        return throttle.allow_request(request)

    def wait(self) -> float:
        return throttle.seconds_to_wait()


router = Router(tags=["Calculators"], auth=None, throttle=Throttle())


@router.post("/split", response=REPLIES)
def split_treasure(request: HttpRequest, body: calculators.TreasureSplit) -> dict[str, Any]:
    """Gives `payouts` and the `remainder`."""
    return body.answer(lock.dice)


@router.post("/xp", response=REPLIES)
def split_xp(request: HttpRequest, body: calculators.XpSplit) -> dict[str, Any]:
    """Gives `awards`, and the XP that is `lost`."""
    return body.answer(lock.dice)


@router.post("/check", response=REPLIES)
def roll_a_check(request: HttpRequest, body: calculators.CheckRoll) -> dict[str, Any]:
    """Gives the `outcome`, the `dice` and the `odds`."""
    return body.answer(lock.dice)


@router.post("/opposed", response=REPLIES)
def roll_an_opposed_check(request: HttpRequest, body: calculators.OpposedRoll) -> dict[str, Any]:
    """Gives each side's `odds` and `scores`, and the winning side as the `outcome`."""
    return body.answer(lock.dice)


@router.post("/budget", response=REPLIES)
def budget_an_encounter(request: HttpRequest, body: calculators.EncounterBudget) -> dict[str, Any]:
    """Gives the budget as `xp`. With `foes`, also what is `spent` and `left`, and a `rating`."""
    return body.answer(lock.dice)
