import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import Instance

LAPTOP, PHONE = (1440, 900), (390, 800)
NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("The browser tests were skipped, because there is no Chromium on PATH.")
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    instance = Instance(tmp_path_factory.mktemp("site"))
    instance.start_with_tables()
    with instance.serving():
        yield instance
    assert "Traceback" not in instance.log


@pytest.fixture
def open_tab(chromium):
    """Opens a URL as a new visitor. Any script error or CSP violation fails the test."""
    contexts, errors = [], []

    def heard(message):
        if (
            message.type == "error"
            and "Failed to load" not in message.text
            and "htmx:" not in message.text
        ):
            errors.append(message.text)

    def open_(url, size=LAPTOP):
        contexts.append(chromium.new_context(viewport={"width": size[0], "height": size[1]}))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", heard)
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def sample(site, open_tab):
    """Opens the roster of a new sample campaign as its GM."""

    def open_(system="osreign", who="gm", size=LAPTOP, retainers=10):
        demo = site.demo("--system", system, "--retainers", str(retainers))
        page = open_tab(demo[who], size)
        page.get_by_role("button", name="Sign in").click()
        page.goto(demo["roster"])
        return page

    return open_
