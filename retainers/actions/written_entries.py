"""Writing in the journal, and reporting on an expedition."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver

from campaigns.acts import Draft, action
from campaigns.acts.private import refresh_pages_of
from campaigns.acts.signals import finishing
from campaigns.models import Act
from retainers.models import Expedition, WrittenEntry
from rules import limits
from rules.refusal import Refusal


@action(Act.Kind.STORY)
def write(
    act: Draft,
    expedition: Expedition | None,
    text: str,
    title: str = "",
    about: Collection[str] = (),
    secret: bool = False,
) -> WrittenEntry:
    """`about` has people's ids, in hex."""
    _check_limit(act)
    entry = WrittenEntry(
        act_id=act.record.id,
        expedition=expedition,
        by_player=not act.member.is_gm,
        **_columns(text, title, about, secret),
    )
    act.tell(f"{_called(entry)} was written")
    return act.add(entry)


@action(Act.Kind.STORY)
def edit(
    act: Draft, entry: WrittenEntry, text: str, title: str, about: Collection[str], secret: bool
) -> None:
    if secret and entry.public:
        act.tell(f"{_called(entry)} was made secret", to_players=f"{_called(entry)} was removed")
    else:
        act.tell(f"{_called(entry)} was {'edited' if secret or entry.public else 'made public'}")
    columns = _columns(text, title, about, secret)
    # Undoing an earlier edit by itself could show the players words that were only ever secret.
    for name in columns:
        act.rely_on(entry, name)
    act.change(entry, **columns)


@action(Act.Kind.STORY)
def remove(act: Draft, entry: WrittenEntry) -> None:
    act.change(entry, removed=True)
    act.tell(f"{_called(entry)} was removed")


def _called(entry: WrittenEntry) -> str:
    return f"A report of {entry.expedition}" if entry.expedition else "An entry in the journal"


def _columns(text: str, title: str, about: Collection[str], secret: bool) -> dict[str, Any]:
    if len(about) > limits.ENTRY_PEOPLE:
        raise Refusal(f"An entry can be about at most {limits.ENTRY_PEOPLE} people.", "about")
    words = WrittenEntry.words_of(title, text)
    return {"title": title, "text": text, "words": words, "about": [*about], "public": not secret}


def _check_limit(act: Draft) -> None:
    """Each player has a limit of their own, so reaching it tells them nothing of anyone else."""
    kept = WrittenEntry.of(act.campaign).kept()
    if act.member.is_gm:
        whose, most, theirs = "The GMs", limits.ENTRIES, kept.filter(by_player=False)
    else:
        whose, most = "A player", limits.ENTRIES_OF_A_PLAYER
        theirs = kept.filter(by_player=True, act__member=act.member)
    if theirs.count() >= most:
        raise Refusal(f"{whose} can keep at most {most:,} entries. Remove one first.")


@receiver(finishing)
def refresh_authors_pages(act: Draft, **signal: Any) -> None:
    changed = act.changed(WrittenEntry, *WrittenEntry.columns())
    authors = {each.act.member_id for each in changed if each.by_player}
    authors |= {act.member.id for each in act.added(WrittenEntry) if each.by_player}
    refresh_pages_of(act, authors)
