"""The rules in force, laid out for reading."""

import json
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from rules.field_specs import FieldSpec
from rules.games import load_system, open_rulebook
from rules.house.sections import Section, Table
from rules.wording import plain

LONG_TABLE = 20


@lru_cache(maxsize=16)
def draw(game: str, switches: frozenset[str], house_json: str, edit_url: str) -> SafeString:
    book, house = open_rulebook(game), json.loads(house_json)
    system = load_system(game, switches, house_json)
    unused = [
        key for key, section in book.sections.items() if section.is_extra and key not in house
    ]
    context = {
        "system": system,
        "odds": system.usual_odds().items(),
        "options": [(switch, key in switches) for key, switch in system.switches.items()],
        "stand_ins": [note for note in system.stand_ins.values() if note],
        "sections": [
            laid_out(section, book.table(house, key)) | {"is_house": key in house}
            for key, section in book.sections.items()
            if key not in unused
        ],
        "unused": unused,
        "edit_url": edit_url,
    }
    return render_to_string("house/sections.html", context)


def laid_out(section: Section, table: Table) -> dict[str, Any]:
    values = [(cell.spec, _said(cell.spec, table[cell.key])) for cell in section.values]
    rows = [
        [_said(cell.spec, row[cell.key]) for cell in section.columns]
        for row in table.get("rows", ())
    ]
    return {
        "key": section.key,
        "title": f"The {table['label'].lower()} check" if section.is_extra else section.title,
        "values": [(spec.label, said) for spec, said in values if not spec.long],
        "lists": [(spec.label, said.splitlines()) for spec, said in values if spec.long],
        "columns": [cell.spec.label for cell in section.columns],
        "rows": rows,
        "is_long": len(rows) > LONG_TABLE,
    }


def _said(spec: FieldSpec, value: bool | int | str) -> str:
    if spec.choices:
        return dict(spec.choices)[value]
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return plain(value) if isinstance(value, int) else value
