"""How a change of rules would affect existing employers and retainers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from campaigns.models import Campaign
from house_rules.score_changes import ScoreChanges
from house_rules.sheet_changes import SheetChanges
from retainers.actions import check_setup, rulings
from retainers.models import Employer, Engagement, Entry
from rules.money import Coinage
from rules.system import System
from rules.wording import join_names, percent

MOST_NAMED = 8
BIG_SWING = Fraction(1, 4)
Notes = Iterator[tuple[str, str]]
"""What would happen, and to whom."""


class Consequence(NamedTuple):
    """One consequence of a change, with the people whom it affects."""

    what: str
    whom: list[str]

    def __str__(self) -> str:
        return f"{self.what}: {join_names(self.whom, MOST_NAMED)}."


def consequences_of(
    campaign: Campaign, old: System, new: System, stretch: bool
) -> list[Consequence]:
    found: dict[str, list[str]] = {}
    serving = Engagement.of(campaign).running().with_people()
    sheets, scores = SheetChanges(campaign, old, new), ScoreChanges(campaign, old, new, stretch)
    for what, who in (
        *sheets.notes(),
        *scores.notes(),
        *_chances(serving, sheets, scores),
        *_slots(serving, sheets),
        *_sums(campaign, old.coinage, new.coinage),
    ):
        found.setdefault(what, []).append(who)
    return [Consequence(*each) for each in found.items()]


def _chances(serving: list[Engagement], sheets: SheetChanges, scores: ScoreChanges) -> Notes:
    campaign, old, new = sheets.campaign, sheets.old, sheets.new
    moods = check_setup.stored_moods(campaign)
    for each in serving:
        retainer, before = each.retainer, rulings.situation(each)
        after = replace(
            before,
            employer=sheets.after(each.leader),
            retainer=sheets.after(retainer),
            scores=scores.after(retainer),
        )
        today = check_setup.check_conditions(
            campaign.today, each.generous, retainer.fight, moods[retainer.id]
        )
        still_made = {check.key: check for check in new.scores.checks_for(retainer.kind)}
        for check in old.scores.checks_for(retainer.kind) if retainer.makes_checks else ():
            changed = still_made.get(check.key)
            if changed and check.one_click and changed.track == check.track:
                was = today.prepare(old, check, before).chance_of_passing
                now = today.prepare(new, changed, after).chance_of_passing
                if abs(now - was) >= BIG_SWING:
                    what = f"The chance to pass {changed.label} changes a lot"
                    yield what, f"{retainer} ({percent(was)} to {percent(now)})"


def _slots(serving: list[Engagement], sheets: SheetChanges) -> Notes:
    old, new = sheets.old.leadership, sheets.new.leadership
    for leader, filled in Counter(e.leader for e in serving if e.retainer.fills_slot).items():
        was, now = old.capacity(leader.sheet), new.capacity(sheets.after(leader))
        if now is not None and now != was and filled > now and not leader.is_party:
            yield "More retainers than slots, though all stay", f"{leader} ({filled} of {now})"


def _sums(campaign: Campaign, old: Coinage, new: Coinage) -> Notes:
    """No stored sum changes, but each is a count of the smallest unit, and reads differently."""
    if old.coins == new.coins:
        return
    books = Engagement.of(campaign).values_list("retainer__name", "wage", "owed", "ended")
    latest = Entry.of(campaign).values_list("amount", flat=True)[:100]
    sums = (
        *((f"{each.name}’s purse", each.purse) for each in Employer.of(campaign).party_last()),
        *((f"{name}’s wage", wage) for name, wage, _, ended in books if ended is None),
        *((f"what {name} is owed", owed) for name, _, owed, _ in books),
    )
    what = "These sums will read differently"
    for name, amount in sums:
        if amount and old.show(amount) != new.show(amount):
            yield what, f"{name} ({old.show(amount)} as {new.show(amount)})"
    if any(old.show(amount) != new.show(amount) for amount in set(latest)):
        yield what, "past rows of the ledger"
