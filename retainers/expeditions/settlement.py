"""Settling an expedition, or amending one.

The two are the same work. Each participant's row says what they have had so far, which the
first time is nothing, and only the difference is posted.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from campaigns.acts import Draft
from retainers import loading
from retainers.expeditions import setting_out
from retainers.expeditions.report import Account, Person, Report
from retainers.loyalty import actions as loyalty
from retainers.models import Employer, Engagement, Expedition, Participant, Retainer
from retainers.pay import actions as pay
from retainers.pay import clock, ledger, wages
from retainers.rulings import docket
from retainers.service import arrivals, departures, engaging, experience, successors
from retainers.shares import actions as shares
from retainers.shares.division import Taker, divide
from rules.blanks import Sheet, fill
from rules.checks import Check
from rules.refusal import Refusal
from rules.wages import ORDINARY, cost
from rules.wording import counted, listed


def settle(act: Draft, expedition: Expedition | None, report: Report) -> Expedition:
    settlement = Settlement(act, expedition, report)
    settlement.do_the_books()
    settlement.roll_checks()
    if settlement.amending and not act.is_empty:
        act.change(settlement.expedition, amendments=settlement.expedition.amendments + 1)
    return settlement.expedition


class Settlement:
    def __init__(self, act: Draft, expedition: Expedition | None, report: Report) -> None:
        self.act, self.report, self.show = act, report, act.system.coinage.show
        if not any(person.went for person in report.people):
            raise Refusal("Tick who went.")
        self.amending = bool(expedition and expedition.ended is not None)
        self.rows = setting_out.participants(act.campaign, expedition)
        self.settled_before = {key for key, row in self.rows.items() if self.amending and row.went}
        self.expedition = expedition or setting_out.begin(act, report.name, report.began, report.id)
        self.people = [each for each in report.people if each.went or each.key in self.rows]
        for person in self.people:
            if person.key not in self.rows:
                self.rows[person.key] = setting_out.enrol(act, self.expedition, person.account)
        self.engagements = report.engagements
        self.had = {key: (row.coins + row.bonus, row.xp) for key, row in self.rows.items()}
        self.characters = loading.every_employer(act.campaign)
        self.working: list[str] = []
        self.paid: dict[object, int] = {}

    def _heir(self, account: Account) -> Employer | None:
        """The character that a retainer has since become, who gets what an amendment adds."""
        if isinstance(account, Employer):
            return None
        return next(
            (self.act.own(e) for e in self.characters if e.was_id == account.retainer_id), None
        )

    def _retainers(self) -> Iterator[tuple[Person, Engagement, Participant]]:
        for person in self.people:
            if isinstance(person.account, Engagement):
                yield person, person.account, self.rows[person.key]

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
        self._record_deaths()
        self._divide_treasure()
        self._divide_xp()
        for person, engagement, row in self._retainers():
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
            self._explain(f"{name} work: wages ×{report.hazard / 100:g}.")
        for person, engagement, _ in self._retainers():
            if before.hazard != ORDINARY and person.key in self.settled_before:
                wages.rescale(
                    self.act, engagement, before.began, before.ended or 0, engagement.pay_percent
                )
            if report.hazard != ORDINARY and person.went:
                wages.rescale(self.act, engagement, report.began, report.ended, report.hazard)
            if engagement.ended is not None or engagement.employer.away:
                wages.settle(self.act, engagement, before.name)

    def _record_deaths(self) -> None:
        """Retainers first, so that none of the dead is asked whom they will serve."""
        act, report = self.act, self.report
        for person in sorted(self.people, key=lambda each: isinstance(each.account, Employer)):
            row, day = self.rows[person.key], person.died_on if person.went else None
            if day is not None and day != row.died_on:
                if not report.began <= day <= report.ended:
                    span = f"day {report.began} to day {report.ended}"
                    raise Refusal(
                        f"{person.name} can only have died from {span}.", f"died_{person.key}"
                    )
                try:
                    self._record_death(person, day)
                except Refusal as refusal:
                    raise Refusal(
                        f"{person.name}: {refusal.message}", f"died_{person.key}"
                    ) from None
            if day is None and person.revived:
                self._revive(person.account)
            act.change(row, died_on=day)

    def _revive(self, account: Account) -> None:
        """A death that was entered by mistake, so wages run on as if it had not been."""
        act = self.act
        if isinstance(account, Employer):
            act.change(act.own(account), fate="", fate_day=None)
            act.tell(f"{account} is alive after all.")
            for engagement in self.engagements:
                if engagement.leader_id == account.id:
                    docket.close(act, engagement.retainer, successors.MASTERLESS.topic)
        elif act.own(account.leader).fate:
            raise Refusal(
                f"{account.retainer}’s employer is gone. Rehire them from the roll of the fallen."
            )
        else:
            post = engaging.Post(account.employer, account.leader, account.terms)
            arrivals.rehire(act, account, post, account.ended)

    def _record_death(self, person: Person, day: int) -> None:
        act, account = self.act, person.account
        if isinstance(account, Employer):
            led = [e for e in self.engagements if e.leader_id == account.id and e.ended is None]
            if account.fate:
                act.change(act.own(account), fate="died", fate_day=day)
            else:
                successors.fall(act, act.own(account), led, day)
        elif account.retainer.status != Retainer.Status.DEAD:
            departures.die(act, account, day, note=self.expedition.name)
        elif account.ended != day:
            engaging.redate(act, account, account.began, day)

    def _divide_treasure(self) -> None:
        act, report, hoard = self.act, self.report, self.expedition.name
        act.system.coinage.within_limit(report.loot)
        takers = {p.key: Taker(p.account, p.share) for p in self.people if p.takes_share}
        in_kind = Counter[str]()
        for valuable in report.valuables:
            if valuable.taker and valuable.taker not in takers:
                raise Refusal(f"{valuable.name} goes to someone who takes no share.")
            in_kind[valuable.taker] += valuable.worth
        payouts, to_the_fund = Counter[str](), 0
        if report.loot or report.held_back:
            division = divide(report.loot, report.held_back, list(takers.values()))
            payouts.update({key: division.payout(taker) for key, taker in takers.items()})
            to_the_fund = division.to_the_fund
            self._explain(division.working(act.system.coinage))
        for person in self.people:
            row, coins = self.rows[person.key], payouts[person.key] - in_kind[person.key]
            if coins < 0 and isinstance(person.account, Engagement):
                raise Refusal(
                    f"{person.name} would take {self.show(in_kind[person.key])} in kind, which is "
                    f"more than their share of {self.show(payouts[person.key])}."
                )
            to_kin = person.takes_share and not person.came_back
            shares.pay_share(
                act, self._heir(person.account) or person.account, coins - row.coins, hoard, to_kin
            )
            is_news = person.key not in self.settled_before or person.share != row.share
            if person.came_back and is_news and report.loot > report.held_back:
                shares.object_if_short(act, takers[person.key])
            share = person.share if person.went else Fraction()
            act.change(row, share=share, to_kin=to_kin, coins=coins, in_kind=in_kind[person.key])
        shares.pay_share(
            act, loading.party(act.campaign), to_the_fund - self.expedition.to_the_fund, hoard
        )
        act.change(self.expedition, to_the_fund=to_the_fund)

    def _divide_xp(self) -> None:
        act, report = self.act, self.report
        if not (rules := act.system.advancement):
            return
        characters = [p for p in self.people if p.came_back and isinstance(p.account, Employer)]
        retainers = [
            person
            for person, engagement, _ in self._retainers()
            if person.came_back and engagement.retainer.earns_xp and rules.for_retainers
        ]
        options, treasure = (
            fill(rules.blanks, report.xp_options),
            report.loot // act.system.coinage.unit,
        )
        split, line = rules.divide(options, treasure, len(characters), len(retainers))
        act.change(self.expedition, xp_options=options)
        if line:
            self._explain(line)
        awards = {}
        for person in characters:
            merits = [rules.merits[key] for key in person.merits]
            awards[person.key] = split.each_character + sum(merit.xp for merit in merits)
            act.change(self.rows[person.key], merits=list(person.merits))
            if merits:
                deeds = ", ".join(f"{merit.label.lower()} (+{merit.xp} XP)" for merit in merits)
                self._explain(f"{person.name}: {deeds}.")
        awards |= {person.key: split.each_retainer for person in retainers}
        before = [
            (each, act.own(each.leader).sheet, each.retainer.sheet) for each in self.engagements
        ]
        for person in self.people:
            if (
                isinstance(person.account, Employer)
                or rules.for_retainers
                or self.rows[person.key].xp
            ):
                self._award(person, awards.get(person.key, 0))
        for engagement, leader_was, retainer_was in before:
            docket.review(act, engagement, leader_was, retainer_was)

    def _award(self, person: Person, award: int) -> None:
        act, account, row = self.act, person.account, self.rows[person.key]
        rules = experience.advancement(act)
        holder = act.own(account) if isinstance(account, Employer) else account.retainer
        sheet: Sheet = row.sheet_before or holder.sheet
        xp = rules.gain(sheet, award)
        if isinstance(holder, Employer):
            experience.add_character_xp(act, holder, xp - row.xp)
        elif heir := self._heir(account):
            experience.add_character_xp(act, heir, xp - row.xp)
        elif isinstance(account, Engagement):
            try:
                rolled = experience.add_xp(
                    act, account, xp - row.xp, row.hit_points, person.hit_dice
                )
            except Refusal as refusal:
                raise Refusal(refusal.message, f"hit_{person.key}") from None
            act.change(row, hit_points=rolled)
        level = rules.with_xp(sheet, xp).get("level")
        act.change(
            row, sheet_before=sheet, xp=xp, level=level if level != sheet.get("level") else None
        )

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

    def _explain(self, line: str) -> None:
        self.working.append(line)
        self.act.tell(line)

    def checks_due(self) -> Iterator[tuple[Person, Engagement, Check, Sheet]]:
        """One for each who came back and still serves. A roll that has been made stands."""
        if not (self.report.checks and self.act.system.after_adventure):
            return
        check, options = self.act.system.after_adventure
        for person, engagement, row in self._retainers():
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
