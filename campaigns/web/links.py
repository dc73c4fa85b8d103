"""URLs within a campaign. A roster has thousands, so each route is reversed only once."""

from functools import cache
from uuid import UUID

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaigns.models import Campaign

_BLANK = UUID(int=0)


def link(name: str, campaign: Campaign | UUID | str, *ids: UUID | str) -> str:
    """The URL of a route whose arguments are all ids."""
    first = campaign.id if isinstance(campaign, Campaign) else campaign
    return _pattern(name, len(ids) + 1).format(first, *ids)


@cache
def _pattern(name: str, arguments: int) -> str:
    return reverse(name, args=[_BLANK] * arguments).replace(str(_BLANK), "{}")


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """A link to hand to someone else, at the public address if there is one."""
    if settings.PUBLIC_URL or not request:
        return (settings.PUBLIC_URL or f"http://127.0.0.1:{settings.PORT}") + path
    return request.build_absolute_uri(path)
