"""Reading the address of a webhook, as Discord gives it to be copied."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from rules.refusal import Refusal

_ID = "[0-9]{1,20}"
_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks"
    rf"/(?P<id>{_ID})/(?P<token>[\w-]{{1,200}})/?(?:\?(?P<query>\S*))?",
    re.ASCII | re.IGNORECASE,
)
_STRAY = " \t\r\n<>\"'\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


@dataclass(frozen=True)
class Address:
    """It has no host, so that nothing a user pastes can choose where a request goes."""

    id: str
    token: str = field(repr=False)
    thread_id: str = ""


def read_address(pasted: str) -> Address:
    """A refusal never quotes what was pasted, which may hold a token."""
    if not (found := _ADDRESS.fullmatch(pasted.strip(_STRAY))):
        raise Refusal(
            "That is not a Discord webhook’s address. Use “Copy Webhook URL” in Discord, which "
            "gives one like https://discord.com/api/webhooks/ID/TOKEN.",
            "url",
        )
    threads = parse_qs(found["query"] or "", keep_blank_values=True).get("thread_id")
    if threads and not re.fullmatch(_ID, " ".join(threads)):
        raise Refusal("The thread_id must be one number: the thread’s id in Discord.", "url")
    return Address(found["id"], found["token"], threads[0] if threads else "")
