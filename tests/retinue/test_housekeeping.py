import shutil
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import links
from campaigns.models import Campaign, Chore, Receipt, SignInLink, User
from retinue import backups, housekeeping
from tests.game import Game
from tests.visitor import Visitor


class Site:
    """An instance with a clock that the test moves. Its backups are made within this process."""

    def __init__(self, folder):
        self.folder, self.now, self.fault = folder / "backups", datetime(2031, 3, 1, tzinfo=UTC), ""

    def write(self, path):
        if self.fault:
            raise CommandError(self.fault)
        call_command("backup", path, stdout=StringIO())

    def serve(self, **later):
        self.now += timedelta(**later)
        housekeeping.do_due_chores()

    @property
    def days(self):
        """Of March, one for each backup."""
        return sorted(int(path.name[12:14]) for path in self.folder.glob("daily-203103*.backup"))

    @property
    def page(self):
        operator, _ = User.objects.get_or_create(username="olga", is_operator=True)
        return Visitor(operator).open(reverse("operator"))


@pytest.fixture
def site(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.BACKUPS = tmp_path, 3
    site = Site(tmp_path)
    monkeypatch.setattr(timezone, "now", lambda: site.now)
    monkeypatch.setattr("retinue.daily_backups._write", site.write)
    User.objects.create_user("gwen")
    return site


def test_one_backup_is_made_each_day_and_the_newest_three_are_kept(site):
    assert "None yet" in site.page
    for _ in range(8):
        site.serve(hours=12)
    assert site.days == [2, 3, 4]
    for path in site.folder.iterdir():
        backups.check(path)
    assert "Last backed up on 4 March 2031, 12:00 UTC" in site.page
    assert "daily-20310304-120000.backup" in site.page


def test_a_laptop_that_is_served_once_a_week_keeps_three_weeks(site):
    for _ in range(4):
        site.serve(days=7)
    assert site.days == [15, 22, 29]


def test_rotation_clears_its_own_drafts_and_leaves_other_files(site):
    site.folder.mkdir()
    theirs = {"club.backup", "daily-mine.backup", "daily-20300101-000000.backup.gpg", "a.part"}
    for name in (*theirs, "daily-20300101-000000.backup.x1_y2.part"):
        (site.folder / name).touch()
    for _ in range(4):
        site.serve(days=1)
    assert {path.name for path in site.folder.iterdir() if "2031" not in path.name} == theirs


def test_a_failed_backup_deletes_nothing_is_shown_and_is_tried_again_in_an_hour(site, settings):
    settings.BACKUPS = 1
    site.serve()
    site.fault = "Can’t write it: Input/output error"
    site.serve(days=1)
    assert site.days == [1]
    assert "The latest backup failed" in site.page
    assert site.fault in site.page
    assert "Last backed up on 1 March" in site.page
    site.fault = ""
    site.serve(minutes=59)
    assert site.days == [1]
    site.serve(minutes=1)
    assert site.days == [2]
    assert "backup failed" not in site.page


def test_a_backup_does_not_take_the_last_of_the_disk(site, monkeypatch):
    usage = shutil.disk_usage(site.folder.parent)._replace(free=2 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    site.serve()
    assert site.days == []
    assert "The disk is too full" in site.page


def test_a_backup_that_was_cut_off_is_tried_again(site):
    Chore.objects.claim(Chore.Name.BACKUP)
    site.serve(minutes=5)
    assert "has not finished" in site.page
    site.serve(hours=1)
    assert site.days == [1]


def test_trying_one_restore_after_another_pushes_out_no_earlier_day(site):
    for _ in range(3):
        site.serve(days=1)
    for _ in range(3):
        Chore.objects.all().delete()  # No backup holds them.
        site.serve(minutes=5)
    assert site.days == [2, 3, 4, 4, 4, 4]


def test_a_clock_that_ran_ahead_does_not_stop_backups(site, settings):
    settings.BACKUPS = 1
    site.serve(days=20)
    site.serve(days=-15)
    assert site.days == [6]


def test_backups_dated_in_the_future_push_out_no_real_one(site, settings):
    settings.BACKUPS = 2
    for days in (20, -15, 1):
        site.serve(days=days)
    assert site.days == [6, 7]


def test_backups_can_be_switched_off_and_those_made_stay(site, settings):
    site.serve()
    settings.BACKUPS = 0
    site.serve(days=1)
    assert site.days == [1]
    assert "Daily backups are off" in site.page


def test_of_two_workers_that_find_a_chore_due_only_one_gets_it(site, monkeypatch):
    read_by_the_slower = Chore.objects.create(name=Chore.Name.BACKUP)
    assert Chore.objects.claim(Chore.Name.BACKUP)
    monkeypatch.setattr(
        type(Chore.objects.all()), "get_or_create", lambda *_, **__: (read_by_the_slower, False)
    )
    assert not Chore.objects.claim(Chore.Name.BACKUP)


def test_what_has_expired_is_cleared_and_the_rest_is_kept(site, settings):
    settings.BACKUPS = 0

    game = Game()
    game.post("delete_campaign")
    links.sign_in_path(game.user)
    Receipt.objects.update(created=site.now)

    def counts():
        kinds = (Session.objects, SignInLink.objects, Receipt.objects, Campaign.with_incomplete)
        return [each.count() for each in kinds]

    site.serve(minutes=1)
    assert counts() == [1, 1, 1, 1]
    site.serve(days=29)
    assert counts() == [1, 0, 0, 1]
    site.serve(days=1)
    assert counts() == [1, 0, 0, 0]
    site.serve(days=61)
    assert counts() == [0, 0, 0, 0]


def test_the_backups_own_process_makes_a_file_or_gives_its_reason(instance):
    instance.start_with_tables()
    made = instance.run(
        *("shell", "-v0", "-c"),
        "from retinue import daily_backups, housekeeping\n"
        "try: daily_backups.make()\n"
        "except Exception as fault: print(fault)\n"
        "User.objects.create_user('gwen')\n"
        "housekeeping.do_due_chores()\n"
        "print(Chore.objects.get(name='backup').result)",
    )
    refusal, result = made.stdout.splitlines()
    (file,) = (instance.folder / "data" / "backups").iterdir()
    assert refusal.startswith("There are no accounts or campaigns in")
    assert result.startswith(f"{file} on ")
    backups.check(file)
