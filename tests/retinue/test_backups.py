import gzip
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.server import Instance, Session

EVERYTHING = """{
    model._meta.label: list(model._base_manager.order_by("pk").values_list())
    for app in ("campaigns", "retainers")
    for model in __import__("django").apps.apps.get_app_config(app).get_models()
}"""


def on_sqlite(folder):
    folder.mkdir()
    return Instance(folder, DATABASE_URL="")


def test_a_laptops_backup_restores_whole_and_play_goes_on(instance, tmp_path):
    laptop, file = on_sqlite(tmp_path / "laptop"), tmp_path / "game.backup"
    demo, _ = laptop.demo(), laptop.demo("--system", "blitz")
    assert laptop.run("backup", file).returncode == 0
    assert "exists already" in laptop.run("backup", file).stderr
    assert instance.run("restore", file).stdout == "Restored 4 accounts and 2 campaigns.\n"
    assert instance.ask(EVERYTHING) == laptop.ask(EVERYTHING)
    exported = laptop.run("export", demo["campaign"]).stdout
    assert "Aldric the Bold" in exported
    assert instance.run("export", demo["campaign"]).stdout == exported
    (copy := tmp_path / "campaign.json").write_text(exported)
    imported = instance.run("import", copy, "--owner", demo["gm_user"]).stdout.split()[-1]
    assert instance.run("export", imported).stdout == exported
    with instance.serving():
        gm = Session(instance.run("login-link", demo["gm_user"]).stdout.strip())
        assert gm.post(f"{instance.url}/c/{demo['campaign']}/advance/", days=1) == 200
    assert instance.run("audit").returncode == 0


def test_a_backup_taken_amid_writes_is_sound_and_replaces_only_when_told(instance, tmp_path):
    demo, file = instance.demo(), tmp_path / "busy.backup"
    with instance.serving(), ThreadPoolExecutor(1) as pool:
        gm, backup = Session(demo["gm"]), pool.submit(instance.run, "backup", file)
        while not backup.done():
            assert gm.post(demo["roster"] + "advance/", days=1, paying="all") == 200
        assert "Stop it first" in instance.run("restore", file, "--replace").stderr
    instance.demo()
    before, cut = instance.ask(EVERYTHING), tmp_path / "cut.backup"
    cut.write_bytes(file.read_bytes()[:-99])
    newer = tmp_path / "newer.backup"
    newer.write_bytes(
        gzip.compress(gzip.decompress(file.read_bytes()).replace(b"0002_", b"0999_", 1))
    )
    for arguments, message in (
        ((file,), "Add --replace"),
        ((cut, "--replace"), "not a whole Retinue backup"),
        ((newer, "--replace"), "newer Retinue"),
    ):
        assert message in instance.run("restore", *arguments).stderr
    assert instance.ask(EVERYTHING) == before
    assert "2 accounts and 1 campaign." in instance.run("restore", file, "--replace").stdout
    assert instance.run("audit").returncode == 0
    assert len(list((tmp_path / "data").glob("before-restore-*"))) == 1


def test_an_upgrade_on_sqlite_keeps_a_copy_first(tmp_path):
    laptop = on_sqlite(tmp_path / "laptop")
    assert laptop.run("migrate", "retainers", "0001").returncode == 0
    for _ in range(2):
        assert laptop.run("audit").returncode == 0
    (copy,) = (laptop.folder / "data").glob("before-upgrade-*")
    with closing(sqlite3.connect(copy)) as old:
        applied = old.execute(
            "SELECT name FROM django_migrations WHERE app = 'retainers'"
        ).fetchall()
    assert applied == [("0001_initial",)]
