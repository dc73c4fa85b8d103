"""What is wrong with a page for a screen reader or a thumb."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.conftest import PHONE
from tests.browser.steps import scrolls_sideways

# To preload a stylesheet's imports, axe would write inline styles, which the site's policy forbids.
RULES = {
    "resultTypes": ["violations"],
    "rules": {"target-size": {"enabled": True}},
    "preload": False,
}
SMALL_CONTROLS = """() => [...document.querySelectorAll("button, .button, select, .top nav a")]
    .filter((each) => each.checkVisibility() && each.offsetHeight < 40)
    .map((each) => each.textContent)"""


def faults_of(page):
    found = [
        (each["id"], each["nodes"][0]["html"][:150])
        for each in Axe().run(page, options=RULES).response["violations"]
    ]
    if page.viewport_size["width"] == PHONE[0]:
        if scrolls_sideways(page):
            found.append("scrolls sideways")
        found += [("too small", label) for label in page.evaluate(SMALL_CONTROLS)[:1]]
    return found
