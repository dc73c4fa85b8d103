"""Writing a campaign file, a row at a time. The same campaign always gives the same bytes."""

import json
from collections.abc import Iterator
from typing import IO, Any
from uuid import UUID

from django.db.models import Model, QuerySet
from pydantic_core import to_json

from campaigns.models import Act, Campaign, GameRow, Record
from campaigns.progress import Progress
from exchange.campaign_file import format
from exchange.campaign_file.format import Row

BATCH = 500


def write(campaign: UUID, file: IO[bytes], progress: Progress) -> None:
    """Call it inside a `snapshot`."""
    total = sum(_in_order(model, campaign).count() for model in format.TABLES.values())
    progress.begin("Writing", total)
    names = _names(campaign, progress)
    (own,) = _rows(Campaign.objects.filter(pk=campaign), names)
    for column, name in format.AS_OBJECTS.items():
        own[name] = json.loads(own.pop(column))
    opening = {"format": format.NAME, "version": format.VERSION, "campaign": own}
    file.write(to_json(opening).removesuffix(b"}"))
    for table, model in format.TABLES.items():
        file.write(f',\n"{table}":['.encode())
        for count, row in enumerate(_rows(_in_order(model, campaign), names)):
            file.write((b",\n" if count else b"\n") + to_json(row))
            progress.advance()
        file.write(b"]")
    file.write(b"}\n")


def _in_order(model: type[Model], campaign: UUID) -> QuerySet[Any]:
    order = "rank" if issubclass(model, GameRow) else "number" if model is Act else "id"
    return model._base_manager.filter(campaign=campaign).order_by(order)


def _names(campaign: UUID, progress: Progress) -> dict[str, str]:
    """Each row's id in the file, such as "retainers/3", by its id here, with or without dashes."""
    names: dict[str, str] = {}
    for table, model in format.TABLES.items():
        if not issubclass(model, Record):
            ids = _in_order(model, campaign).values_list("id", flat=True)
            for number, pk in enumerate(ids.iterator(BATCH), start=1):
                progress.report()
                names[str(pk)] = names[pk.hex] = f"{table}/{number}"
    return names


def _rows(rows: QuerySet[Any], names: dict[str, str]) -> Iterator[Row]:
    model: type[Model] = rows.model
    fields = format.fields(model)
    keys = [field.name for field in fields]
    ids = [field.name for field in fields if field.is_relation or field.primary_key]
    holding = [field.name for field in fields if format.holds_ids(field)]
    sorted_keys = [field.name for field in fields if field.get_internal_type() == "JSONField"]
    for values in rows.values_list(*keys).iterator(BATCH):
        row = dict(zip(keys, values, strict=True))
        for key in ids:
            row[key] = row[key] and names[str(row[key])]
        for key in holding:
            text = json.dumps(row[key])
            row[key] = json.loads(format.STORED_ID.sub(lambda m: names.get(m[0]) or m[0], text))
        for key in sorted_keys:  # PostgreSQL keeps an object's keys in an order of its own.
            row[key] = json.loads(json.dumps(row[key], sort_keys=True))
        yield row
