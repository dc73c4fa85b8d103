"""What a GM waits for: from a click until the browser has drawn its result."""

import shutil
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from bench import servers, taps, targets
from bench.options import Options
from tests.tour.stage import accounts, cookie, sample_campaign

SIZES = (50, 500)
TIMES = 11
OPENING = "Opening the roster"
BUTTONS = {"A check": "tr[id^=row-] [name=check]", "A day passes": ".top [name=days]"}
TAPS = {
    "Expedition: an attack": ".person button[formaction*='/attack/']",
    "Expedition: a turn": "#gauge-turn [name=turns]",
}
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
HIT = f"""async (button) => {{
  const start = performance.now();
  const next = (name) => new Promise((done) => addEventListener(name, done, {{ once: true }}));
  const sent = next("htmx:beforeRequest").then(() => performance.now());
  const answered = next("htmx:afterRequest");
  button.click();
  {DRAWN};
  const shown = performance.now() - start;
  await answered;
  {DRAWN};
  return [shown, performance.now() - (await sent)];
}}"""
"""A hit shows at once, and is sent after a pause in the tapping, which is not counted."""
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
    campaigns = {size: sample_campaign(gm, player, "ose", size) for size in SIZES}
    paths = {
        size: (each.get_absolute_url(), taps.page_of(each)) for size, each in campaigns.items()
    }
    print("\n| In Chromium, with `ose` | Retainers | ms | Target |\n|---|--:|--:|--:|")
    with servers.retinue() as (client, _), sync_playwright() as playwright:
        site = f"http://127.0.0.1:{client.port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = _device(browser, site, gm_cookie)
        for size, (path, expedition) in paths.items():
            _print(size, [_fight(page, site + expedition) for _ in range(options.repeats(TIMES))])
            _print(size, [_visit(page, site + path) for _ in range(options.repeats(TIMES))])
            for whose, signed_in in (("a player's", player_cookie), ("the GM's other", gm_cookie)):
                other = _device(browser, site, signed_in)
                other.goto(site + path)
                ms = median(_delay(page, other) for _ in range(options.repeats(TIMES)))
                other.close()
                verdict = targets.verdict(ms, targets.OTHER_DEVICE_MS)
                work = f"A day passes, until {whose} device shows it"
                print(f"| {work} | {size} | {ms:.0f} | {verdict} |", flush=True)


def _print(size: int, visits: list[dict[str, float]]) -> None:
    for work in visits[0]:
        ms = median(visit[work] for visit in visits)
        target = (targets.OPENING_MS if work == OPENING else targets.CLICK_MS).get(size)
        print(f"| {work} | {size} | {ms:.0f} | {targets.verdict(ms, target)} |", flush=True)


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
    return {OPENING: page.evaluate(LOAD)} | _press_each(page, BUTTONS)


def _fight(page: Page, url: str) -> dict[str, float]:
    """The milliseconds of each tap on an expedition. The hit is healed, so that nobody falls."""
    page.goto(url)
    taken = _press_each(page, TAPS)
    page.wait_for_timeout(300)
    shown, stored = page.locator(".person [data-step='-1']").first.evaluate(HIT)
    page.locator(".person [data-step='1']").first.evaluate(CLICK)
    return taken | {"Expedition: a hit": shown, "Expedition: a hit, from sent to redrawn": stored}


def _press_each(page: Page, buttons: dict[str, str]) -> dict[str, float]:
    taken = {}
    for work, selector in buttons.items():
        page.wait_for_timeout(300)
        taken[work] = page.locator(selector).first.evaluate(CLICK)
    return taken
