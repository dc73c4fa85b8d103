"""How a change of rules would affect existing employers and retainers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from campaigns.models import Campaign
from house_rules.score_changes import ScoreChanges
from retainers.actions import check_setup, rulings
from retainers.models import Employer, Engagement, Entry, Retainer
from rules.field_specs import FieldSpec, Sheet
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


def with_valid_choices(sheet: Sheet, field_specs: Iterable[FieldSpec]) -> Sheet:
    """The sheet, with the default in place of any choice that is no longer offered."""
    return sheet | {b.key: b.default for b in field_specs if b.choices and b.fault(sheet[b.key])}


def affects_sheets(old: System, new: System) -> bool:
    """Whether what a sheet may hold has changed."""
    parts = attrgetter("sheets.employer_fields", "sheets.retainer_fields")
    return bool(parts(old) != parts(new))


def consequences_of(
    campaign: Campaign, old: System, new: System, stretch: bool
) -> list[Consequence]:
    found: dict[str, list[str]] = {}
    serving = Engagement.of(campaign).running().with_people()
    scores = ScoreChanges(campaign, old, new, stretch)
    for what, who in (
        *(_people(campaign, old, new) if affects_sheets(old, new) else ()),
        *scores.notes(),
        *_chances(campaign, serving, old, new, scores),
        *_slots(serving, old, new),
        *_sums(campaign, old.coinage, new.coinage),
    ):
        found.setdefault(what, []).append(who)
    return [Consequence(*each) for each in found.items()]


def _chances(
    campaign: Campaign, serving: list[Engagement], old: System, new: System, scores: ScoreChanges
) -> Notes:
    moods = check_setup.stored_moods(campaign)
    for each in serving:
        retainer, before = each.retainer, rulings.situation(each)
        after = replace(before, scores=scores.after(retainer))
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


def _slots(serving: list[Engagement], old: System, new: System) -> Notes:
    for leader, filled in Counter(e.leader for e in serving if e.retainer.fills_slot).items():
        was, now = old.leadership.capacity(leader.sheet), new.leadership.capacity(leader.sheet)
        if now is not None and now != was and filled > now and not leader.is_party:
            yield "More retainers than slots, though all stay", f"{leader} ({filled} of {now})"


def _people(campaign: Campaign, old: System, new: System) -> Notes:
    for name, sheet in Employer.of(campaign).characters().values_list("name", "sheet"):
        for what in _lost_choices(sheet, old.sheets.employer_fields, new.sheets.employer_fields):
            yield what, name
    # One who has stepped up was named above, as the character that they now are.
    retainers = Retainer.of(campaign).exclude(status=Retainer.Status.STEPPED_UP)
    for name, sheet in retainers.values_list("name", "sheet"):
        for what in _lost_choices(sheet, old.sheets.retainer_fields, new.sheets.retainer_fields):
            yield what, name


def _lost_choices(
    sheet: Sheet, old: Iterable[FieldSpec], new: Iterable[FieldSpec]
) -> Iterator[str]:
    for was, spec in zip(old, new, strict=True):
        if (value := with_valid_choices(sheet, [spec])[spec.key]) != sheet[spec.key]:
            lost = dict(was.choices).get(sheet[spec.key], sheet[spec.key])
            yield f"{lost} becomes {dict(spec.choices)[value]}"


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
