"""Big acts and sign-ins keep no other group waiting."""

from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

PASSWORD = "a long enough password"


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
