"""Recaps and the journal as Markdown for a chat or a wiki, from what the players can read."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from campaigns.journal.entries import dated
from campaigns.models import Act, Campaign
from campaigns.progress import Progress
from expeditions.recap import RecapRow, recap

PIECE = 2_000
"""The longest message that Discord takes."""
ACTS_IN_A_BATCH = 50
_MARKUP = re.compile(r"[\\`*_~|\[\]<>&]|^[-+#]")
_LINK = re.compile(r":(?=//)|(?<=discord)\.|(?<=discordapp)\.", re.IGNORECASE)
"""What makes a chat take text for a link, or for an invitation."""
_UNIT = re.compile(r"\\.|.", re.DOTALL)


def escape_markdown(text: str) -> str:
    """Text that formats nothing, links nowhere and pings nobody."""
    quiet = " ".join(text.split()).replace("@", "@\N{ZERO WIDTH SPACE}")
    quiet = _LINK.sub("\\g<0>\N{ZERO WIDTH SPACE}", quiet)
    escaped = _MARKUP.sub(r"\\\g<0>", quiet.replace("<#", "<\N{ZERO WIDTH SPACE}#"))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


def split_into_messages(lines: Iterable[str]) -> list[str]:
    """Cut between lines where that is possible."""
    done: list[str] = []
    for line in chain.from_iterable(map(_cut, lines)):
        if done and _length(done[-1]) + 1 + _length(line) <= PIECE:
            done[-1] += f"\n{line}"
        else:
            done.append(line)
    return [piece.strip() for piece in done]


def _length(text: str) -> int:
    """As a chat counts it: an emoji may be two."""
    return len(text.encode("utf-16-le")) // 2


def _cut(line: str) -> Iterator[str]:
    while _length(line) > PIECE:
        head = "".join(_UNIT.findall(line)[: PIECE // 2 - 1])
        yield head
        line = line[len(head) :]
    yield line


def public_acts(campaign: Campaign, since: int, until: int) -> QuerySet[Act, Any]:
    in_effect = Act.of(campaign).in_effect().filter(day__range=(since, until))
    return in_effect.order_by("day", "number").public("day", "public_story")


def journal(campaign: Campaign, since: int, until: int, progress: Progress) -> Iterator[str]:
    acts, day = public_acts(campaign, since, until), None
    progress.begin("Writing", acts.count())
    for act in acts.iterator(ACTS_IN_A_BATCH):
        if act.day != day:
            day = act.day
            yield f"\n### {escape_markdown(dated(campaign, day))}"
        title, *rest = map(escape_markdown, act.public_story)
        yield f"- **{title}**"
        yield from (f"  - {line}" for line in rest)
        progress.advance()


def expedition(campaign: Campaign, found: Any) -> Iterator[str]:
    told = recap(campaign, found, for_gm=False)
    yield f"## {escape_markdown(found.name)}"
    yield escape_markdown(
        f"{told['began']} to {told['ended']}" if told["ended"] else f"Out since {told['began']}"
    )
    yield ""
    if told["ended"]:
        finds = [f"{told['coins']} in coin"] + [
            f"{name} ({worth}, {f'kept by {taker}' if taker else 'sold'})"
            for name, worth, taker in told["valuables"]
        ]
        for line in (f"Found: {'; '.join(finds)}.", *found.working):
            yield f"- {escape_markdown(line)}"
        yield f"- The party fund got {escape_markdown(told['fund'])}.\n"
    yield "### Who went"
    yield from map(_person, told["lines"])


def _person(line: RecapRow) -> str:
    had = {"{}": line.note, "{} in treasure": line.treasure, "{} in wages": line.wages}
    had |= {"a bonus of {}": line.bonus, "{} XP": line.xp, "now {}": line.level}
    said = ", ".join(words.format(value) for words, value in had.items() if value)
    return f"- **{escape_markdown(line.name)}**" + (f": {escape_markdown(said)}" if said else "")
