"""Parsing and validating a campaign file, without the database."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from uuid import uuid4

from django.db.models import Model
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from campaigns.models import Campaign
from campaigns.progress import Progress
from exchange.campaign_file import format, schemas
from exchange.campaign_file.format import Row
from retainers.upgrades import gear_text, release_0_1
from rules import limits
from rules.calendar import Calendar
from rules.games import load_system, open_rulebook, system_names
from rules.refusal import Refusal

_HOUSE_RULES = TypeAdapter(dict[str, Any])
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
_NEW_IN_FORMAT_2: dict[str, Row] = {
    "acts": {"kind": "service"},
    "marks": {"against": []},
    "clocks": {"rival": None, "contender": {}},
    "places": {"size": ""},
    "retainers": {
        "arms": 0,
        "level_days": [],
        "level_gains": {},
        "arrives": None,
        "picks": {},
        "counted": {},
        "conditions": [],
        "spells": [],
        "unwounded": {},
    },
    "engagements": {"served_in_group": 0, "epitaph": ""},
    "employers": {"arms": 0, "fate_note": "", "epitaph": "", "movement": None},
    "expeditions": {
        **{"marching": {}, "turn": 0, "lights": [], "food": "", "leftovers": 0},
        **{"foes": [], "down": [], "coins_counted": "", "eaten": [], "unfed": 0},
    },
    "rulings": {
        "employer": None,
        "expedition": None,
        "answer": "",
        "request": "",
        "terms": {},
        "closed_by": None,
    },
}


class _WithGear(BaseModel, strict=True):
    """What is read of a retainer of format 1, to turn their gear into items."""

    id: str
    gear: str = Field(max_length=limits.NOTE)
    heads: int = Field(ge=1, le=limits.HEADS)
    revealed: bool
    voided: bool


class CampaignFile(NamedTuple):
    """A parsed file. Rows are keyed by column, and have new ids that no other campaign has."""

    campaign: Campaign
    tables: dict[str, list[Row]]
    version: int


def damaged_file_error(where: str, fault: str) -> Refusal:
    return Refusal(f"That campaign file is damaged, so nothing was imported. {where}: {fault}")


@contextmanager
def errors_at(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as faults:
        first = faults.errors()[0]
        raise damaged_file_error(
            ".".join(map(str, (where, *first["loc"])))[:200], f"{first['msg']}."
        ) from None
    except Refusal as refusal:
        raise damaged_file_error(where, refusal.message) from None


def read(file: bytes, progress: Progress) -> CampaignFile:
    progress.begin("Reading the file", up_to_percent=5)
    document = _document(file)
    if document["version"] == 1:
        _add_new_columns(document)
        _make_items_of_gear(document)
    with errors_at("campaign"):
        own = schemas.row_schema(Campaign).validate_python(document.get("campaign"))
    total = sum(len(rows) for rows in document.values() if isinstance(rows, list))
    progress.begin("Checking", total, up_to_percent=20)
    tables = {table: _validated(table, document.get(table), progress) for table in format.TABLES}
    progress.begin("Checking that the rows agree", up_to_percent=30)
    ids = {table: _new_ids(table, rows) for table, rows in tables.items()}
    _link("campaign", Campaign, [own], ids)
    for table, model in format.TABLES.items():
        _link(table, model, tables[table], ids)
    with errors_at("campaign"):
        return CampaignFile(_campaign(own), tables, document["version"])


def _document(file: bytes) -> dict[str, Any]:
    try:
        document = from_json(file.removeprefix("\N{BYTE ORDER MARK}".encode()), allow_inf_nan=False)
    except ValueError as fault:
        raise Refusal(f"That is not a whole JSON file in UTF-8: {fault}.") from None
    if not isinstance(document, dict) or document.get("format") != format.NAME:
        raise Refusal("That is not a Retinue campaign. A roster is imported from within one.")
    if type(version := document.get("version")) is not int or version < 1:
        raise damaged_file_error("version", "It must be a whole number.")
    if version > format.VERSION:
        raise Refusal(
            f"That file is of format {version}, from a newer Retinue. "
            f"This one reads up to format {format.VERSION}: upgrade it first."
        )
    if unknown := document.keys() - {"format", "version", "campaign", *format.TABLES}:
        raise damaged_file_error(min(unknown)[:40], "There is no such table.")
    if b"\\u0000" in file and _NUL.search(file):
        raise damaged_file_error("A text", "It holds a NUL character.")
    return document


def _add_new_columns(document: dict[str, Any]) -> None:
    """Empty, so that the file can be checked before they are worked out from it."""
    document["table_rolls"] = []
    document["awards"], document["items"] = [], []
    document["entries"] = []
    for table, columns in (*release_0_1.NEW_COLUMNS.items(), *_NEW_IN_FORMAT_2.items()):
        if isinstance(rows := document.get(table), list):
            document[table] = [row | columns if isinstance(row, dict) else row for row in rows]


def _make_items_of_gear(document: dict[str, Any]) -> None:
    if not isinstance(retainers := document.get("retainers"), list):
        return
    for number, row in enumerate(retainers, start=1):
        with errors_at(f"retainers/{number}"):
            had = _WithGear.model_validate(row)
        del row["gear"]
        if not had.voided:
            document["items"] += gear_text.items_of(had.model_dump(), had.gear)


def _validated(table: str, rows: Any, progress: Progress) -> list[Row]:
    if not isinstance(rows, list):
        raise damaged_file_error(table, "It must be a list.")
    validate, position = schemas.row_schema(format.TABLES[table]).validator.validate_python, 0
    try:
        for position, row in enumerate(progress.counting(rows)):
            rows[position] = validate(row)
    except ValidationError:
        with errors_at(f"{table}/{position + 1}"):
            raise
    return rows


def _new_ids(table: str, rows: list[Row]) -> dict[str, str]:
    ids: dict[str, str] = {}
    for row in rows if rows and "id" in rows[0] else ():
        if row["id"] in ids:
            raise damaged_file_error(table, f"Two rows have the id “{row['id'][:40]}”.")
        ids[row["id"]] = row["id"] = uuid4().hex
    return ids


def _link(table: str, model: type[Model], rows: list[Row], ids: dict[str, dict[str, str]]) -> None:
    people = ids["employers"] | ids["retainers"]
    for field in format.fields(model):
        name = field.name
        if isinstance(field.related_model, type):
            known: dict[Any, Any] = {None: None, **ids[format.TABLE_OF[field.related_model]]}
            for number, row in enumerate(rows, start=1):
                if row[name] not in known:
                    raise damaged_file_error(
                        f"{table}/{number}.{name}", "No row in the file has that id."
                    )
                row[field.attname] = known[row.pop(name)]
        elif format.holds_ids(field):
            for row in rows:
                text = format.FILED_ID.sub(lambda m: people.get(m[0], m[0]), json.dumps(row[name]))
                row[name] = json.loads(text)


def _campaign(own: Row) -> Campaign:
    house, calendar = own.pop("house_rules"), own.pop("calendar")
    if own["system_key"] not in system_names():
        raise Refusal(f"This Retinue has no game called “{own['system_key']}”.")
    Calendar.model_validate(calendar)
    campaign = Campaign(house_json=json.dumps(house), calendar_json=json.dumps(calendar), **own)
    check_rules(campaign.system_key, campaign.switches, campaign.house_json)
    return campaign


def check_rules(system_key: str, switches: Sequence[str], house_json: str) -> None:
    open_rulebook(system_key).check(_HOUSE_RULES.validate_json(house_json))
    system = load_system(system_key, frozenset(switches), house_json)
    if unknown := set(switches) - system.switches.keys():
        raise Refusal(f"This game has no option called “{min(unknown)[:40]}”.")
