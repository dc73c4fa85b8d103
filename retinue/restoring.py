"""Loading a backup in place of all that the database holds.

The tables are rebuilt as they were when the backup was made, filled, and then migrated, so an
old backup always opens.
"""

from pathlib import Path
from typing import Any

from django.db.models import Model

from campaigns.models import Membership
from campaigns.models.campaign import new_live_token
from campaigns.models.columns import stored_fields
from retinue import backups, schema
from webhooks.models import Post


def load(path: Path, migrations: schema.Migrations, progress: backups.Progress = len) -> None:
    """Call this inside `schema.all_or_nothing`."""
    schema.drop_tables()
    schema.migrate(migrations)
    then = schema.models_at(migrations)
    with backups.refusing_damage(path):
        for batch in backups.batches(path, progress):
            _insert(then.get_model(batch.table), batch)
    schema.reset_sequences(then.get_models())
    schema.migrate()
    _cut_off_open_pages()
    # What waited when the backup was made has most likely been posted since.
    Post.objects.abandon()


def _cut_off_open_pages() -> None:
    """They then reload. Otherwise one could take a revision of the new history for its own."""
    members = [
        Membership(pk=pk, live_token=new_live_token())
        for pk in Membership.objects.values_list("pk", flat=True)
    ]
    Membership.objects.bulk_update(members, ["live_token"], batch_size=300)


def _insert(model: type[Model], batch: backups.Batch) -> None:
    fields = {field.attname: field for field in stored_fields(model)}

    def read(values: list[Any]) -> Model:
        named = zip(batch.columns, values, strict=True)
        return model(**{column: fields[column].to_python(value) for column, value in named})

    model._base_manager.bulk_create(map(read, batch.rows))
