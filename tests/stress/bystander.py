"""A group that plays on while something strains the server, and notes its longest wait."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from time import monotonic
from urllib.request import urlopen

from tests.server import Session

LONGEST_WAIT = 1.0
PAUSE = 0.05


class Bystander:
    """Has a campaign of its own, on an instance that is serving."""

    def __init__(self, instance, demo):
        self.instance, self.roster, self.gm = instance, demo["roster"], Session(demo["gm"])
        for request in self.requests:
            request()  # The first of each compiles its templates.

    @property
    def requests(self):
        return self.read, self.write, self.healthz

    def read(self):
        assert "</html>" in self.gm.get(self.roster)

    def write(self):
        assert self.gm.post(self.roster + "advance/", follow=False, days=1, paying="all") == 303

    def healthz(self):
        with urlopen(f"{self.instance.url}/healthz") as reply:
            assert reply.status == 200

    @contextmanager
    def during(self, strain):
        """Keeps making each request until the block ends. Fails if any waited too long."""
        ended, started = Event(), monotonic()
        with ThreadPoolExecutor(len(self.requests)) as pool:
            waits = {each.__name__: pool.submit(_longest, each, ended) for each in self.requests}
            try:
                yield
            finally:
                ended.set()
        longest = {name: wait.result() for name, wait in waits.items()}
        database = "PostgreSQL" if self.instance.postgresql else "SQLite"
        figures = ", ".join(f"{name} {seconds:.2f} s" for name, seconds in longest.items())
        row = f"{strain} ({database}, {monotonic() - started:.1f} s): {figures}"
        print(f"\n{row}")
        assert max(longest.values()) <= LONGEST_WAIT, row


def _longest(request, ended):
    longest = 0
    while True:
        started = monotonic()
        request()
        longest = max(longest, monotonic() - started)
        if ended.wait(PAUSE):
            return longest
