"""Big acts and sign-ins keep no other group waiting."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.cookiejar import CookieJar
from operator import call
from time import sleep
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from tests.server import Session
from tests.visitor import Form, parse

PASSWORD = "a long enough password"


def settling(server, retainers):
    """The GM of that many, their roster's address, and a function that settles them all."""
    roster, link = server.ask(f'__import__("tests.stress.crowd").stress.crowd.crowd({retainers})')
    gm, url = Session(server.url + link), f"{server.url}{roster}expeditions/settle/"
    form = Form(None, parse(gm.get(url)).find(".//*[@id='page-form']"))
    form.fill(name="The long march", days=7, coins="900000")
    del form.values["csrfmiddlewaretoken"]
    assert len(form.values["went"]) > retainers
    assert gm.post(url, preview=1, **form.values) == 200
    form.values["seen"] = re.search(r'name="seen" value="([\w.]+)"', gm.last)[1]
    return gm, server.url + roster, partial(gm.post, url, follow=False, **form.values)


@pytest.mark.parametrize(("retainers", "writes"), [(4_000, 1), (5_000, 8)])
def test_thousands_are_settled_while_more_writes_wait(server, bystander, retainers, writes):
    gm, roster, settle = settling(server, retainers)

    def advance(number):
        sleep(1)
        key, status = f"waiting-{number}", 503
        while status == 503:
            status = gm.post(roster + "advance/", follow=False, key=key, days=1)
        return status

    strain = f"{retainers:,} retainers are settled, with {writes} more waiting to write"
    with bystander.during(strain), ThreadPoolExecutor(writes) as pool:
        waiting = pool.map(advance, range(writes))
        assert settle() == 303
        assert list(waiting) == [303] * writes
    assert server.ask('Act.objects.filter(key__startswith="waiting-").count()') == writes


def test_two_large_groups_each_read_and_write_at_once(server, bystander):
    work = []
    for retainers in (4_999, 5_000):
        gm, roster, settle = settling(server, retainers)
        work += [partial(settle, preview=1), partial(gm.get, roster + "expeditions/settle/")]
    strain = "Two groups of 5,000 each preview a settlement and open its form"
    with bystander.during(strain), ThreadPoolExecutor(len(work)) as pool:
        answers = list(pool.map(call, work))
    assert answers[::2] == [200, 200]
    assert all("</html>" in page for page in answers[1::2])


def test_a_large_demo_is_made(server, bystander):
    with bystander.during("A demo of 1,000 retainers is made"):
        server.demo("--retainers", "1000")


def test_ten_people_open_a_sample_at_once(server, bystander):
    links = server.ask('__import__("tests.stress.crowd").stress.crowd.newcomers(10)')
    people = [Session(server.url + link) for link in links]

    def open_a_sample(person):
        return person.post(f"{server.url}/sample/", follow=False, system_key="ose")

    with bystander.during("Ten people open a sample at once"), ThreadPoolExecutor(10) as pool:
        assert list(pool.map(open_a_sample, people)) == [302] * 10


def test_twenty_people_sign_in_at_once(server, bystander):
    names = [f"player-{number}" for number in range(20)]
    made = server.run(
        "shell",
        "-c",
        "from django.contrib.auth.hashers import make_password\n"
        f"hashed = make_password({PASSWORD!r})\n"
        f"for name in {names}: User.objects.create(username=name, password=hashed)",
    )
    assert made.returncode == 0, made.stderr

    def sign_in(name):
        cookies = CookieJar()
        browser = build_opener(HTTPCookieProcessor(cookies))
        form = browser.open(server.url).url
        (token,) = (cookie.value for cookie in cookies if cookie.name == "csrftoken")
        typed = {"csrfmiddlewaretoken": token, "login": name, "password": PASSWORD}
        return browser.open(form, urlencode(typed).encode()).url

    with bystander.during("Twenty people sign in at once"), ThreadPoolExecutor(20) as pool:
        assert list(pool.map(sign_in, names)) == [f"{server.url}/"] * 20
