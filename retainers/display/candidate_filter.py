"""Searching, filtering and ordering the candidates in one place."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Campaign
from campaigns.web.filters import ListFilter, has_all, list_filter
from retainers.display.items import gear_texts
from retainers.models import Retainer
from retainers.models.retainers import terms_from_json
from rules.system import System
from rules.wording import fold_for_search

SHOWS = {
    "": ("All candidates", Q()),
    "hidden": ("Hidden", Q(revealed=False)),
    "revealed": ("Revealed", Q(revealed=True)),
    "open": ("Those who haven’t refused", ~Q(stance="refused")),
}


def hiring_list_filter(request: HttpRequest, system: System) -> ListFilter:
    sorts = {"": "Latest first", "name": "By name", "hp": f"Most {system.sheets.hp_label}"}
    sorts |= {"wage": "Cheapest"} if system.pay else {}
    if system.sheets.retainer_layout.level_field:
        sorts["level"] = "Highest level"
    return list_filter(
        request, "the candidates", {key: label for key, (label, _) in SHOWS.items()}, sorts
    )


def filtered(campaign: Campaign, waiting: QuerySet[Retainer], asked: ListFilter) -> Any:
    """Left as a queryset where that will do, so that only one page of it is loaded."""
    shown = waiting.filter(SHOWS[asked.show][1]).reverse()
    if not asked.search and not asked.sort:
        return shown
    words = asked.words
    found = list(shown)
    if words:
        gear = gear_texts(campaign, found, for_gm=True)
        found = [e for e in found if has_all(words, _words(campaign.system, e, gear[e.id]))]
    keys: dict[str, Callable[[Retainer], Any]] = {
        "name": lambda each: fold_for_search(each.name),
        "hp": lambda each: -each.hp,
        "wage": lambda each: terms_from_json(each.asks).daily_wage(campaign.calendar),
        "level": lambda each: -campaign.system.sheets.level(each.sheet),
    }
    return sorted(found, key=keys[asked.sort]) if asked.sort else found


def _words(system: System, candidate: Retainer, gear: str) -> str:
    title = system.sheets.retainer_profile(candidate.sheet, candidate.kind).title
    texts = (candidate.character, gear, candidate.notes, candidate.gm_notes)
    return fold_for_search(" ".join((candidate.name, title, *texts)))
