"""The whole instance in one file, which either database can read.

The file is gzipped JSON lines: a header, then for each table its name and columns followed
by its rows. The header names the migrations that the rows fit, and counts each table's rows.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db.models import Model, QuerySet

from campaigns.models.columns import stored_fields
from campaigns.models.ownership import path_to_campaign
from campaigns.snapshot import snapshot
from retinue import schema
from retinue.disk import whole_file

FORMAT = "retinue-backup"
VERSION = 2
FIRST_RELEASE = [("campaigns", "0002_cache_table"), ("retainers", "0002_ledger_is_append_only")]
"""A backup of these tables is marked as format 1, so that release 0.1 can go back to it."""
BATCH = 2_000
PROGRESS_EVERY = 20_000
LEFT_OUT = ("campaigns.Chore", "campaigns.Job", "campaigns.JobChunk")
_UNREADABLE = (EOFError, ValueError, LookupError, TypeError, gzip.BadGzipFile, zlib.error)

Progress = Callable[[str], object]


class Batch(NamedTuple):
    table: str
    columns: list[str]
    rows: list[list[Any]]


def write(path: Path, progress: Progress = len) -> dict[str, int]:
    """The tables as they are, upgraded or not. Safe while serving. Returns each one's count."""
    with (
        whole_file(path) as draft,
        gzip.open(draft, "wt", encoding="utf-8", compresslevel=4) as file,
        snapshot(),
    ):
        migrations = schema.latest_applied()
        tables = _rows_to_keep(_tables_at(migrations))
        counts = {label: rows.count() for label, rows in tables.items()}
        header = {
            "format": FORMAT,
            "version": 1 if migrations == FIRST_RELEASE else VERSION,
            "migrations": migrations,
            "rows": counts,
        }
        for line in _counting(_lines(header, tables), progress, "written"):
            file.write(json.dumps(line, default=str) + "\n")
    return counts


def _lines(header: object, tables: dict[str, QuerySet[Any]]) -> Iterator[object]:
    yield header
    for label, rows in tables.items():
        columns = [field.attname for field in stored_fields(rows.model)]
        yield {"table": label, "columns": columns}
        yield from rows.order_by("pk").values_list(*columns).iterator(BATCH)


def _rows_to_keep(tables: dict[str, type[Model]]) -> dict[str, QuerySet[Any]]:
    """All but those of campaigns that are half imported or half purged."""
    kept = {label: model._base_manager.all() for label, model in tables.items()}
    campaigns = kept["campaigns.Campaign"]
    if hasattr(campaigns.model, "incomplete"):  # Tables that await an upgrade lack it.
        incomplete = list(campaigns.exclude(incomplete=None).values_list("pk", flat=True))
        for label, model in tables.items():
            if path := path_to_campaign(model):
                kept[label] = kept[label].exclude(**{f"{path}__in": incomplete})
    return kept


def _tables_at(migrations: schema.Migrations) -> dict[str, type[Model]]:
    models = schema.models_at(migrations).get_models()
    ours = {each._meta.label: each for each in models if each._meta.app_label in schema.APPS}
    return {label: model for label, model in ours.items() if label not in LEFT_OUT}


def _counting(lines: Iterator[Any], progress: Progress, done: str) -> Iterator[Any]:
    for count, line in enumerate(lines, start=1):
        if not count % PROGRESS_EVERY:
            progress(f"{count:,} rows {done}")
        yield line


def check(path: Path) -> schema.Migrations:
    """Read the file to its end, and refuse it unless it is whole. Returns its migrations."""
    with refusing_damage(path):
        header = next(_read(path), None)
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise ValueError("it doesn’t begin as one does.")
        migrations = [(app, name) for app, name in header["migrations"]]
        if header["version"] > VERSION or not schema.are_known(migrations):
            raise CommandError(f"{path} was made by a newer Retinue. Upgrade this one first.")
        if not dict(FIRST_RELEASE).keys() <= dict(migrations).keys() <= set(schema.APPS):
            raise ValueError("it doesn’t say which tables it fits.")
        found = Counter[str]()
        for batch in batches(path):
            found[batch.table] += len(batch.rows)
        if missing := sorted(_tables_at(migrations).keys() - found.keys()):
            raise ValueError(f"it lacks the table {missing[0]}.")
        if header["version"] == 1 and "rows" not in header:
            _check_the_end_of_format_1(path)
        else:
            for table, count in found.items():
                if count != (written := header["rows"][table]):
                    raise ValueError(f"{table} has {count:,} of its {written:,} rows.")
    return migrations


def _check_the_end_of_format_1(path: Path) -> None:
    """It has no counts. Its last table is the rulings, and each act lists those that it added."""
    missing: set[str] = set()
    for table, columns, rows in batches(path):
        if table == "campaigns.Act":
            for row in rows:
                added = row[columns.index("footprint")].get("added", {})
                missing.update(added.get("retainers.Ruling", ()))
        elif table == "retainers.Ruling":
            missing.difference_update(row[columns.index("id")].replace("-", "") for row in rows)
    if missing:
        raise ValueError("it lacks some rulings.")


def batches(path: Path, progress: Progress = len) -> Iterator[Batch]:
    """Each table's rows, a few thousand at a time. An empty table gives one empty batch."""
    lines = _counting(_read(path), progress, "restored")
    next(lines)
    batch = None
    for line in lines:
        if isinstance(line, dict):
            if batch:
                yield batch
            batch = Batch(line["table"], line["columns"], [])
            continue
        if not batch or len(line) != len(batch.columns):
            raise ValueError("a row doesn’t fit its table.")
        batch.rows.append(line)
        if len(batch.rows) == BATCH:
            yield batch
            batch = batch._replace(rows=[])
    if batch:
        yield batch


def _read(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


@contextmanager
def refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (*_UNREADABLE, ValidationError) as fault:
        raise CommandError(f"{path} is not a whole Retinue backup: {fault}") from None
    except OSError as fault:
        raise CommandError(f"Can’t read {path}: {fault.strerror}") from None
