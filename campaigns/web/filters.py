"""The search, filter and order of a list. All three are kept in the URL."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import HttpRequest

from rules import limits
from rules.wording import fold_for_search

Options = tuple[tuple[str, str], ...]


class ListFilter(NamedTuple):
    """A list's search, filter and order. `show` and `sort` are empty for their first options."""

    subject: str
    search: str
    show: str
    sort: str
    shows: Options
    sorts: Options
    viewing_as: str

    @property
    def words(self) -> list[str]:
        return fold_for_search(self.search).split()

    @property
    def narrows(self) -> bool:
        return bool(self.search or self.show)


def list_filter(
    request: HttpRequest, subject: str, shows: Mapping[str, str], sorts: Mapping[str, str]
) -> ListFilter:
    """An option that is not on offer, as from an old bookmark, counts as none."""
    asked = request.GET
    show, sort = asked.get("show", ""), asked.get("sort", "")
    return ListFilter(
        subject,
        asked.get("q", "")[: limits.NAME].replace("\0", "").strip(),
        show if show in shows else "",
        sort if sort in sorts else "",
        tuple(shows.items()),
        tuple(sorts.items()),
        asked.get("as", "")[:40],
    )


def has_all(words: list[str], folded_text: str) -> bool:
    return all(word in folded_text for word in words)
