"""The rules in force, laid out for reading."""

from typing import Any

from campaigns.models import Campaign
from rules.field_specs import FieldSpec
from rules.games import open_rulebook
from rules.house.sections import Section, Table
from rules.wording import format_number

LONG_TABLE = 20


def rules_in_force(campaign: Campaign) -> dict[str, Any]:
    """The context of house/sections.html."""
    book, house, system = open_rulebook(campaign.system_key), campaign.house_rules, campaign.system
    sections = book.edition(house).sections
    unused = [key for key, section in sections.items() if section.is_extra and key not in house]
    return {
        "system": system,
        "odds": system.usual_odds().items(),
        "switches": [(switch, key in campaign.switches) for key, switch in system.switches.items()],
        "stand_ins": [note for note in system.stand_ins.values() if note],
        "sections": [
            section_context(section, book.table(house, key)) | {"is_house": key in house}
            for key, section in sections.items()
            if key not in unused
        ],
        "unused": unused,
    }


def section_context(section: Section, table: Table) -> dict[str, Any]:
    values = [(cell.spec, _said(cell.spec, table[cell.key])) for cell in section.values]
    rows = [
        [_said(cell.spec, row[cell.key]) for cell in section.columns]
        for row in table.get("rows", ())
    ]
    return {
        "key": section.key,
        "title": section.title_of(table),
        "values": [(spec.label, said) for spec, said in values if not spec.long],
        "lists": [(spec.label, said.splitlines()) for spec, said in values if spec.long],
        "columns": [cell.spec.label for cell in section.columns],
        "rows": rows,
        "is_long": len(rows) > LONG_TABLE,
    }


def _said(spec: FieldSpec, value: bool | int | str) -> str:
    if spec.choices:
        return dict(spec.choices).get(value, str(value))
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return format_number(value) if isinstance(value, int) else value
