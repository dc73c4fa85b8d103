"""A limit on the calculators' use by one client, counted in each worker's memory."""

import time

from allauth.account.adapter import get_adapter
from django.core.cache import caches
from django.http import HttpRequest

from rules import limits

MINUTE = 60
REFUSAL = f"The limit is {limits.CALCULATIONS_A_MINUTE:,} requests a minute."


def allow_request(request: HttpRequest) -> bool:
    counts = caches["requests"]
    key = f"{int(time.time()) // MINUTE}:{get_adapter().get_client_ip(request)}"
    counts.add(key, 0)
    return bool(counts.incr(key) <= limits.CALCULATIONS_A_MINUTE)


def seconds_to_wait() -> int:
    return MINUTE - int(time.time()) % MINUTE
