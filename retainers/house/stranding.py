"""What a change of rules would do to those who are already in play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from campaigns.models import Campaign
from retainers.models import Employer, Engagement, Entry, Retainer
from rules.blanks import Blank, Sheet
from rules.money import Coinage
from rules.systems.base import System
from rules.wording import listed

MOST_NAMED = 8


class Upset(NamedTuple):
    """Those whom a change affects in the same way."""

    what: str
    whom: list[str]

    def __str__(self) -> str:
        return f"{self.what}: {listed(self.whom, MOST_NAMED)}."


def refitted(sheet: Sheet, blanks: Iterable[Blank]) -> Sheet:
    """The sheet, with the default in place of any choice that is no longer offered."""
    return sheet | {b.key: b.default for b in blanks if b.choices and b.fault(sheet[b.key])}


def upsets(campaign: Campaign, old: System, new: System) -> list[Upset]:
    found: dict[str, list[str]] = {}
    for what, who in (*_people(campaign, old, new), *_sums(campaign, old.coinage, new.coinage)):
        found.setdefault(what, []).append(who)
    return [Upset(*each) for each in found.items()]


def _people(campaign: Campaign, old: System, new: System) -> Iterator[tuple[str, str]]:
    for name, sheet in Employer.of(campaign).filter(is_party=False).values_list("name", "sheet"):
        for what in _lost_choices(sheet, old.employer_blanks, new.employer_blanks):
            yield what, name
    for name, sheet, scores in Retainer.of(campaign).values_list("name", "sheet", "scores"):
        for what in _lost_choices(sheet, old.retainer_blanks, new.retainer_blanks):
            yield what, name
        for key, score in scores.items():
            track = new.tracks[key]
            if (inside := track.clamp(score)) != score:
                yield f"{track.label} becomes {track.show(inside)}", f"{name} (now {score})"


def _lost_choices(sheet: Sheet, old: Iterable[Blank], new: Iterable[Blank]) -> Iterator[str]:
    for was, blank in zip(old, new, strict=True):
        if (value := refitted(sheet, [blank])[blank.key]) != sheet[blank.key]:
            lost = dict(was.choices).get(sheet[blank.key], sheet[blank.key])
            yield f"{lost} becomes {dict(blank.choices)[value]}"


def _sums(campaign: Campaign, old: Coinage, new: Coinage) -> Iterator[tuple[str, str]]:
    """No stored sum changes, but each is a count of the smallest unit, and reads differently."""
    if old.coins == new.coins:
        return
    books = Engagement.of(campaign).select_related("retainer")
    latest = Entry.of(campaign).order_by("-id").values_list("amount", flat=True)[:100]
    sums = (
        *((f"{each.name}’s purse", each.purse) for each in Employer.of(campaign)),
        *((f"{each.retainer}’s wage", each.wage) for each in books if each.ended is None),
        *((f"what {each.retainer} is owed", each.owed) for each in books),
    )
    what = "These sums will read differently"
    for name, amount in sums:
        if amount and old.show(amount) != new.show(amount):
            yield what, f"{name} ({old.show(amount)} as {new.show(amount)})"
    if any(old.show(amount) != new.show(amount) for amount in latest):
        yield what, "past rows of the ledger"
