"""Settling an expedition, or amending one.

The two are the same work. Each participant's row says what they have had so far, which the
first time is nothing, and only the difference is posted. An amendment goes by the rules and the
terms that the expedition was first settled under.
"""

from collections.abc import Iterator

from campaigns.acts import Draft, action
from campaigns.models import Act
from expeditions.actions import (
    awards,
    deaths,
    differences,
    duplicates,
    food,
    haul,
    morale,
    party,
    treasure,
)
from expeditions.actions.report import ExpeditionReport, ReportedPerson
from expeditions.actions.settlement_state import SettlementState
from retainers.actions import clock, ledger, loyalty, party_rulings, payments, wages
from retainers.actions.dated_terms import rate_name
from retainers.models import Engagement, Expedition, Participant
from rules.capabilities.pay import scales_of
from rules.checks import Check
from rules.field_specs import Sheet
from rules.history import Fact
from rules.wages import ORDINARY, cost, highest_rate
from rules.wording import join_names, pluralize


@action(Act.Kind.EXPEDITION)
def settle(act: Draft, expedition: Expedition | None, report: ExpeditionReport) -> Expedition:
    if not expedition:
        act.insist(duplicates.objections(act.campaign, report))
    settlement = Settlement(act, expedition, report)
    settlement.apply()
    settlement.roll_checks()
    for warning in settlement.warnings:
        act.tell_gm(warning)
    if settlement.amending and not act.is_empty:
        settlement.note_amendment()
    return settlement.expedition


class Settlement(SettlementState):
    """The steps that settle an expedition: time, pay, treasure, XP and checks."""

    def apply(self) -> None:
        """Everything but the checks. Shares come before pay, so that purses are full for it."""
        act, report, since = self.act, self.report, self.act.today
        act.rely_on(act.campaign, "today")
        act.change(self.expedition, name=report.name or self.expedition.name)
        if self.amending:
            act.tell(f"{self.expedition} was amended")
        else:
            loot = f", with {self.show(report.loot)}" if report.loot else ""
            act.tell(f"{self.expedition} came back after {pluralize(report.days, 'day')}{loot}")
        if report.ended > since:
            clock.move(act, report.ended - since)
        self._keep_terms()
        self._pay_for_hazard()
        haul.settle_items(self)
        deaths.record_deaths(self)
        treasure.divide_treasure(self)
        awards.divide_xp(self)
        for person, engagement, row in self.retainers():
            self._charge(person, engagement, row)
        self._pay_wages(since)
        for person in self.people:
            act.change(self.rows[person.key], went=person.went)
        self._warn_of_the_clock()
        self._end_the_journey(since)
        act.change(
            self.expedition,
            began=report.began,
            ended=report.ended,
            coins=report.coins,
            coins_counted=act.system.coinage.show_counts(report.whole_coins or {}),
            valuables=[list(valuable) for valuable in report.valuables],
            held_back=report.held_back,
            hazard=report.hazard,
            working=self.working,
        )
        if self.amending:
            now = self.figures({person.key for person in self.people if person.went})
            for (name, before), (_, after) in zip(self.had, now, strict=True):
                self.differences += differences.lines(name, before, after)

    def note_amendment(self) -> None:
        act, expedition = self.act, self.expedition
        for line in self.differences:
            act.tell(line)
        act.change(expedition, amendments=expedition.amendments + 1)
        if self.differences:
            noted = [act.today, self.differences]
            act.change(expedition, differences=[*expedition.differences, noted])

    def _keep_terms(self) -> None:
        """The rules, and the terms of each retainer who is being settled for the first time."""
        act, campaign = self.act, self.act.campaign
        if not self.amending:
            act.change(self.expedition, switches=campaign.switches, house_json=campaign.house_json)
        for person, engagement, row in self.retainers():
            if person.key not in self.settled_before:
                retainer, by_the_adventure = engagement.retainer, engagement.per == "adventure"
                act.change(
                    row,
                    engagement=engagement,
                    from_cut=engagement.from_cut,
                    earns_xp=retainer.earns_xp,
                    ordinary_fee=engagement.wage * retainer.heads if by_the_adventure else 0,
                    pay_percent=engagement.pay_percent,
                )

    def _end_the_journey(self, since: int) -> None:
        """They eat for the days that the clock has not fed them already, and for no more."""
        act, expedition = self.act, self.expedition
        until = since if expedition.ended is None else expedition.ended
        fed = until - expedition.began if self.is_stored else 0
        back = [act.own(party.person_of(each.account)) for each in self.people if each.came_back]
        food.feed(act, expedition, back, self.report.days - fed)
        food.give_back(act, expedition, back, fed - self.report.days)
        party_rulings.close(act, expedition, food.TOPIC)  # Nobody goes hungry at home.
        if self.is_stored and not self.amending:
            party_rulings.close(act, expedition, *morale.TOPICS)

    def _warn_of_the_clock(self) -> None:
        ended, act = self.expedition.ended, self.act
        if ended is not None and self.report.ended < ended:
            pay = ", so the wages for those days stand" if act.system.pay else ""
            self.differences.append(
                f"It now ends {pluralize(ended - self.report.ended, 'day')} sooner. The clock "
                f"stays on day {act.today}{pay}. Only undoing the settlement takes days back."
            )

    def _pay_for_hazard(self) -> None:
        """An amendment puts its rate in place of the one that it had put on its days."""
        before, report = self.expedition, self.report
        old = Fact("hazard", before.began, before.hazard, before.ended)
        new = Fact("hazard", report.began, report.hazard, report.ended)
        if report.hazard != ORDINARY:
            system = self.system if report.hazard in scales_of(self.system.pay) else self.act.system
            self.explain(
                f"The work: {rate_name(system, report.hazard)}, or a higher rate of their own."
            )
        for person, engagement, _ in self.retainers():
            had = old if person.key in self.settled_before and old.value != ORDINARY else None
            has = new if person.went and new.value != ORDINARY else None
            if had != has:
                percent = has.value if has else ORDINARY
                wages.rescale(self.act, engagement, report.began, report.ended, percent, had)

    def _charge(self, person: ReportedPerson, engagement: Engagement, row: Participant) -> None:
        """The fee for an adventure and any bonus, with a note of what the days have cost."""
        act, report, name = self.act, self.report, self.expedition.name
        is_news = person.key not in self.settled_before or report.hazard != self.expedition.hazard
        if is_news or not person.went:
            percent = highest_rate(row.pay_percent, report.hazard) if person.went else 0
            fee = row.ordinary_fee * percent // ORDINARY
            payments.charge_fee(act, engagement, fee - row.fee, name)
            act.change(row, fee=fee)
        bonus = person.bonus if person.went else 0
        kind = "bonus" if bonus > row.bonus else "bonus_back"
        ledger.post(act, kind, abs(bonus - row.bonus), engagement, memo=name)
        if bonus and not row.bonus and report.reward and engagement.ended is None:
            payments.reward_with(act, engagement, "reward", self.show(bonus))
        elif row.bonus and not bonus and engagement.ended is None:
            payments.question_reward(act, engagement)
        act.change(row, bonus=bonus)
        if person.went:
            self._note_cost(person, engagement, row)
        else:
            act.change(row, wages=0, upkeep=0)

    def _note_cost(self, person: ReportedPerson, engagement: Engagement, row: Participant) -> None:
        """What its days cost, whoever employed them. Days out of service are pointed out."""
        act, report = self.act, self.report
        until = report.ended if person.died_on is None else person.died_on
        unserved, wage, upkeep = until - report.began, 0, 0
        for spell in wages.spells_since(act, engagement, report.began):
            last = until if spell.ended is None else min(until, spell.ended)
            if (first := max(report.began, spell.began)) < last:
                start, end = cost(spell.stretches, first), cost(spell.stretches, last)
                wage, upkeep = wage + end.wages - start.wages, upkeep + end.upkeep - start.upkeep
                unserved -= last - first
        act.change(row, wages=wage, upkeep=upkeep)
        if unserved > 0 and act.system.pay:
            self.warnings.append(
                f"{person.name} was not in service for {pluralize(unserved, 'day')} of it, and "
                "earns no wages for that time. Dates, on their sheet, corrects when they served."
            )

    def _pay_wages(self, since: int) -> None:
        """All that is owed to those who came back, and whatever has fallen due to the rest."""
        running = [each for each in self.engagements if each.ended is None]
        went = {person.account.id for person in self.people if person.went}
        paying: dict[object, clock.Paying] = {
            each.id: "all" if each.id in went else "due"
            for each in running
            if self.report.pay and not each.employer.away
        }
        caught_up = clock.run_payroll(self.act, running, since, paying)
        self.paid, self.late = caught_up.paid, caught_up.late

    def checks_due(self) -> Iterator[tuple[ReportedPerson, Engagement, Check, Sheet]]:
        """One for each who came back and still serves. A roll that has been made stands."""
        if not (self.report.checks and self.act.system.scores.after_adventure):
            return
        check, options = self.act.system.scores.after_adventure
        for person, engagement, row in self.retainers():
            is_news = person.key not in self.settled_before and not row.roll_id
            serves = engagement.ended is None and not engagement.employer.away
            if (
                person.came_back
                and is_news
                and serves
                and loyalty.can_make(self.act.system, check, engagement)
            ):
                yield person, engagement, check, options | {"modifier": self.report.modifier}

    def roll_checks(self) -> None:
        failed = []
        for person, engagement, check, options in self.checks_due():
            result, roll = loyalty.roll_check(
                self.act, engagement, check, options, person.check_dice
            )
            self.act.change(self.rows[person.key], roll=roll)
            if result.tone == "bad":
                failed.append(person.name)
        if failed:
            self.act.tell_gm(f"Failed the check after the adventure: {join_names(failed, 8)}.")
