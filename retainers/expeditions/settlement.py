"""Settling an expedition, or amending one.

The two are the same work. Each participant's row says what they have had so far, which the
first time is nothing, and only the difference is posted.
"""

from collections.abc import Iterator

from campaigns.acts import Draft
from retainers.expeditions import deaths, spoils
from retainers.expeditions.homecoming import Homecoming
from retainers.expeditions.report import Person, Report
from retainers.loyalty import actions as loyalty
from retainers.models import Engagement, Expedition, Participant
from retainers.pay import actions as pay
from retainers.pay import clock, ledger, wages
from rules.blanks import Sheet
from rules.checks import Check
from rules.wages import ORDINARY, cost
from rules.wording import counted, listed


def settle(act: Draft, expedition: Expedition | None, report: Report) -> Expedition:
    settlement = Settlement(act, expedition, report)
    settlement.do_the_books()
    settlement.roll_checks()
    if settlement.amending and not act.is_empty:
        act.change(settlement.expedition, amendments=settlement.expedition.amendments + 1)
    return settlement.expedition


class Settlement(Homecoming):
    def do_the_books(self) -> None:
        """Everything but the checks. Shares come before pay, so that purses are full for it."""
        act, report, since = self.act, self.report, self.act.today
        act.rely_on(act.campaign, "today")
        act.change(self.expedition, name=report.name or self.expedition.name)
        if self.amending:
            act.tell(f"{self.expedition} was amended")
        else:
            loot = f", with {self.show(report.loot)}" if report.loot else ""
            act.tell(f"{self.expedition} came back after {counted(report.days, 'day')}{loot}")
        if report.ended > since:
            clock.move(act, report.ended - since)
        self._pay_for_hazard()
        deaths.record_deaths(self)
        spoils.divide_treasure(self)
        spoils.divide_xp(self)
        for person, engagement, row in self.retainers():
            self._charge(person, engagement, row)
        self._pay_wages(since)
        for person in self.people:
            act.change(self.rows[person.key], went=person.went)
        act.change(
            self.expedition,
            began=report.began,
            ended=report.ended,
            coins=report.coins,
            valuables=[list(valuable) for valuable in report.valuables],
            held_back=report.held_back,
            hazard=report.hazard,
            working=self.working,
        )

    def _pay_for_hazard(self) -> None:
        """An amendment first takes back the rate that it had put on its days."""
        before, report = self.expedition, self.report
        if report.hazard != ORDINARY:
            name = self.act.system.pay_scales[report.hazard]
            self.explain(f"{name} work: wages ×{report.hazard / 100:g}.")
        for person, engagement, _ in self.retainers():
            if before.hazard != ORDINARY and person.key in self.settled_before:
                wages.rescale(
                    self.act, engagement, before.began, before.ended or 0, engagement.pay_percent
                )
            if report.hazard != ORDINARY and person.went:
                wages.rescale(self.act, engagement, report.began, report.ended, report.hazard)
            if engagement.ended is not None or engagement.employer.away:
                wages.settle(self.act, engagement, before.name)

    def _charge(self, person: Person, engagement: Engagement, row: Participant) -> None:
        """The fee for an adventure and any bonus, with a note of what the days have cost."""
        act, report, name = self.act, self.report, self.expedition.name
        if person.key not in self.settled_before or not person.went:
            fee = engagement.fee if person.went and engagement.per == "adventure" else 0
            pay.charge_fee(act, engagement, fee - row.fee, name)
            act.change(row, fee=fee, engagement=engagement)
        bonus = person.bonus if person.went else 0
        kind = "bonus" if bonus > row.bonus else "bonus_back"
        ledger.post(act, kind, abs(bonus - row.bonus), engagement, memo=name)
        if bonus and not row.bonus and report.reward and engagement.ended is None:
            pay.reward_with(act, engagement, "reward", self.show(bonus))
        elif row.bonus and not bonus and engagement.ended is None:
            pay.question_reward(act, engagement)
        last = report.ended if engagement.ended is None else min(report.ended, engagement.ended)
        first = min(report.began, last) if person.went else last
        start, end = (cost(engagement.stretches, day) for day in (first, last))
        act.change(
            row, bonus=bonus, wages=end.wages - start.wages, upkeep=end.upkeep - start.upkeep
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
        self.paid = clock.catch_up(self.act, running, since, paying)

    def checks_due(self) -> Iterator[tuple[Person, Engagement, Check, Sheet]]:
        """One for each who came back and still serves. A roll that has been made stands."""
        if not (self.report.checks and self.act.system.after_adventure):
            return
        check, options = self.act.system.after_adventure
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
            failed += [person.name] * (result.tone == "bad")
        if failed:
            self.act.confide(f"Failed the check after the adventure: {listed(failed, 8)}.")
