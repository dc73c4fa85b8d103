"""Large imports and exports, as jobs. Each is run here by hand, in place of its own process."""

import errno
import gzip
import os
from datetime import timedelta
from itertools import islice

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from campaign_setup.demo import story
from campaigns import purging
from campaigns.accounts.closing import delete_account
from campaigns.jobs import cleanup, files, running, supervisor
from campaigns.models import Campaign, Job, JobChunk, User
from campaigns.models.rows import Shown
from campaigns.progress import Progress
from retainers.models import Entry, Seat
from retinue import backups
from tests.game import Game, new_user
from tests.travel import stored
from tests.visitor import Page, Visitor

BROWSER = {"Accept": "text/html"}


class Killed(BaseException):
    """Stands for the end of a job's process, which nothing in the job can catch."""


class When(Progress):
    """Does something once, as soon as the job says these words."""

    def __init__(self, words, do):
        super().__init__()
        self.words, self.do = words, do

    def report(self):
        if self.do and self.words in str(self):
            do, self.do = self.do, None
            do()


def kill():
    raise Killed


@pytest.fixture
def game(ose):
    ose.retainer("Wenna", ose.employer(), wage="2")
    ose.advance(3)
    ose.file = ose.download("export_campaign")
    return ose


@pytest.fixture
def all_is_long(game, settings, monkeypatch):
    settings.REQUEST_CPU_SECONDS = 0
    monkeypatch.setattr("exchange.campaign_file.views.LARGEST_IN_A_REQUEST", 0)
    monkeypatch.setattr(supervisor, "submit", lambda job: None)


pytestmark = pytest.mark.usefixtures("all_is_long")


def look(visitor, url):
    return Page(visitor, visitor.client.get(url, headers=BROWSER))


def job_at(reply):
    assert reply.status_code == 303, reply.getvalue()
    return Job.objects.get(pk=reply.url.split("/")[2])


def upload(visitor, text, key="k"):
    sent = {"file": SimpleUploadedFile("mere.json", text.encode()), "key": key}
    return visitor.client.post("/import/", sent, headers=BROWSER)


def ask_for(visitor, route, **query):
    return job_at(visitor.client.get(visitor.url(route, **query), headers=BROWSER))


def run(job, progress=None):
    running.run(job.pk, progress or Progress())


def rows():
    models = (model for model in apps.get_models() if issubclass(model, Shown))
    return {model: model._base_manager.count() for model in models}


def age(minutes):
    Job.objects.update(updated=timezone.now() - timedelta(minutes=minutes))


def test_an_import_shows_its_progress_and_then_leads_to_the_campaign(game):
    job = job_at(upload(game, game.file))
    assert "Waiting for its turn" in look(game, job.get_absolute_url())
    job.note(state="running", percent=40, message="Storing")
    page = look(game, job.get_absolute_url())
    assert page.soup.progress["value"] == "40"
    assert page.soup.select_one("noscript meta[http-equiv=refresh]")
    assert "Importing mere.json Under way" in game.open("/")
    run(job)
    copy = Campaign.objects.exclude(pk=game.campaign.pk).get()
    assert look(game, job.get_absolute_url()).response.url == copy.get_absolute_url()
    assert stored(copy) == stored(game.campaign)


def test_a_double_tap_starts_one_job_and_keeps_one_upload(game):
    job = job_at(upload(game, game.file))
    kept = files.uploads().listdir("")
    assert job_at(upload(game, game.file)) == job
    assert files.uploads().listdir("") == kept
    run(job)
    assert job_at(upload(game, game.file)) == job
    assert ask_for(game, "ledger_csv") == ask_for(game, "ledger_csv")
    assert (Job.objects.count(), Campaign.objects.count()) == (2, 2)


def test_an_account_has_only_three_jobs_at_once(game):
    first, *_ = (job_at(upload(game, game.file, key)) for key in "abc")
    assert "3 long imports or exports under way" in Page(game, upload(game, game.file, "d"))
    assert look(game, game.url("ledger_csv")).status == 422
    run(first)
    assert job_at(upload(game, game.file, "d"))


def test_an_import_is_invisible_until_its_last_step(game, tmp_path, capsys):
    operator = Visitor(User.objects.create_user("operator", is_operator=True))

    def everything_that_is_seen():
        backups.write(tmp_path / "backup")
        call_command("audit")
        return (
            gzip.decompress((tmp_path / "backup").read_bytes()),
            capsys.readouterr().out,
            [each.text.count("Hallowmere") for each in (game.open("/"), operator.open("/site/"))],
            game.open(f"/c/{job.pk}/").status,
        )

    job, seen = job_at(upload(game, game.file)), []
    before = everything_that_is_seen()
    run(job, When("Auditing", lambda: seen.append(everything_that_is_seen())))
    assert seen == [before]
    assert (before[2:], everything_that_is_seen()[2:]) == (([1, 1], 404), ([2, 2], 200))


def test_a_killed_import_is_cleared_away_by_itself(game):
    before, job = rows(), job_at(upload(game, game.file))
    with pytest.raises(Killed):
        run(job, When("Auditing", kill))
    cleanup.clear_up()
    assert Job.objects.get().is_unfinished, "A job that may be alive is left alone."
    assert rows() != before
    age(minutes=1)
    os.utime(files.uploads().path(str(job.pk)), (0, 0))
    cleanup.clear_up()
    assert rows() == before
    assert not files.uploads().exists(str(job.pk))
    assert "It was interrupted" in look(game, job.get_absolute_url())
    assert job_at(upload(game, game.file)) != job


def test_what_a_killed_command_left_is_cleared_away_too(game, tmp_path, monkeypatch):
    before = rows()
    (file := tmp_path / "mere.json").write_text(game.file, encoding="utf-8")
    monkeypatch.setattr("retainers.audit.faults", lambda campaign: kill())
    with pytest.raises(Killed):
        call_command("import", file, owner=game.user.username)
    monkeypatch.undo()
    cleanup.clear_up()
    assert rows() != before
    an_hour_ago = timezone.now() - timedelta(hours=1)
    Campaign.with_incomplete.being_imported().update(incomplete=an_hour_ago)
    cleanup.clear_up()
    assert rows() == before


@pytest.mark.parametrize("is_cleared_meanwhile", [False, True])
def test_an_import_that_is_cancelled_keeps_nothing(game, is_cleared_meanwhile):
    before, job = rows(), job_at(upload(game, game.file))

    def cancel():
        assert look(game, job.get_absolute_url()).button("Cancel").post().status == 303
        if is_cleared_meanwhile:
            cleanup.clear_up()

    run(job, When("Storing:", cancel))
    assert list(Campaign.objects.all()) == [game.campaign]
    cleanup.clear_up()
    assert rows() == before
    assert "It was cancelled" in look(game, job.get_absolute_url())


def test_a_damaged_file_fails_with_its_reason(game):
    before, job = rows(), job_at(upload(game, game.file.replace('"owed":600', '"owed":5')))
    run(job)
    assert "stored as 5 cp, but the ledger" in look(game, job.get_absolute_url())
    assert game.open(job.result_url).status == 422
    cleanup.clear_up()
    assert rows() == before


@pytest.mark.parametrize("route", ["export_campaign", "roster_csv", "ledger_csv", "history_csv"])
def test_a_job_makes_the_same_file_as_a_request_would(game, settings, monkeypatch, route):
    monkeypatch.setattr(files, "CHUNK", 50)
    run(job := ask_for(game, route))
    settings.REQUEST_CPU_SECONDS = 60
    at_once, link = game.page(route), look(game, job.get_absolute_url()).soup.find(id="job-file")
    later = game.open(link["href"])
    assert later.html == at_once.html
    assert later.response["Content-Disposition"] == at_once.response["Content-Disposition"]
    packed = game.client.get(link["href"], headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.getvalue()).decode() == at_once.html


def test_a_long_stretch_of_the_journal_comes_as_a_file_with_no_secrets(game):
    game.candidate("Xyzzy")
    run(job := ask_for(game, "journal_markdown", since=0, until=3))
    text = game.open(job.result_url).html
    assert ("Wenna" in text, "Xyzzy" in text) == (True, False)


def test_an_export_is_made_again_once_the_campaign_has_changed(game):
    run(first := ask_for(game, "ledger_csv"))
    assert ask_for(game, "ledger_csv") == first
    game.advance(1)
    assert ask_for(game, "ledger_csv") != first


def test_nobody_else_finds_a_job(game):
    run(job := ask_for(game, "export_campaign"))
    for other in (game.player(), Visitor(User.objects.create_user("operator", is_operator=True))):
        assert look(other, job.get_absolute_url()).status == 404
        assert other.open(job.result_url).status == 404
        assert other.client.post(f"/jobs/{job.pk}/cancel/").status_code == 404
        assert "Exporting" not in other.open("/")


@pytest.mark.parametrize("change", ["seat", "membership", "campaign"])
def test_rights_are_checked_again_at_the_start_and_at_the_fetch(game, change):
    player = game.player(game.newest(Entry).employer)
    done, queued = ask_for(player, "ledger_csv"), ask_for(player, "roster_csv")
    run(done)
    assert "Wenna" in player.open(done.result_url).html
    if change == "seat":
        Seat.objects.all().delete()
    elif change == "membership":
        game.post("remove_member", player.user.memberships.get())
    else:
        Campaign.objects.update(deleted=timezone.now())
    assert player.open(done.result_url).status == 404
    run(queued)
    assert "has changed since you asked" in look(player, queued.get_absolute_url())


def test_a_gm_who_views_as_a_player_gets_the_players_file(game):
    stranger = game.employer("Brand")
    run(job := ask_for(game, "ledger_csv", **{"as": stranger.id}))
    assert "Wenna" not in game.open(job.result_url).html


def test_a_file_is_cleared_after_an_hour(game):
    run(job := ask_for(game, "ledger_csv"))
    age(minutes=59)
    cleanup.clear_up()
    assert game.open(job.result_url).status == 200
    age(minutes=61)
    assert game.open(job.result_url).status == 404
    cleanup.clear_up()
    assert (Job.objects.count(), JobChunk.objects.count()) == (0, 0)


def test_a_purge_that_is_killed_shows_nothing_and_is_finished_later(game, tmp_path, monkeypatch):
    before, leaving = rows(), Game(gm=new_user())
    leaving.retainer("Pell", employer := leaving.employer(), wage="2")
    leaving.advance(3)
    bot, _ = leaving.bot(), leaving.watcher(employer)
    delete_account(leaving.user)
    assert bot.call("get", "/campaign").status_code == 401
    whole = rows()
    with monkeypatch.context() as patch:
        patch.setattr(purging, "in_short_transactions", lambda steps: list(islice(steps, 9)))
        cleanup.clear_up()
    assert rows() not in (before, whole)
    backups.write(file := tmp_path / "backup")
    kept = gzip.decompress(file.read_bytes()).decode()
    assert [line for line in kept.splitlines() if f'"{leaving.campaign.pk}"' in line] == []
    cleanup.clear_up()
    assert rows() == before


def test_every_link_holds_after_each_step_of_an_import_and_a_purge(game, monkeypatch):
    def committing_each(steps):
        for _ in steps:
            connection.check_constraints()

    for module in ("campaigns.purging", "exchange.campaign_file.importing"):
        monkeypatch.setattr(f"{module}.in_short_transactions", committing_each)
    before, sample = rows(), Game(campaign=story.play(gm := new_user(), "ose"), gm=gm)
    run(export := ask_for(sample, "export_campaign"))
    run(job := job_at(upload(sample, sample.open(export.result_url).html)))
    assert stored(Campaign.objects.get(pk=job.pk)) == stored(sample.campaign)
    purging.discard(Campaign.objects.owned_by(gm))
    cleanup.clear_up()
    assert rows() == before


def test_only_a_discarded_campaign_can_be_purged(game):
    before = rows()
    Campaign.objects.update(deleted=timezone.now())
    purging.purge(game.campaign.pk)
    assert rows() == before


@pytest.mark.parametrize("since", ["the start", "the audit"])
def test_an_import_fails_if_its_account_has_had_no_room_since(game, settings, since):
    def fill():
        settings.MAX_CAMPAIGNS = 1

    job, before = job_at(upload(game, game.file)), rows()
    if since == "the start":
        fill()
    run(job, When("Storing", kill) if since == "the start" else When("Auditing", fill))
    cleanup.clear_up()
    assert "yours has no room for another" in look(game, job.get_absolute_url())
    assert rows() == before


def test_a_job_that_runs_out_of_disk_says_so(game):
    def fill_the_disk():
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    job = job_at(upload(game, game.file))
    run(job, When("Auditing", fill_the_disk))
    assert "The server’s disk is full" in look(game, job.get_absolute_url())
