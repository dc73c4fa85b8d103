"""The rules in force, laid out for reading."""

from typing import Any, NamedTuple

from campaigns.models import Campaign
from rules.games import open_rulebook
from rules.house.cells import Cell
from rules.house.edition import Edition
from rules.house.sections import Group, Table

ODDS, OPTIONS, STAND_INS, ADD, ALL = "odds", "options", "stand-ins", "add", "all"
"""The parts of the page that are not sections of the book."""


class ContentsLine(NamedTuple):
    """A line of the contents."""

    key: str
    title: str
    is_house: bool = False


def rules_in_force(campaign: Campaign, wanted: str, is_gm: bool) -> dict[str, Any]:
    """The context of house/rules.html. An unknown part gives the first page."""
    edition, system = (
        open_rulebook(campaign.system_key).edition(campaign.house_rules),
        campaign.system,
    )
    odds, stand_ins = system.usual_odds(), list(filter(None, system.stand_ins.values()))
    used = [key for key in edition.sections if edition.uses(key)]
    contents = _by_group(edition, used)
    parts = (
        (ContentsLine(ODDS, "The odds"), odds),
        (ContentsLine(OPTIONS, "Options"), system.switches),
        (ContentsLine(STAND_INS, "Stand-ins"), stand_ins),
    )
    contents[Group.GAME] += [entry for entry, content in parts if content]
    titles = {each.key: each.title for entries in contents.values() for each in entries}
    if wanted == ALL:
        shown = list(titles)
    elif wanted in titles or (is_gm and wanted in {ADD, *edition.sections}):
        shown = [wanted]
    else:
        wanted, shown = "", [ODDS] if odds else []
    unused = _by_group(edition, _unused(edition)) if is_gm else {}
    basics = (group for group in (Group.SHEETS, Group.CHECKS) if group not in contents)
    return {
        "title": f"Rules: {titles[wanted]}" if wanted in titles else "Rules",
        "system": system,
        "current": wanted,
        "shown": shown,
        "contents": contents,
        "unused": unused,
        "first_steps": [unused[group][0] for group in basics if group in unused],
        "sections": {key: _section(edition, key) for key in shown if key in edition.sections},
        "odds": odds.items(),
        "switches": [(switch, key in campaign.switches) for key, switch in system.switches.items()],
        "stand_ins": stand_ins,
    }


def _unused(edition: Edition) -> list[str]:
    """Of several empty slots for one kind of thing, only the first."""
    by_title: dict[str, str] = {}
    for key, section in edition.sections.items():
        if not edition.uses(key):
            by_title.setdefault(section.title, key)
    return list(by_title.values())


def _by_group(edition: Edition, keys: list[str]) -> dict[Group, list[ContentsLine]]:
    groups: dict[Group, list[ContentsLine]] = {group: [] for group in Group}
    for key in keys:
        section = edition.sections[key]
        entry = ContentsLine(key, edition.title(key), key in edition.house)
        groups[section.group or Group.GAME].append(entry)
    return {group: entries for group, entries in groups.items() if entries}


def _section(edition: Edition, key: str) -> dict[str, Any]:
    section, table = edition.sections[key], edition.table(key)
    values = [
        (cell.spec, _said(cell, table))
        for cell in section.values
        if _said(cell, table)
        and table[cell.key] not in cell.goes_unsaid
        and cell.matters(edition.data)
    ]
    rows = table.get("rows", ())
    columns = [
        cell
        for cell in section.columns
        if cell.matters(edition.data) and any(_said(cell, row) for row in rows)
    ]
    return {
        "title": edition.title(key),
        "is_house": key in edition.house,
        "is_used": edition.uses(key),
        "facts": [(spec.label, said) for spec, said in values if not spec.long],
        "lists": [(spec.label, said.splitlines()) for spec, said in values if spec.long],
        "columns": [cell.spec.label for cell in columns],
        "rows": [[_said(cell, row) for cell in columns] for row in rows],
    }


def _said(cell: Cell, row: Table) -> str:
    is_said = cell.applies_to(row) and row[cell.key] not in cell.goes_unsaid
    return cell.said(row[cell.key]) if is_said else ""
