import re
import shutil
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.server import ROOT, Instance, Session


def run(*command, **options):
    subprocess.run(command, check=True, capture_output=True, **options)


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache"))
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(
            "git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command, cwd=folder
        )
    return f"git+{folder.as_uri()}"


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
        assets = re.findall(r'"(/static/[^"]+)"', roster)
        assert len(assets) == 12
        assert all(urlopen(instance.url + asset).read() for asset in assets)
