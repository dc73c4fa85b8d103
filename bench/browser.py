"""What a GM waits for: from a click until the browser has drawn its result."""

import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from bench import servers, stock

SIZES = (12, 50, 500)
TIMES = 11
BUTTONS = {"A check": "tr[id] [name=check]", "A day passes": ".top [name=days]"}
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


def report() -> None:
    gm, player = stock.accounts()
    cookie, session = stock.cookie(gm).split("=")
    rosters = [stock.campaign(gm, player, "ose", size).get_absolute_url() for size in SIZES]
    figures: dict[str, list[float]] = {name: [] for name in ("Opening the roster", *BUTTONS)}
    with servers.retinue("") as (client, _), sync_playwright() as playwright:
        site = f"http://127.0.0.1:{client.port}"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.context.add_cookies([{"name": cookie, "value": session, "url": site}])
        for path in rosters:
            times: dict[str, list[float]] = {name: [] for name in figures}
            for _ in range(TIMES):
                page.goto(site + path)
                times["Opening the roster"].append(page.evaluate(LOAD))
                for name, selector in BUTTONS.items():
                    page.wait_for_timeout(300)
                    times[name].append(page.locator(selector).first.evaluate(CLICK))
            for name, taken in times.items():
                figures[name].append(median(taken))
    print(f"\n| In Chromium, ms | {' | '.join(map(str, SIZES))} |\n|---|--:|--:|--:|")
    for name, row in figures.items():
        print(f"| {name} | {' | '.join(f'{ms:.0f}' for ms in row)} |")
