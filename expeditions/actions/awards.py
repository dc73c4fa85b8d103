"""Awarding an expedition's XP, and carrying an amendment through later awards."""

from typing import NamedTuple

from django.db.models import Q

from campaigns.acts import Draft
from expeditions.actions.report import ReportedPerson
from expeditions.actions.settlement_state import SettlementState
from retainers.actions import experience, rulings
from retainers.models import Award, Employer, Engagement, Participant, Retainer
from rules import history
from rules.capabilities.advancement import Advancement
from rules.field_specs import Sheet, fill
from rules.refusal import Refusal


class Revision(NamedTuple):
    """Someone's sheet just after an award: as it was, and as it is once amended."""

    was: Sheet
    now: Sheet


def divide_xp(home: SettlementState) -> None:
    act, report = home.act, home.report
    if not (rules := home.system.advancement) or not act.system.advancement:
        return
    characters = [p for p in home.people if p.came_back and isinstance(p.account, Employer)]
    retainers = [
        person
        for person, _, row in home.retainers()
        if person.came_back and row.earns_xp and rules.for_retainers
    ]
    options = fill(rules.field_specs, report.xp_options)
    treasure = report.loot // home.system.coinage.unit
    split, line = rules.divide(options, treasure, len(characters), len(retainers))
    act.change(home.expedition, xp_options=options)
    if line:
        home.explain(line)
    offers = {}
    for person in characters:
        merits = [rules.merits[key] for key in person.merits]
        offers[person.key] = split.each_character + sum(merit.xp for merit in merits)
        act.change(home.rows[person.key], merits=list(person.merits))
        if merits:
            earned = ", ".join(f"{merit.label.lower()} (+{merit.xp} XP)" for merit in merits)
            home.explain(f"{person.name}: {earned}.")
    offers |= {each.key: split.each_retainer + _for_gifts(home, rules, each) for each in retainers}
    before = [(each, act.own(each.leader).sheet, each.retainer.sheet) for each in home.engagements]
    for person in home.people:
        if isinstance(person.account, Employer) or rules.for_retainers or home.rows[person.key].xp:
            _award(home, rules, person, offers.get(person.key, 0))
    for engagement, leader_was, retainer_was in before:
        rulings.review(act, engagement, leader_was, retainer_was)


def _for_gifts(home: SettlementState, rules: Advancement, person: ReportedPerson) -> int:
    """A retainer's share and bonus are both above the wage."""
    assert isinstance(person.account, Engagement)
    retainer, row = person.account.retainer, home.rows[person.key]
    given = row.coins + row.in_kind + person.bonus
    heads = retainer.heads - history.heads_gained(retainer.facts, after=home.report.ended)
    if xp := rules.for_gift(retainer.kind, given, heads):
        home.explain(f"{person.name}: {xp:,} XP for {home.show(given)} above the wage.")
    return xp


def _award(home: SettlementState, rules: Advancement, person: ReportedPerson, offered: int) -> None:
    act, account, row = home.act, person.account, home.rows[person.key]
    holder = act.own(account) if isinstance(account, Employer) else account.retainer
    heir, later = home.heir(account), []
    if not row.sheet_before:
        act.change(row, sheet_before=holder.sheet)
        whose = {"employer_id": row.employer_id, "retainer_id": row.retainer_id}
        act.add(Award(participant_id=row.id, offered=offered, **whose))
    else:
        later = _amend_offer(act, row, holder, heir, offered)
    gain = rules.gain(row.sheet_before, offered)
    revision = Revision(*(rules.with_xp(row.sheet_before, xp) for xp in (row.xp, gain)))
    _note_gain(act, row, gain, revision.now)
    for award in later:
        revision = _pass_through(act, award, revision)
    sheet = _revised(act, experience.advancement(act), (heir or holder).sheet, revision)
    if isinstance(account, Engagement) and not heir:
        _give_retainer(act, person, account, row, later, sheet)
    elif character := heir or (holder if isinstance(holder, Employer) else None):
        experience.advance_character(act, character, sheet)


def _amend_offer(
    act: Draft, row: Participant, holder: Employer | Retainer, heir: Employer | None, offered: int
) -> list[Award]:
    """Returns the awards that came after this one, in order."""
    whose = Q(employer=holder) if isinstance(holder, Employer) else Q(retainer=holder)
    awards = Award.of(act.campaign).filter(whose | Q(employer=heir) if heir else whose)
    later: list[Award] = []
    for award in map(act.own, awards.select_related("participant__expedition").reverse()):
        if award.participant_id == row.id:
            act.change(award, offered=offered)
            break
        later.insert(0, award)
    return later


def _pass_through(act: Draft, award: Award, revision: Revision) -> Revision:
    """What is left of a revision after a later step, which may have been capped."""
    row = award.participant and act.own(award.participant)
    system = row.expedition.system_in(act.campaign) if row else act.system
    if revision.was == revision.now or not (rules := system.advancement):
        return revision
    was = (row or award).sheet_before
    now = _revised(act, rules, was, revision)
    act.change(row or award, sheet_before=now)
    if award.took_class:
        most = rules.most_xp_on_taking(award.took_class)
        return Revision(*(rules.with_xp(e, min(most - rules.xp(e), 0)) for e in (was, now)))
    had, has = rules.gain(was, award.offered), rules.gain(now, award.offered)
    revision = Revision(rules.with_xp(was, had), rules.with_xp(now, has))
    if row:
        _note_gain(act, row, row.xp + has - had, revision.now)
    return revision


def _revised(act: Draft, rules: Advancement, sheet: Sheet, revision: Revision) -> Sheet:
    """A later sheet, with the difference in XP.

    If its level is still the one that the award left, the award's own rules and class give the
    new one, since either may have changed. XP that was added by hand can only raise that.
    """
    level = act.system.sheets.level
    revised = rules.with_xp(sheet, rules.xp(revision.now) - rules.xp(revision.was))
    by_hand = rules.xp(sheet) - rules.xp(revision.was)
    if level(sheet) != level(revision.was) or by_hand < 0:
        return revised
    return rules.with_level(revised, max(level(revision.now), level(revised) if by_hand else 0))


def _note_gain(act: Draft, row: Participant, gain: int, sheet_after: Sheet) -> None:
    level = act.system.sheets.level(sheet_after)
    is_new = level != act.system.sheets.level(row.sheet_before)
    act.change(row, xp=gain, level=level if is_new else None)


def _give_retainer(
    act: Draft,
    person: ReportedPerson,
    engagement: Engagement,
    row: Participant,
    later: list[Award],
    sheet: Sheet,
) -> None:
    """A level that a later expedition rolled hit points for is lost and regained with those."""
    rolled = dict(row.hit_points)
    for award in later:
        rolled |= award.participant.hit_points if award.participant else {}
    try:
        rolled = experience.advance_retainer(act, engagement, sheet, rolled, person.hit_dice)
    except Refusal as refusal:
        raise Refusal(refusal.message, f"hit_{person.key}") from None
    act.change(row, hit_points=rolled)
