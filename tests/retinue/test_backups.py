import gzip
import os
import re
import resource
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError

from retinue import backups
from retinue.secret_key import stored_secret_key
from tests import released
from tests.server import EVERYTHING, Session, on_sqlite

pytestmark = pytest.mark.processes

ASK_FOR_A_RULING = """
from campaigns.acts import acting
from retainers.actions.answers import ask_for_ruling
player = Membership.objects.filter(role="player").first()
with acting(player.campaign_id, player.user) as act:
    ask_for_ruling(act, Employer.of(act.campaign).party(), "may be cursed. Is it so?")
"""


def lines_of(file):
    return gzip.decompress(file.read_bytes()).splitlines(keepends=True)


def packed(file, lines):
    file.write_bytes(gzip.compress(b"".join(lines), compresslevel=1))
    return file


def with_room_for(size):
    """No file can grow past this, as on a disk that is full."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_laptops_backup_restores_whole_and_play_goes_on(instance, tmp_path):
    laptop, file = on_sqlite(tmp_path / "laptop"), tmp_path / "game.backup"
    demo, _ = laptop.demo(), laptop.demo("--system", "blitz")
    asked = laptop.run("shell", "-c", ASK_FOR_A_RULING)
    assert asked.returncode == 0, asked.stderr
    assert "4 accounts and 2 campaigns, from" in laptop.run("backup", file).stdout
    assert "exists already" in laptop.run("backup", file).stderr
    assert instance.run("restore", file).stdout == "Restored 4 accounts and 2 campaigns.\n"
    assert instance.ask(EVERYTHING) == laptop.ask(EVERYTHING)
    tokens = "[member.live_token for member in Membership.objects.all()]"
    assert len({*instance.ask(tokens), *laptop.ask(tokens)}) == 8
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
        gzip.compress(gzip.decompress(file.read_bytes()).replace(b'"000', b'"099', 1))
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


@pytest.mark.parametrize("made_by", ["this version", "release 0.1"])
def test_a_backup_cut_at_a_lines_end_is_refused(ose, tmp_path, made_by):
    file = released.BACKUP
    if made_by == "this version":
        ose.retainer("Wenna", ose.employer(), wage="1 gp")
        ose.advance(9)
        backups.write(file := tmp_path / "whole.backup")
    assert backups.check(file)
    lines = lines_of(file)
    tables = [n for n, line in enumerate(lines) if line.startswith(b"{")]
    for end in {*tables, *(n + 1 for n in tables), len(lines) - 1} - {len(lines)}:
        with pytest.raises(CommandError, match="not a whole Retinue backup"):
            backups.check(packed(tmp_path / "cut.backup", lines[:end]))


def test_a_backup_that_lacks_one_row_says_which_table(ose, tmp_path):
    ose.player()
    backups.write(file := tmp_path / "whole.backup")
    lines = [line for line in lines_of(file) if ose.user.username.encode() not in line]
    with pytest.raises(CommandError, match="User has 1 of its 2 rows"):
        backups.check(packed(file, lines))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([b"[]"], "doesn’t begin as one does"),
        ([b'{"format": "retinue-campaign", "version": 1}'], "doesn’t begin as one does"),
        ([b'{"format": "retinue-backup", "version": 3, "migrations": []}'], "newer Retinue"),
        ([b'{"format": "retinue-backup", "version": 2, "migrations": []}'], "not a whole"),
        (None, "Can’t read .* No such file"),
    ],
)
def test_what_is_no_backup_is_refused_by_name(tmp_path, lines, message):
    file = tmp_path / "odd.backup"
    with pytest.raises(CommandError, match=message):
        backups.check(packed(file, lines) if lines else file)


def test_a_restore_that_fails_part_way_or_at_the_audit_changes_nothing(instance, tmp_path):
    header, *lines = lines_of(released.BACKUP)
    twice = packed(tmp_path / "twice.backup", [header, *lines, lines[-1]])
    payment = next(line for line in lines if b', "payment", ' in line)
    short = packed(tmp_path / "short.backup", [header, *(x for x in lines if x != payment)])

    assert instance.run("restore", twice).returncode == 1
    assert "no accounts or campaigns" in instance.run("audit").stderr
    instance.demo("--retainers", "1")
    before = instance.ask(EVERYTHING)
    for file, message in ((twice, "is as it was"), (short, "books have 3 faults")):
        done = instance.run("restore", file, "--replace")
        assert (done.returncode, "Nothing was restored" in done.stderr) == (1, True), done.stderr
        assert message in done.stderr
    assert "but the ledger gives" in done.stdout
    assert instance.ask(EVERYTHING) == before
    assert not list((tmp_path / "data").glob("before-*"))

    done = instance.run("restore", short, "--replace", "--despite-faults")
    assert "Restored 5 accounts and 6 campaigns." in done.stdout
    (kept,) = (tmp_path / "data").glob("before-restore-*")
    assert instance.run("restore", kept, "--replace").returncode == 0
    assert instance.ask(EVERYTHING) == before


def test_a_full_disk_loses_nothing_and_leaves_no_half_file(tmp_path):
    laptop = on_sqlite(tmp_path / "laptop")
    laptop.demo("--retainers", "1")
    before = laptop.ask(EVERYTHING)
    # There is room for the copy of what is here, and then for some of the new tables.
    for room in (40_000, 300_000, 600_000, 1_024_000):
        done = laptop.run("restore", released.BACKUP, "--replace", **with_room_for(room))
        assert (done.returncode, "Nothing was restored" in done.stderr) == (1, True), done.stderr
        assert re.search("no room|too large|disk is full", done.stderr), done.stderr
    assert laptop.ask(EVERYTHING) == before

    assert laptop.run("restore", released.BACKUP, "--replace").returncode == 0
    done = laptop.run("backup", tmp_path / "full.backup", **with_room_for(40_000))
    assert (done.returncode, "Can’t write" in done.stderr) == (1, True), done.stderr
    assert not [*tmp_path.glob("full.backup*"), *tmp_path.rglob("*.part")]


def test_a_backup_and_the_key_are_synced_with_their_folder(ose, tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda handle: synced.append(os.fstat(handle)))
    backups.write(tmp_path / "club.backup")
    stored_secret_key(tmp_path)
    backup, key, folder = ((tmp_path / name).stat() for name in ("club.backup", "secret-key", "."))
    assert [each.st_ino for each in synced] == [x.st_ino for x in (backup, folder, key, folder)]
    assert [each.st_size for each in synced[::2]] == [backup.st_size, key.st_size]
    assert {stat.S_IMODE(each.st_mode) for each in (backup, key)} == {0o600}


def test_an_emptied_key_is_named_and_not_replaced(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="secret-key is empty"):
        stored_secret_key(tmp_path)
