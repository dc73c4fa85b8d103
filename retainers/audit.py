"""Proving every stored balance and score against the history behind it."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Sum

from campaigns.models import Campaign
from campaigns.snapshot import snapshot
from retainers import sums
from retainers.actions import wages
from retainers.models import Employer, Engagement, Entry, Item, Retainer, ScoreEvent
from retainers.models.ledger import ENTRY_KINDS
from rules.wages import cost


def faults(campaign: Campaign) -> list[str]:
    """Every disagreement, and not only the first. It holds up no writer."""
    with snapshot():
        campaign = Campaign.with_incomplete.get(pk=campaign.pk)
        return [
            fault
            for faults_in in (_money_faults, _item_faults, _score_faults, _sum_faults)
            for fault in faults_in(campaign)
        ]


def _money_faults(campaign: Campaign) -> Iterator[str]:
    purses, owed, paid, accrued, all_earned = (Counter[object]() for _ in range(5))
    entries = Entry.of(campaign).not_undone()
    rows = entries.values_list("kind", "amount", "employer", "payee", "engagement")
    for kind, amount, employer, payee, engagement in rows.iterator():
        way = ENTRY_KINDS[kind]
        purses[employer] += way.purse * amount
        purses[payee] += amount
        owed[engagement] += way.debt * amount
        paid[engagement] -= way.purse * amount * abs(way.debt)
        all_earned[engagement] += way.earned * amount
        if kind in {"wage", "upkeep", "unearned"}:
            accrued[engagement] += way.debt * amount

    def compare(what: str, stored: int, source: str, proved: int) -> Iterator[str]:
        if stored != proved:
            show = campaign.system.coinage.show
            yield f"{what} is stored as {show(stored)}, but {source} gives {show(proved)}."

    for purse in Employer.of(campaign):
        yield from compare(f"{purse}’s purse", purse.purse, "the ledger", purses[purse.id])
    engagements = Engagement.of(campaign).select_related("retainer", "employer")
    for stray in owed.keys() - {None, *(each.id for each in engagements)}:
        yield f"The ledger has rows for engagement {stray}, which this campaign does not have."
    for each in engagements:
        whose = f"{each.retainer} in the service of {each.employer}"
        posted = each.wages_posted + each.upkeep_posted
        last = campaign.today if each.ended is None else each.ended
        earned = sum(cost(each.stretches, last))
        by_the_facts = sum(cost(wages.rates(each, each.employer.facts, campaign.calendar), last))
        yield from compare(f"What is owed to {whose}", each.owed, "the ledger", owed[each.id])
        yield from compare(f"What was paid to {whose}", each.paid, "the ledger", paid[each.id])
        yield from compare(
            f"What was earned by {whose}", each.earned, "the ledger", all_earned[each.id]
        )
        yield from compare(f"The pay by the day of {whose}", posted, "the ledger", accrued[each.id])
        yield from compare(f"The pay by the day of {whose}", posted, "the clock", earned)
        yield from compare(f"The pay by the day of {whose}", earned, "the sheet", by_the_facts)


def _item_faults(campaign: Campaign) -> Iterator[str]:
    totals = Item.of(campaign).aggregate(
        came=Sum("gained", default=0), held=Sum("count", default=0), went=Sum("spent", default=0)
    )
    if totals["came"] != totals["held"] + totals["went"]:
        yield "Of {came:,} items gained, {held:,} are held and {went:,} were spent.".format(
            **totals
        )


def _score_faults(campaign: Campaign) -> Iterator[str]:
    proved: dict[object, dict[str, int]] = {}
    events = ScoreEvent.of(campaign).not_undone().exclude(track=ScoreEvent.NO_SCORE)
    for pk, track, change in events.values_list("retainer", "track", "change").iterator():
        scores = proved.setdefault(pk, {})
        scores[track] = scores.get(track, 0) + change
    for retainer in Retainer.of(campaign):
        history = proved.get(retainer.id, {})
        for track in sorted(retainer.scores.keys() | history.keys()):
            stored, total = retainer.scores.get(track), history.get(track)
            # A score that the rules have dropped ends its history at 0.
            if stored != total and (stored, total) != (None, 0):
                yield f"{retainer}’s {track} is stored as {stored}, but its history gives {total}."


def _sum_faults(campaign: Campaign) -> Iterator[str]:
    if not campaign.system.scores.sums:
        return
    for each in sums.work_out(campaign.system, list(sums.stored_spells(campaign)), campaign.today):
        counted, total = sums.total(each.counted or {}), sums.total(each.lines)
        if counted != total:
            whose = f"{each.engagement.retainer}’s {each.key}"
            yield f"The factors of {whose} are stored as {counted}, but the facts give {total}."
