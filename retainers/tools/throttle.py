"""A limit on requests from one client, counted in each worker's memory."""

import time
from collections.abc import Callable
from functools import wraps

from allauth.account.adapter import get_adapter
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse

from rules import limits

View = Callable[[HttpRequest], HttpResponse]
MINUTE = 60


def throttled(refuse: Callable[[HttpRequest, str, int], HttpResponse]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest) -> HttpResponse:
            minute, second = divmod(int(time.time()), MINUTE)
            counts, key = caches["requests"], f"{minute}:{get_adapter().get_client_ip(request)}"
            counts.add(key, 0)
            if counts.incr(key) <= (most := limits.CALCULATIONS_A_MINUTE):
                return view(request)
            reply = refuse(request, f"The limit is {most:,} requests a minute.", 429)
            reply["Retry-After"] = MINUTE - second
            return reply

        return counted

    return decorate
