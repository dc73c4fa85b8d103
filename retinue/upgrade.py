"""Bringing the database up to date, once, however many processes start together."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from campaigns.models import User
from retinue import backups, schema, servers
from retinue.disk import whole_file
from retinue.locks import schema_lock

WRITE_FAULTS = {"SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_TRUNCATE"}


def stamped(name: str) -> Path:
    """A path in the data folder, with the time in place of the braces."""
    return Path(settings.DATA_DIR / name.format(datetime.now(UTC).strftime("%Y%m%d-%H%M%S")))


def has_accounts() -> bool:
    """Whether there is an instance here at all. Asking makes no database."""
    if connection.vendor == "sqlite" and not connection.connection and not sqlite_file().exists():
        return False
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])


@contextmanager
def replacing(name: str, write: Callable[[Path], object]) -> Iterator[Path | None]:
    """One transaction, before which any data is saved as `name`. Yields that copy's path.

    Call this inside `schema_lock`.
    """
    copy = stamped(name) if has_accounts() else None
    if copy:
        schema.hold_off_writers()
        write(copy)
    with schema.all_or_nothing():
        try:
            yield copy
        except BaseException:
            # Nothing will have changed, and a server that keeps restarting would fill the disk.
            if copy:
                copy.unlink()
            raise


def upgrade() -> Path | None:
    """All of the migrations or none. Returns the copy of what was there before, if it made one."""
    with schema_lock():
        schema.latest_applied()
        if not schema.is_behind():
            return None
        servers.refuse_if_serving("upgrade the database")
        write: Callable[[Path], object]
        if connection.vendor == "sqlite":
            name, write = "before-upgrade-{}.sqlite3", _copy_sqlite
        else:
            name, write = "before-upgrade-{}.backup", backups.write
        try:
            with replacing(name, write) as copy:
                schema.migrate()
        except (DatabaseError, OSError) as fault:
            raise CommandError(
                f"The upgrade failed, and the database is as it was: {explain(fault)}"
            ) from fault
        return copy


def explain(fault: BaseException) -> str:
    """The first fault of the chain. A transaction that has failed raises others as it unwinds."""
    first, earlier = fault, fault.__context__
    while earlier:
        if isinstance(earlier, DatabaseError | OSError):
            first = earlier
        earlier = earlier.__context__
    # SQLite says no more than "disk I/O error" of a quota, or of a limit on a file's size.
    if getattr(first.__cause__, "sqlite_errorname", "") in WRITE_FAULTS:
        return f"{first}. There may be no room for it, on the disk or under a quota."
    return str(first)


def _copy_sqlite(path: Path) -> None:
    with whole_file(path) as draft, connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(draft)])
