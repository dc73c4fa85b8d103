import gc
import sys
from random import Random

import pytest
from django.core.cache import caches
from hypothesis import HealthCheck, settings

from tests.server import Instance

pytest.register_assert_rewrite("tests.game", "tests.screen", "tests.travel", "tests.visitor")
pytest.register_assert_rewrite("tests.exchange.untidy")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"instance", "site"} & {*item.fixturenames}:
            item.add_marker(pytest.mark.processes)


def pytest_collection_finish():
    # At its defaults the collector takes a seventh of the suite's time.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """Runs the tests below one huge frame, whose block of memory has room for all of theirs.

    CPython keeps frames in blocks of 16 kB, and maps and unmaps one whenever a call crosses the
    edge. Under pytest and Django's middleware, that is many thousands of times a second.
    """
    this = sys.modules[__name__]
    run = session.config.pluginmanager.subset_hook_caller("pytest_runtestloop", [this])
    return run(session=session)


pytest_runtestloop.__code__ = pytest_runtestloop.__code__.replace(co_stacksize=2**17)


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr("campaigns.acts.lock.dice", Random(1))
    caches["pages"].clear()


@pytest.fixture
def play(db):
    """Starts a campaign in a given system. Its books must agree when the test ends."""
    from tests.game import Game

    games = []

    def start(system="ose", **options):
        games.append(Game(system, **options))
        return games[-1]

    yield start
    assert [fault for game in games for fault in game.faults] == []


@pytest.fixture
def committing(transactional_db):
    """The test runs in no transaction. It ends with a purge, since a ledger can't be flushed."""
    from campaigns import purging
    from campaigns.models import Campaign

    yield
    purging.discard(Campaign.with_incomplete.all())
    purging.purge_discarded()


@pytest.fixture
def ose(play):
    return play("ose")


@pytest.fixture
def osreign(play):
    return play("osreign")


@pytest.fixture
def ix(play):
    return play("ix")


@pytest.fixture
def blitz(play):
    return play("blitz")


@pytest.fixture
def discord(settings):
    """Turns sending on, to a mock."""
    from tests.webhooks.mock_discord import MockDiscord

    with MockDiscord() as mock:
        settings.DISCORD_API = mock.api
        yield mock


@pytest.fixture
def instance(tmp_path):
    return Instance(tmp_path)
