"""The real `retinue` command, with a data folder and a database of its own."""

import atexit
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, sleep
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPRedirectHandler, build_opener, urlopen
from uuid import uuid4

import psycopg

ROOT = Path(__file__).parents[1]
EVERYTHING = """{
    model._meta.label: list(model._base_manager.order_by("pk").values_list(
        *(field.attname for field in model._meta.fields if field.name != "live_token")
    ))
    for app in ("campaigns", "retainers", "webhooks")
    for model in __import__("django").apps.apps.get_app_config(app).get_models()
    if model._meta.label not in ("campaigns.Chore", "campaigns.Job", "campaigns.JobChunk")
}"""
"""For `Instance.ask`: every row that a backup holds, less the tokens that a restore renews."""


class Instance:
    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), **environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder, self.command, self.url = folder, command, f"http://127.0.0.1:{self.port}"
        self.environment = (
            os.environ | {"RETINUE_SECRET_KEY": secrets.token_urlsafe(50)} | environment
        )
        self.environment |= {
            "RETINUE_DATA_DIR": str(folder / "data"),
            "RETINUE_PORT": str(self.port),
            "PYTHONWARNINGS": "error::DeprecationWarning,error::PendingDeprecationWarning",
        }
        if str(ROOT / "manage.py") in command:
            # The workers must run this checkout too, whichever one is installed.
            self.environment["PYTHONPATH"] = str(ROOT)
        self.postgresql = self.environment.get("DATABASE_URL", "")
        self.use_a_new_postgresql_database()

    def use_a_new_postgresql_database(self, template="template1"):
        if server := self.postgresql:
            name = f"retinue_{uuid4().hex}"
            with psycopg.connect(server, autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
            self.environment["DATABASE_URL"] = f"{server.rpartition('/')[0]}/{name}"

    def run(self, *arguments, **options):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
            **options,
        )

    def ask(self, expression):
        """The value of a Python expression, with the models in scope."""
        done = self.run(
            "shell", "-v0", "-c", f"import json; print(json.dumps({expression}, default=str))"
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def twin(self, folder):
        """Another machine's worth: it shares this one's database and key, and nothing else."""
        folder.mkdir()
        other = Instance(folder, DATABASE_URL="")
        database = (
            self.environment.get("DATABASE_URL") or f"sqlite:///{self.folder}/data/retinue.sqlite3"
        )
        other.environment |= {
            "DATABASE_URL": database,
            "RETINUE_SECRET_KEY": self.environment["RETINUE_SECRET_KEY"],
        }
        return other

    def start_with_tables(self):
        """A copy of a database that is migrated already, which spares a test some seconds."""
        model = _migrated(self.postgresql)
        (self.folder / "data").mkdir()
        if self.postgresql:
            self.use_a_new_postgresql_database(model.environment["DATABASE_URL"].rpartition("/")[2])
        else:
            shutil.copy(model.folder / "data" / "retinue.sqlite3", self.folder / "data")

    def demo(self, *arguments):
        if not (self.folder / "data").exists():
            self.start_with_tables()
        done = self.run("demo", "--json", *arguments)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @contextmanager
    def serving(self, *arguments):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            self._wait()
            yield self
        finally:
            self.kill()

    def stop(self, how=signal.SIGINT):
        """As Ctrl-C does, which reaches every process of the group."""
        os.killpg(self.process.pid, how)
        return self.process.wait(30)

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _wait(self):
        deadline = monotonic() + 90
        while self.process.poll() is None and monotonic() < deadline:
            try:
                urlopen(f"{self.url}/healthz", timeout=30).close()
                return
            except (URLError, ConnectionError):
                sleep(0.1)
        raise AssertionError(f"The server did not start:\n{self.log}")


@cache
def _migrated(postgresql):
    scratch = TemporaryDirectory(prefix="retinue-migrated-")
    atexit.register(scratch.cleanup)
    instance = Instance(Path(scratch.name), DATABASE_URL=postgresql)
    done = instance.run("migrate")
    assert done.returncode == 0, done.stderr
    return instance


def on_sqlite(folder):
    folder.mkdir()
    return Instance(folder, DATABASE_URL="")


class Session:
    """Someone signed in by a link, over real HTTP. A write that is carried out gives 200."""

    def __init__(self, link):
        self.cookies = CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.cookies))
        self.get(link)
        self.post(link)

    def get(self, url):
        return self.opener.open(url).read().decode()

    def post(self, url, follow=True, **values):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        sent = {"csrfmiddlewaretoken": token, "key": uuid4().hex} | values
        body = urlencode(sent, doseq=True).encode()
        opener = self.opener if follow else build_opener(HTTPCookieProcessor(self.cookies), _Stay)
        try:
            with opener.open(url, body) as reply:
                self.last = reply.read().decode()
                return reply.status
        except HTTPError as refusal:
            return refusal.code


class _Stay(HTTPRedirectHandler):
    def redirect_request(self, *request):
        return None
