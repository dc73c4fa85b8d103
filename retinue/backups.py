"""The whole instance in one file, which either database can read.

The file is gzipped JSON lines: a header, then for each table its name and columns followed
by its rows. The header names the migrations that the rows fit. A restore rebuilds the tables
as they were at those, loads the rows, and then migrates, so an old backup always opens.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from campaigns.acts import store
from campaigns.snapshot import snapshot
from retainers.exchange.format import PROGRESS_EVERY, Progress

FORMAT = "retinue-backup"
VERSION = 1
APPS = ("campaigns", "retainers")
BATCH = 2_000


def write(path: Path, progress: Progress = len) -> None:
    """Safe while serving. The file appears only once whole, and only its owner can read it."""
    unfinished = path.with_name(f"{path.name}.part")
    unfinished.touch(mode=0o600)
    with gzip.open(unfinished, "wt", encoding="utf-8", compresslevel=4) as file, snapshot():
        for line in _counting(_lines(), progress, "written"):
            file.write(json.dumps(line, default=str) + "\n")
    unfinished.replace(path)


def _counting(lines: Iterator[Any], progress: Progress, done: str) -> Iterator[Any]:
    for count, line in enumerate(lines, start=1):
        if not count % PROGRESS_EVERY:
            progress(f"{count:,} rows {done}")
        yield line


def _lines() -> Iterator[object]:
    leaves = MigrationLoader(None).graph.leaf_nodes()
    yield {
        "format": FORMAT,
        "version": VERSION,
        "migrations": [leaf for leaf in leaves if leaf[0] in APPS],
    }
    for app in APPS:
        for model in apps.get_app_config(app).get_models():
            columns = [field.attname for field in model._meta.concrete_fields]
            yield {"table": model._meta.label, "columns": columns}
            yield from model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)


def check(path: Path) -> list[tuple[str, str]]:
    """Read the file to its end before anything is touched. Returns its migrations."""
    try:
        lines = _read(path)
        header = next(lines)
        migrations = [(app, name) for app, name in header["migrations"]]
        is_known = header["format"] == FORMAT and header["version"] == VERSION
        for _ in lines:
            pass
    except (
        OSError,
        EOFError,
        ValueError,
        LookupError,
        TypeError,
        StopIteration,
        zlib.error,
    ) as fault:
        raise CommandError(f"{path} is not a whole Retinue backup: {fault}") from None
    if not is_known or not set(migrations) <= set(MigrationLoader(None).graph.nodes):
        raise CommandError(f"{path} was made by a newer Retinue. Upgrade this one first.")
    return migrations


def _read(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def restore(path: Path, migrations: list[tuple[str, str]], progress: Progress = len) -> None:
    """Replaces all that the database holds."""
    ours = {*connection.introspection.django_table_names(only_existing=True), "django_migrations"}
    with connection.schema_editor() as editor:
        for name in ours:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
    then = MigrationExecutor(connection).migrate(migrations).apps
    models = []
    with transaction.atomic():
        for table, rows in _batches(_counting(_read(path), progress, "restored")):
            model: type[Model] = then.get_model(table["table"])
            models.append(model)
            _load(model, table["columns"], rows)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(set(models))):
                cursor.execute(statement)
    call_command("migrate", verbosity=0, skip_checks=True)


def _batches(lines: Iterator[Any]) -> Iterator[tuple[dict[str, Any], list[list[Any]]]]:
    table: dict[str, Any] = {}
    rows: list[list[Any]] = []
    for line in islice(lines, 1, None):
        if rows and (isinstance(line, dict) or len(rows) == BATCH):
            yield table, rows
            rows = []
        if isinstance(line, dict):
            table = line
        else:
            rows.append(line)
    if rows:
        yield table, rows


def _load(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    fields = store.columns(model)
    readers = [(column, cache(fields[column].to_python)) for column in columns]
    read = (
        {
            name: to_python(value) if type(value) is str else value
            for (name, to_python), value in zip(readers, row, strict=True)
        }
        for row in rows
    )
    store.insert_values(model, read, numbered=True)
