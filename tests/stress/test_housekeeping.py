from time import monotonic, sleep

from retinue.housekeeping import LOOK_EVERY_SECONDS
from tests.stress.bystander import Bystander


def test_two_machines_make_one_daily_backup_that_restores_and_stalls_nobody(server, tmp_path):
    server.ask('__import__("importlib").import_module("tests.stress.crowd").crowd(4_000)')
    demo, other = server.demo(), server.twin(tmp_path / "other")

    def made():
        return list(tmp_path.rglob("daily-*.backup"))

    with server.serving(), other.serving("--workers", "2"):
        every_worker_has_looked = monotonic() + LOOK_EVERY_SECONDS + 5
        with Bystander(server, demo).during("The daily backup is made"):
            while not made() or monotonic() < every_worker_has_looked:
                assert monotonic() < every_worker_has_looked + 200, server.log + other.log
                sleep(1)
    (backup,) = made()
    restored = server.run("restore", backup, "--replace")
    assert "Restored 3 accounts and 2 campaigns" in restored.stdout, restored.stderr
