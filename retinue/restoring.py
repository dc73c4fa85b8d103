"""Loading a backup in place of all that the database holds.

The tables are rebuilt as they were when the backup was made, filled, and then migrated, so an
old backup always opens.
"""

from functools import cache
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model

from campaigns.acts import store
from exchange.campaign_file.format import Progress
from retinue import backups, schema


def load(path: Path, migrations: schema.Migrations, progress: Progress = len) -> None:
    """Call this inside `schema.all_or_nothing`."""
    schema.drop_tables()
    schema.migrate(migrations)
    then = schema.models_at(migrations)
    with backups.refusing_damage(path):
        for batch in backups.batches(path, progress):
            _insert(then.get_model(batch.table), batch)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), then.get_models()):
            cursor.execute(statement)
    schema.migrate()


def _insert(model: type[Model], batch: backups.Batch) -> None:
    fields = store.columns(model)
    readers = [(column, cache(fields[column].to_python)) for column in batch.columns]
    rows = (
        {
            name: to_python(value) if type(value) is str else value
            for (name, to_python), value in zip(readers, row, strict=True)
        }
        for row in batch.rows
    )
    store.insert_values(model, rows, numbered=True)
