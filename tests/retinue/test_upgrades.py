"""Stopping, upgrading and going back lose nothing."""

import gzip
import json
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests import released
from tests.server import EVERYTHING, ROOT, Session, on_sqlite

pytestmark = pytest.mark.processes

NEXT_MIGRATIONS = {
    "9001_rename": """migrations.RunPython(
        lambda apps, _: apps.get_model("retainers", "Retainer")._base_manager.update(name="Bob")
    )""",
    "9002_widen": "migrations.AddField('retainer', 'motto', models.TextField(null=True))",
}
FAILING = {"9003_fail": "migrations.RunSQL('SELECT * FROM nowhere')"}


def next_version(instance, folder, operations):
    """The same instance, run by a Retinue that has these further migrations."""
    shutil.copytree(ROOT / "retainers" / "migrations", package := folder / "next_migrations")
    last = max(each.stem for each in package.glob("0*.py"))
    for name, operation in operations.items():
        (package / f"{name}.py").write_text(
            "from django.db import migrations, models\n"
            "class Migration(migrations.Migration):\n"
            f"    dependencies = [('retainers', '{last}')]\n"
            f"    operations = [{operation}]\n"
        )
        last = name
    (folder / "next_settings.py").write_text(
        "from retinue.settings import *\nMIGRATION_MODULES = {'retainers': 'next_migrations'}\n"
    )
    options = ("--pythonpath", folder, "--settings", "next_settings")
    return lambda *arguments: instance.run(*arguments, *options)


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return sorted(database.iterdump())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_server_leaves_every_act_in_the_one_file(tmp_path, how):
    laptop, other = on_sqlite(tmp_path / "laptop"), on_sqlite(tmp_path / "other")
    demo, data = laptop.demo("--retainers", "1"), laptop.folder / "data"
    today = laptop.ask("Campaign.objects.get().today")
    with laptop.serving("--workers", "2"):
        assert Session(demo["gm"]).post(demo["roster"] + "advance/", days=3) == 200
        assert laptop.stop(how) == 0, laptop.log
    assert [each.name for each in data.glob("retinue.sqlite3*")] == ["retinue.sqlite3"]
    (other.folder / "data").mkdir()
    shutil.copy(data / "retinue.sqlite3", other.folder / "data")
    assert other.ask("Campaign.objects.get().today") == today + 3


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_going_back_on_sqlite_gives_the_released_database_again(tmp_path, how):
    laptop = on_sqlite(tmp_path / "laptop")
    data, old = laptop.folder / "data", tmp_path / "old.sqlite3"
    released.put_database_in(laptop)
    old.write_bytes(released.unpacked("retinue.sqlite3"))
    assert (
        "What it held before is kept in"
        in next_version(laptop, tmp_path, {"9001_none": ""})("audit").stderr
    )
    (copy,) = data.glob("before-upgrade-*")
    assert dump(copy) == dump(old)

    def go_back():
        for file in data.glob("retinue.sqlite3*"):
            file.rename(tmp_path / file.name)
        shutil.copy(copy, data / "retinue.sqlite3")

    go_back()
    campaign = laptop.ask("Campaign.with_incomplete.values_list('pk').get(name='ose')")[0]
    with laptop.serving():
        gm = Session(laptop.run("login-link", "Gwen").stdout.strip())
        assert gm.post(f"{laptop.url}/c/{campaign}/advance/", days=3) == 200
        laptop.stop(how)
    assert (data / "retinue.sqlite3-wal").exists() == (how == signal.SIGKILL)
    go_back()
    assert dump(data / "retinue.sqlite3") == dump(old)


def test_an_upgrade_is_whole_or_not_at_all_and_can_be_gone_back_from(instance, tmp_path):
    instance.demo("--retainers", "1")
    before, data = instance.ask(EVERYTHING), tmp_path / "data"
    done = next_version(instance, tmp_path / "broken", NEXT_MIGRATIONS | FAILING)("audit")
    assert (done.returncode, "nowhere" in done.stderr) == (1, True), done.stderr
    assert "the database is as it was" in done.stderr
    assert (instance.ask(EVERYTHING), list(data.glob("before-*"))) == (before, [])

    newer = next_version(instance, tmp_path / "newer", NEXT_MIGRATIONS)
    assert newer("backup", tmp_path / "first.backup").returncode == 0
    assert instance.ask(EVERYTHING) == before
    assert [newer("audit").returncode for _ in range(2)] == [0, 0]
    for command in ("audit", "serve"):
        assert "A newer Retinue has upgraded this database" in instance.run(command).stderr

    (copy,) = data.glob("before-upgrade-*")
    if copy.suffix == ".sqlite3":
        shutil.copy(copy, data / "retinue.sqlite3")
    else:
        instance.use_a_new_postgresql_database()
        assert instance.run("restore", copy).returncode == 0
    assert instance.ask(EVERYTHING) == before


def test_a_restore_runs_the_migrations_that_came_since(instance, tmp_path):
    done = next_version(instance, tmp_path, NEXT_MIGRATIONS)("restore", released.BACKUP)
    assert done.returncode == 0, done.stderr
    assert instance.ask("[*{each.name for each in Retainer.objects.all()}]") == ["Bob"]


def test_a_backup_of_the_released_tables_is_one_that_the_release_reads(tmp_path):
    laptop, file = on_sqlite(tmp_path / "laptop"), tmp_path / "old.backup"
    released.put_database_in(laptop)
    assert "5 accounts and 6 campaigns" in laptop.run("backup", file).stdout
    assert "holds 5 accounts and 6 campaigns" in laptop.run("restore", file).stderr

    def read(backup):
        header, *lines = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
        tables = {}
        for line in lines:
            if isinstance(line, dict):
                columns, rows = line["columns"], tables.setdefault(line["table"], [])
            else:
                rows.append(dict(zip(columns, line, strict=True)))
        return header["format"], header["version"], header["migrations"], tables

    assert read(file) == read(released.BACKUP)
