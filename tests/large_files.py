"""Campaign files of any size, and a program that sends and fetches them over real HTTP."""

import json
from itertools import cycle
from urllib.request import Request
from uuid import uuid4

ENTRIES_IN_AN_ACT = 20


def padded(file, size):
    """The campaign with bonuses given and taken back, until its file is about `size` bytes."""
    campaign = json.loads(file)
    act = next(each for each in campaign["acts"] if not each["undone"])
    paid = [each for each in campaign["ledger"] if each["retainer"] and not each["payee"]]
    entries = cycle(paid)
    size -= len(file)
    while size > 0:
        new_act = act | {"id": f"acts/{len(campaign['acts']) + 1}"}
        bonuses = [
            entry | {"act": new_act["id"], "kind": kind, "engagement": None, "owed_after": None}
            for entry in (next(entries) for _ in range(ENTRIES_IN_AN_ACT // 2))
            for kind in ("bonus", "bonus_back")
        ]
        campaign["acts"].append(new_act)
        campaign["ledger"] += bonuses
        size -= len(_compact([new_act, *bonuses]))
    return _compact(campaign)


def _compact(value):
    return json.dumps(value, separators=(",", ":")).encode()


def send(session, site, file, **headers):
    """Post a campaign file as the form does. Returns the address at which that ends."""
    return upload(session, f"{site}/import/", "file", file, **headers)[0]


def upload(session, url, field, file, **headers):
    """Returns the address at which the request ends, and the page there."""
    token = next(cookie.value for cookie in session.cookies if cookie.name == "csrftoken")
    parts = [
        (b'name="csrfmiddlewaretoken"', token.encode()),
        (b'name="key"', uuid4().hex.encode()),
        (b'name="%s"; filename="large"' % field.encode(), file),
    ]
    # Joining these would copy the file, and hold up this process's other threads meanwhile.
    body = []
    for names, value in parts:
        body += b"--BOUNDARY\r\nContent-Disposition: form-data; %s\r\n\r\n" % names, value, b"\r\n"
    body.append(b"--BOUNDARY--\r\n")
    headers["Content-Type"] = "multipart/form-data; boundary=BOUNDARY"
    headers["Content-Length"] = str(sum(map(len, body)))
    with session.opener.open(Request(url, body, headers)) as reply:
        return reply.url, reply.read().decode()


def fetch(session, url, **headers):
    with session.opener.open(Request(url, headers=headers)) as reply:
        assert reply.status == 200
        return reply.read()
