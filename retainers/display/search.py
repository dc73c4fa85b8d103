"""Searching for a person, a page or an item by name."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import urlencode

from campaigns.models import Campaign
from campaigns.web.filters import has_all
from campaigns.web.links import link
from retainers.display.tabs import BEHIND_TABS, GM_TABS, offered
from retainers.models import Employer, Item, Retainer
from rules.wording import fold_for_search

MOST_FOUND = 8


class SearchResult(NamedTuple):
    """A person or a page that matches a search."""

    name: str
    note: str
    url: str


def find(campaign: Campaign, search: str) -> list[SearchResult]:
    """A name that starts with the search comes first, and then whoever serves. Pages go last."""
    words = fold_for_search(search).split()

    def merit(person: tuple[Any, ...]) -> tuple[bool, bool]:
        starts = not words or any(
            part.startswith(words[0]) for part in fold_for_search(person[0]).split()
        )
        return not starts, person[1] not in Retainer.IN_SERVICE

    matching = (each for each in _everyone(campaign) if has_all(words, fold_for_search(each[0])))
    found = [_found(campaign, *each) for each in sorted(matching, key=merit)[:MOST_FOUND]]
    if words and len(found) < MOST_FOUND and _is_held(campaign, words):
        url = f"{link('stores', campaign)}?{urlencode({'q': search})}"
        found.append(SearchResult(f"Who has “{search}”", "gear", url))
    return found


def _is_held(campaign: Campaign, words: list[str]) -> bool:
    names = Item.of(campaign).held().in_play().order_by().values_list("name", flat=True).distinct()
    return any(has_all(words, fold_for_search(name)) for name in names)


def _everyone(campaign: Campaign) -> Iterator[tuple[Any, ...]]:
    for employer in Employer.of(campaign).party_last().public():
        yield employer.name, "employer", None, None, None
    known = Retainer.of(campaign).exclude(status=Retainer.Status.PASSED_OVER)
    yield from known.values_list("name", "status", "engagement__employer__name", "id", "place")
    for route, label in offered(GM_TABS | BEHIND_TABS, bool(campaign.system.pay)):
        yield label, "page", None, route, None


def _found(
    campaign: Campaign, name: str, status: str, employer: str, pk: Any, place: Any
) -> SearchResult:
    search = f"?{urlencode({'q': name})}"
    if status == "page":
        return SearchResult(name, status, link(pk, campaign))
    if status == "employer":
        return SearchResult(name, status, link("roster", campaign) + search)
    if status == Retainer.Status.CANDIDATE:
        return SearchResult(name, status, link("hiring_in", campaign, place) + search)
    note = f"with {employer}" if status in Retainer.IN_SERVICE else status
    return SearchResult(name, note, link("retainer", campaign, pk))
