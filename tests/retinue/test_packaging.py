import gzip
import re
import shutil
import subprocess
import sys
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from tests.server import ROOT, Instance, Session

pytestmark = pytest.mark.processes

CREDITS = (
    *("Necrotic Gnome", "autarch.co", "Damien Fegan", "Chris Gonnerman", "Yochai Gal"),
    *("Isaac Williams", "Ben Milton", "“SRD 5.1”", "“SRD 5.2.1”", "Mythmere Games"),
)
SECTION_15 = (
    "Old-School Essentials System Reference Document © 2019",
    "Adventurer Conqueror King Copyright 2011",
    "OSRIC copyright 2006-08",
)


def run(*command, **options):
    subprocess.run(command, check=True, capture_output=True, **options)


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv*", ".*_cache"))
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(
            "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command, cwd=folder
        )
    return f"git+{folder.as_uri()}"


def imports_of(url):
    """The addresses that a style sheet or a module imports."""
    text = urlopen(url).read().decode(errors="ignore")
    return [urljoin(url, name) for name in re.findall(r'^@?import[^"\n]*"([^"]+)"', text, re.M)]


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_package_serves_its_templates_static_files_and_rules(tmp_path, source):
    target = tmp_path / "installed"
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--target", target)
    run(sys.executable, "-m", "pip", "install", *options, source(tmp_path / "source"))
    instance = Instance(tmp_path, [str(target / "bin" / "retinue")], PYTHONPATH=str(target))
    where = (
        "import retinue, retainers, campaigns, rules; print(rules, campaigns, retainers, retinue)"
    )
    assert instance.run("shell", "-v0", "-c", where).stdout.count(str(target)) == 4
    demo = instance.demo()
    with instance.serving():
        roster = Session(demo["gm"]).get(demo["roster"])
        assets = [instance.url + path for path in re.findall(r'"(/static/[^"]+)"', roster)]
        assert len(assets) == 6
        imported = [each for asset in assets for each in imports_of(asset)]
        assert len(imported) > 20
        assert all(re.search(r"\.[0-9a-f]{12}\.\w+$", url) for url in assets + imported)
        assert all(urlopen(url).read() for url in assets + imported)
        licences = urlopen(f"{instance.url}/licences/").read().decode()
        assert all(credit in licences for credit in CREDITS)
        notices = re.findall(r'"(/static/[^"]+\.txt)"', licences)
        assert len(notices) == 4
        open_game_license = urlopen(instance.url + notices[0]).read().decode()
        assert all(source in open_game_license for source in SECTION_15)
        assert list(target.glob("retinue-*.dist-info/licenses/LICENSE"))
        # Nothing waits for a third round of requests.
        assert {each for url in imported for each in imports_of(url)} <= set(imported)
        code = [url for url in assets + imported if url.endswith((".css", ".js"))]
        assert sum(len(gzip.compress(urlopen(url).read())) for url in code) < 60_000
