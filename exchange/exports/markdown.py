"""Recaps and the journal as Markdown for a chat or a wiki, from what the players can read."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.journal.entries import dated
from campaigns.models import Act, Campaign
from campaigns.progress import Progress
from exchange.exports.entry_markdown import safe_lines
from expeditions.recap import RecapRow, recap
from retainers.models import WrittenEntry
from retainers.models.written_entries import WrittenEntryQuerySet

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
    published = Q(id__in=_public_entries(campaign).values("act"))
    told = in_effect.filter(Q(public=True) | published).order_by("day", "number")
    return told.values_list("id", "day", "actor", "public_story", named=True)


def _public_entries(campaign: Campaign) -> WrittenEntryQuerySet:
    return WrittenEntry.of(campaign).kept().filter(public=True)


def _written(entry: Any, author: str, with_links: bool = True) -> Iterator[str]:
    title = f"**{escape_markdown(entry.title)}**, by" if entry.title else "By"
    yield f"{title} {escape_markdown(author)}"
    yield from safe_lines(entry.text, escape_markdown, with_links)


def entry_for_a_chat(campaign: Campaign, act_id: UUID) -> list[str]:
    """What an act wrote, as it reads now. Nothing, unless it is public."""
    found = _public_entries(campaign).filter(act=act_id)
    entry = found.values_list("title", "text", "act__actor", named=True).first()
    return list(_written(entry, entry.act__actor, with_links=False)) if entry else []


def journal(campaign: Campaign, since: int, until: int, progress: Progress) -> Iterator[str]:
    acts, day = public_acts(campaign, since, until), None
    progress.begin("Writing", acts.count())
    in_range = _public_entries(campaign).filter(act__day__range=(since, until))
    written = {each.act_id: each for each in in_range.public()}
    for act in acts.iterator(ACTS_IN_A_BATCH):
        if act.day != day:
            day = act.day
            yield f"\n### {escape_markdown(dated(campaign, day))}"
        if act.id in written:
            title, *rest = _written(written[act.id], act.actor)
            yield f"- {title}"
            yield from (f"  {line}" for line in rest)
        else:
            title, *rest = map(escape_markdown, act.public_story)
            yield f"- **{title}**"
            yield from (f"  - {line}" for line in rest)
        progress.advance()


def expedition(campaign: Campaign, found: Any, with_links: bool = True) -> Iterator[str]:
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
    reports = _public_entries(campaign).filter(expedition=found.id)
    for report in reports.values_list("title", "text", "act__actor", named=True):
        yield ""
        yield from _written(report, report.act__actor, with_links)


def _person(line: RecapRow) -> str:
    had = {"{}": line.note, "{} in treasure": line.treasure, "{} in wages": line.wages}
    had |= {"a bonus of {}": line.bonus, "{} XP": line.xp, "now {}": line.level}
    said = ", ".join(words.format(value) for words, value in had.items() if value)
    return f"- **{escape_markdown(line.name)}**" + (f": {escape_markdown(said)}" if said else "")
