"""What must be true of any campaign, after any act."""

from collections import Counter

from django.db import transaction

from campaigns.models import Act, Mark
from retainers.models import (
    Employer,
    Engagement,
    Entry,
    Expedition,
    Participant,
    Retainer,
    Ruling,
    ScoreEvent,
)
from retainers.models.ledger import ENTRY_KINDS
from tests.travel import imported

DAYS = {
    Engagement: ("began", "ended", "due_since"),
    Expedition: ("began", "ended"),
    Participant: ("died_on",),
    Employer: ("fate_day",),
    Ruling: ("day",),
    Mark: ("day",),
}


def the_audit_passes(game):
    assert game.faults == []


def money_is_conserved(game):
    """What the purses hold is what came in from outside, less what went out."""
    flow = 0
    for kind, amount in _not_undone(game, Entry).values_list("kind", "amount"):
        way = ENTRY_KINDS[kind]
        if way.purse and way.target in {"employer", "payee"}:
            flow += amount
        if way.purse and way.source == "employer":
            flow -= amount
    assert sum(each.purse for each in Employer.of(game.campaign)) == flow


def each_retainer_agrees_with_their_engagement(game):
    running = _running(game)
    serving = Retainer.of(game.campaign).filter(status__in=Retainer.IN_SERVICE)
    assert {each.id for each in running} == {each.engagement_id for each in serving}
    for each in running:
        rates = each.stretches[-1]
        assert (rates.heads, rates.employer_away) == (each.retainer.heads, each.employer.away)
        assert (rates.wage, rates.percent) == (each.wage, each.pay_percent)
        assert 0 <= each.due <= max(each.owed, 0)
        assert each.retainer.revealed


def nothing_is_dated_in_the_future(game):
    """Only a prepaid season may reach past today."""
    today, dated = game.today, []
    for model, fields in DAYS.items():
        dated += [
            (model, day) for row in model.of(game.campaign).values_list(*fields) for day in row
        ]
    acts = Act.of(game.campaign).filter(undone=False, is_undo=False)
    for rows in (acts, _not_undone(game, Entry), _not_undone(game, ScoreEvent)):
        dated += [(rows.model, day) for day in rows.values_list("day", flat=True)]
    for holder in (*Retainer.of(game.campaign), *Employer.of(game.campaign)):
        dated += [(fact, fact.day) for fact in holder.facts]
        dated += [(fact, fact.until) for fact in holder.facts if fact.term != "prepaid"]
    assert [what for what, day in dated if day is not None and day > today] == []


def the_roster_can_be_drawn(game):
    assert game.client.get(game.url("roster")).status_code == 200


def the_export_imports(game):
    with transaction.atomic():
        imported(game, game.download("export_campaign"))
        transaction.set_rollback(True)


INVARIANTS = (
    the_audit_passes,
    money_is_conserved,
    each_retainer_agrees_with_their_engagement,
    nothing_is_dated_in_the_future,
    the_roster_can_be_drawn,
    the_export_imports,
)


def limits_passed(game):
    """By how much, for each leader's slots or company, and each retainer who won't follow."""
    system, passed = game.now(game.campaign).system, Counter()
    led = [e for e in _running(game) if e.retainer.fills_slot and not e.leader.is_party]
    for leader, filled in Counter(each.leader for each in led).items():
        if (capacity := system.leadership.capacity(leader.sheet)) is not None:
            passed["slots", leader] = filled - capacity
    for each in led:
        if system.leadership.objection(each.leader.sheet, each.retainer.sheet):
            passed["level", each.retainer, each.leader] = 1
    return +passed


def outgrown_in_play(game):
    """A level that was earned is no act of the GM's to refuse, and is put to them as a ruling."""
    asked = set(Ruling.of(game.campaign).filter(topic="rank").values_list("retainer", flat=True))
    return Counter(
        ("level", e.retainer, e.leader) for e in _running(game) if e.retainer_id in asked
    )


def _running(game):
    running = Engagement.of(game.campaign).filter(ended=None)
    return running.select_related("retainer", "employer", "leader")


def _not_undone(game, model):
    return model.of(game.campaign).filter(act__undone=False)
