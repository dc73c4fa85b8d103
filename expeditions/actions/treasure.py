"""Dividing an expedition's treasure."""

from collections import Counter
from fractions import Fraction

from expeditions.actions import party
from expeditions.actions.report import ReportedPerson
from expeditions.actions.settlement_state import SettlementState
from retainers.actions import rulings, shares
from retainers.actions.division import ShareTaker, divide
from retainers.models import Engagement
from rules.refusal import Refusal


def divide_treasure(home: SettlementState) -> None:
    act, report, hoard = home.act, home.report, home.expedition.name
    act.system.coinage.within_limit(report.loot)
    takers = {
        person.key: ShareTaker(person.account, person.share, home.rows[person.key].from_cut)
        for person in home.people
        if person.takes_share
    }
    in_kind, fund = Counter[str](), act.keep(party.common_stock)
    for valuable in report.valuables:
        in_kind[valuable.taker] += valuable.worth
    payouts, to_the_fund = Counter[str](), 0
    if report.loot or report.held_back:
        whole = None if report.whole_coins is None else (act.system.coinage, report.whole_coins)
        held_back = report.held_back + in_kind[fund.id.hex]
        division = divide(report.loot, held_back, list(takers.values()), whole)
        payouts.update({key: division.payout(taker) for key, taker in takers.items()})
        to_the_fund = division.to_the_fund - in_kind[fund.id.hex]
        home.explain(division.working(act.system.coinage))
    for person in home.people:
        row, coins = home.rows[person.key], payouts[person.key] - in_kind[person.key]
        if coins < 0 and isinstance(person.account, Engagement):
            raise Refusal(
                f"{person.name} would take {home.show(in_kind[person.key])} in kind, which is "
                f"more than their share of {home.show(payouts[person.key])}."
            )
        to_kin = person.takes_share and not person.came_back
        account = home.heir(person.account) or person.account
        shares.pay_share(act, account, coins - row.coins, hoard, to_kin, may_overdraw=home.amending)
        is_news = person.key not in home.settled_before or person.share != row.share
        if isinstance(account, Engagement) and person.key in home.settled_before:
            _close_if_made_whole(home, account, row.share, person)
        if person.came_back and is_news and report.loot > report.held_back + in_kind[fund.id.hex]:
            shares.object_if_short(act, takers[person.key])
        share = person.share if person.went else Fraction()
        act.change(row, share=share, to_kin=to_kin, coins=coins, in_kind=in_kind[person.key])
    more = to_the_fund - home.expedition.to_the_fund
    shares.pay_share(act, fund, more, hoard, may_overdraw=home.amending)
    act.change(home.expedition, to_the_fund=to_the_fund)


def _close_if_made_whole(
    home: SettlementState, engagement: Engagement, had: Fraction, person: ReportedPerson
) -> None:
    if had < engagement.share and (person.share >= engagement.share or not person.went):
        rulings.close(home.act, engagement.retainer, "short_share")
