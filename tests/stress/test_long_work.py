"""Large imports, exports and purges keep no other group waiting, and survive a kill.

STRESS_MB sets the size of the campaign file.
"""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from time import monotonic, sleep

import openpyxl
import pytest

from rules import limits
from tests.large_files import fetch, padded, send, upload
from tests.server import Session

MB = float(os.environ.get("STRESS_MB", "94"))
BROWSER = {"Accept": "text/html"}
COUNTS = "[Campaign.with_incomplete.count(), Retainer.with_voided.count()]"


@pytest.fixture
def group(server):
    """The GM of another campaign than the bystander's, and a large file."""
    demo = server.demo()
    exported = server.run("export", demo["roster"].split("/")[-2]).stdout
    return demo, padded(exported.encode(), MB * 10**6)


def wait_until(holds, seconds=300, pause=0.2):
    deadline = monotonic() + seconds
    while not holds():
        assert monotonic() < deadline
        sleep(pause)


def test_large_campaigns_come_in_go_out_and_are_purged(server, group, bystander):
    demo, file = group
    gm, ledger = Session(demo["gm"]), json.loads(file)["ledger"]
    rows = len(ledger)
    del ledger  # Collecting so much garbage would stall the bystander, which shares this process.
    with bystander.during(f"A {MB:g} MB campaign is imported"):
        first = send(gm, server.url, file)
    with bystander.during("Two are imported"), ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: send(gm, server.url, file), range(2)))

    def download(name):
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda roster: fetch(gm, f"{roster}export/{name}"), both))

    with bystander.during("Two such exports are downloaded"):
        exports = download("campaign.json")
    assert exports[0] == exports[1]
    assert json.loads(exports[0]) == json.loads(file)
    with bystander.during("Two such ledgers are downloaded as CSV"):
        ledgers = download("ledger.csv")
    assert [each.count(b"\r\n") for each in ledgers] == [rows + 1] * 2

    expired = f"Campaign.objects.filter(pk={first.split('/')[-2]!r})"
    assert server.ask(f"{expired}.update(deleted='2000-01-01 00:00Z')") == 1
    with bystander.during("A small campaign is deleted, and a large one is purged"):
        assert gm.post(demo["roster"] + "delete/") == 200
        assert server.ask("__import__('campaigns.archiving').archiving.purge_expired()") is None
    assert server.ask("Campaign.with_incomplete.count()") == 4
    assert "the books agree" in server.run("audit").stdout
    assert "Traceback" not in server.log


def test_an_export_amid_play_is_of_one_moment(server):
    demo = server.demo()
    with server.serving(), ThreadPoolExecutor() as pool:
        gm = Session(demo["gm"])
        small = fetch(gm, demo["roster"] + "export/campaign.json")
        roster = send(gm, server.url, padded(small, 5 * 10**6))
        exporting = pool.submit(fetch, gm, roster + "export/campaign.json")
        while not exporting.done():
            assert gm.post(roster + "advance/", follow=False, days=1, paying="all") == 303
        # An import audits the balances against the ledger, which is written after them.
        assert "/c/" in send(gm, server.url, exporting.result())


def test_the_largest_rosters_are_previewed(server, bystander):
    rows = [["Name", "Employer", "Class", "Level", "Wage", "Share", "Loyalty", "Notes"]] + [
        [f"Hireling {n}", f"Captain {n % 150}", "Fighter", 2, "3 gp/day", "1/2", 7, f"{n} " * 100]
        for n in range(limits.ROSTER_ROWS)
    ]
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(xlsx := BytesIO())
    files = [xlsx.getvalue(), "\n".join(",".join(map(str, row)) for row in rows).encode()]
    demos = [server.demo() for _ in files]
    gms, urls = [Session(d["gm"]) for d in demos], [d["roster"] + "import/file/" for d in demos]
    with bystander.during("Two rosters of 5,000 rows are previewed"), ThreadPoolExecutor() as pool:
        pages = list(
            pool.map(lambda gm, url, file: upload(gm, url, "files", file)[1], gms, urls, files)
        )
    assert all("5000 retainers" in page for page in pages)


def test_an_import_that_is_cancelled_or_killed_leaves_nothing(server, group, tmp_path):
    demo, file = group
    before, other = server.ask(COUNTS), server.twin(tmp_path / "other")

    def start_storing():
        job = send(gm, server.url, file, **BROWSER)
        wait_until(lambda: re.search(rb"Storing: \d+,", fetch(gm, job, **BROWSER)))
        return job.replace(server.url, other.url)

    with other.serving():
        with server.serving():
            gm = Session(demo["gm"])
            cancelled = start_storing()
            assert gm.post(cancelled + "cancel/", follow=False) == 303
            killed = start_storing()
        assert server.ask(COUNTS) != before
        assert "1 campaign checked" in server.run("audit").stdout
        wait_until(lambda: b"It was interrupted" in fetch(gm, killed, **BROWSER))
        assert b"It was cancelled" in fetch(gm, cancelled, **BROWSER)
        wait_until(lambda: server.ask(COUNTS) == before, pause=5)
