"""Carrying on when `RETINUE_PROXIES` is too high, and telling the operator."""

import logging
from ipaddress import ip_address

from django.conf import settings
from django.core.cache import cache, caches
from django.http import HttpRequest

logger = logging.getLogger(__name__)

SHOWN_FOR_SECONDS = 24 * 3600
REPEATED_AFTER_SECONDS = 3600


def address_behind_too_few(request: HttpRequest) -> str:
    """The first address that was forwarded, which for an honest client is its own."""
    forwarded = request.headers["X-Forwarded-For"].split(",")
    if caches["requests"].add(_key(), True, REPEATED_AFTER_SECONDS):
        message = (
            f"RETINUE_PROXIES is {settings.ALLAUTH_TRUSTED_PROXY_COUNT}, but a request came "
            f"through only {len(forwarded)}. Set it to the number of proxies. While it is too "
            "high, a forged header can evade the limit on sign-ins from one address."
        )
        logger.error(message)
        cache.set(_key(), message, SHOWN_FOR_SECONDS)
    try:
        return str(ip_address(forwarded[0].strip()))
    except ValueError:
        return str(request.META["REMOTE_ADDR"])


def warning() -> str:
    return str(cache.get(_key(), ""))


def _key() -> str:
    """The warning goes as soon as the setting is changed."""
    return f"too-few-proxies:{settings.ALLAUTH_TRUSTED_PROXY_COUNT}"
