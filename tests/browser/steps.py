from playwright.sync_api import expect


def press(scope, label):
    """Click the first button or link with this label."""
    named = {"name": label, "exact": isinstance(label, str) or None}
    control = scope.get_by_role("button", **named).or_(scope.get_by_role("link", **named)).first
    control.wait_for()
    control.page.wait_for_load_state()  # Until its scripts have run, a link loads a whole page.
    control.click()


def fill(scope, **fields):
    for name, value in fields.items():
        control = scope.locator(f"[name={name}]:not(button)")
        if value is True:
            control.check()
        elif control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def dialog(page, opener, verb, within=None, **fields):
    """Open a form, fill it in and send it."""
    press(within or page, opener)
    form = page.locator("dialog #dialog form")
    expect(form.get_by_role("button", name=verb, exact=True)).to_be_visible()
    fill(form, **fields)
    press(form, verb)
    expect(page.locator("dialog")).to_be_hidden()


def come_home(gm):
    """Settle the sample's expedition, with no checks and no more days."""
    press(gm, "End expedition")
    gm.locator(".settling").wait_for()
    for box in gm.locator("main [type=checkbox][name=checks]").all():  # Not every game has them.
        box.uncheck()
    expect(gm.locator(".preview")).not_to_contain_text("Passes")
    expect(gm.locator(".preview")).to_contain_text("It will be")
    press(gm.locator("main"), "Settle")
    expect(gm.get_by_role("link", name="Amend")).to_be_visible()


def row(page, name):
    return page.locator(f'tr:has(th:has-text("{name}"))').first


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
