"""Inspecting and migrating the database's schema, in one transaction.

Only this module uses Django's migration loader and executor. No management command gives the
models as they were at a migration, or runs several migrations in one transaction.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import StateApps
from django.db.models import AutoField, Max, Model

APPS = ("campaigns", "retainers", "webhooks")
Migrations = list[tuple[str, str]]


def latest_applied() -> Migrations:
    """The last migration that each of our apps has had. Refuses a database that is too new."""
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    latest = list({app: name for app, name in applied if app in APPS}.items())
    if not are_known(latest):
        raise CommandError(
            "A newer Retinue has upgraded this database. Install that version again, or see "
            "“Going back from an upgrade” in docs/hosting.md."
        )
    return latest


def are_known(migrations: Iterable[tuple[str, str]]) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def models_at(migrations: Migrations) -> StateApps:
    return MigrationLoader(None).project_state(migrations).apps


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """A transaction that migrations can run in. SQLite's need its foreign keys off beforehand."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
        connection.check_constraints()


def migrate(targets: Migrations | None = None) -> None:
    """To the newest, unless `targets` says where to stop."""

    def check_so_far(step: str, *details: object) -> None:
        # PostgreSQL won't alter a table while checks on its rows are waiting for the commit.
        if step == "apply_start" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, check_so_far)
    executor.migrate(targets or executor.loader.graph.leaf_nodes())


def hold_off_writers() -> None:
    """Until PostgreSQL's transaction ends, so that all it reads is of one moment."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(_quoted_tables())} IN EXCLUSIVE MODE")


def drop_tables() -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.schema_editor() as editor:
        for table in _quoted_tables():
            editor.execute(f"DROP TABLE {table}{cascade}")


def _quoted_tables() -> list[str]:
    """Ours, whichever version made them. Another program's tables are left alone."""
    prefixes = tuple(f"{app}_" for app in APPS)
    current = {*connection.introspection.django_table_names(), "django_migrations"}
    names = connection.introspection.table_names()
    return [f'"{name}"' for name in names if name in current or name.startswith(prefixes)]


def reset_sequences(models: Iterable[type[Model]]) -> None:
    """After rows were stored with their own ids. SQLite notices those by itself."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for model in models:
            if isinstance(model._meta.pk, AutoField):
                last = model._base_manager.aggregate(last=Max("pk", default=0))["last"]
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s, false)",
                    [model._meta.db_table, model._meta.pk.name, last + 1],
                )
