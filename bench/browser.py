"""What a GM waits for: from a click until the browser has drawn its result."""

import shutil
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from bench import servers, targets
from bench.options import Options
from tests.tour.stage import accounts, cookie, sample_campaign

SIZES = (50, 500)
TIMES = 11
OPENING = "Opening the roster"
BUTTONS = {"A check": "tr[id^=row-] [name=check]", "A day passes": ".top [name=days]"}
DRAWN = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
CLICK = f"""async (button) => {{
  const start = performance.now();
  await new Promise((done) => {{
    document.addEventListener("htmx:afterRequest", done, {{ once: true }});
    button.click();
  }});
  {DRAWN};
  return performance.now() - start;
}}"""
LOAD = f"async () => {{ {DRAWN}; return performance.now(); }}"
PRESS = "(button) => { const pressed = Date.now(); button.click(); return pressed; }"
AWAIT_REDRAW = f"""() => {{
  window.redrawn = new Promise((done) => {{
    const note = async () => {{ {DRAWN}; done(Date.now()); }};
    document.addEventListener("retinue:redrawn", note, {{ once: true }});
  }});
}}"""


def report(options: Options) -> None:
    gm, player = accounts()
    gm_cookie, player_cookie = cookie(gm), cookie(player)
    rosters = {size: sample_campaign(gm, player, "ose", size).get_absolute_url() for size in SIZES}
    print("\n| In Chromium, with `ose` | Retainers | ms | Target |\n|---|--:|--:|--:|")
    with servers.retinue() as (client, _), sync_playwright() as playwright:
        site = f"http://127.0.0.1:{client.port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = _device(browser, site, gm_cookie)
        for size, path in rosters.items():
            visits = [_visit(page, site + path) for _ in range(options.repeats(TIMES))]
            for work in (OPENING, *BUTTONS):
                ms = median(visit[work] for visit in visits)
                target = (targets.OPENING_MS if work == OPENING else targets.CLICK_MS).get(size)
                print(f"| {work} | {size} | {ms:.0f} | {targets.verdict(ms, target)} |", flush=True)
            for whose, signed_in in (("a player's", player_cookie), ("the GM's other", gm_cookie)):
                other = _device(browser, site, signed_in)
                other.goto(site + path)
                ms = median(_delay(page, other) for _ in range(options.repeats(TIMES)))
                other.close()
                verdict = targets.verdict(ms, targets.OTHER_DEVICE_MS)
                work = f"A day passes, until {whose} device shows it"
                print(f"| {work} | {size} | {ms:.0f} | {verdict} |", flush=True)


def _device(browser: Browser, site: str, signed_in: str) -> Page:
    name, session = signed_in.split("=")
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.context.add_cookies([{"name": name, "value": session, "url": site}])
    return page


def _delay(page: Page, other: Page) -> float:
    """The milliseconds from a click on one device until another has drawn its result."""
    page.wait_for_timeout(500)
    other.evaluate(AWAIT_REDRAW)
    pressed = page.locator(BUTTONS["A day passes"]).first.evaluate(PRESS)
    return other.evaluate("window.redrawn") - pressed


def _visit(page: Page, url: str) -> dict[str, float]:
    """The milliseconds that it takes to open a roster, and then to press each button."""
    page.goto(url)
    taken = {OPENING: page.evaluate(LOAD)}
    for work, selector in BUTTONS.items():
        page.wait_for_timeout(300)
        taken[work] = page.locator(selector).first.evaluate(CLICK)
    return taken
