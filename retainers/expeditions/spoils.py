"""An expedition's treasure and XP."""

from collections import Counter
from fractions import Fraction

from retainers import loading
from retainers.expeditions.homecoming import Homecoming
from retainers.expeditions.report import Person
from retainers.models import Employer, Engagement
from retainers.rulings import docket
from retainers.service import experience
from retainers.shares import actions as shares
from retainers.shares.division import Taker, divide
from rules.blanks import Sheet, fill
from rules.refusal import Refusal


def divide_treasure(home: Homecoming) -> None:
    act, report, hoard = home.act, home.report, home.expedition.name
    act.system.coinage.within_limit(report.loot)
    takers = {p.key: Taker(p.account, p.share) for p in home.people if p.takes_share}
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
        home.explain(division.working(act.system.coinage))
    for person in home.people:
        row, coins = home.rows[person.key], payouts[person.key] - in_kind[person.key]
        if coins < 0 and isinstance(person.account, Engagement):
            raise Refusal(
                f"{person.name} would take {home.show(in_kind[person.key])} in kind, which is "
                f"more than their share of {home.show(payouts[person.key])}."
            )
        to_kin = person.takes_share and not person.came_back
        shares.pay_share(
            act, home.heir(person.account) or person.account, coins - row.coins, hoard, to_kin
        )
        is_news = person.key not in home.settled_before or person.share != row.share
        if person.came_back and is_news and report.loot > report.held_back:
            shares.object_if_short(act, takers[person.key])
        share = person.share if person.went else Fraction()
        act.change(row, share=share, to_kin=to_kin, coins=coins, in_kind=in_kind[person.key])
    shares.pay_share(
        act, loading.party(act.campaign), to_the_fund - home.expedition.to_the_fund, hoard
    )
    act.change(home.expedition, to_the_fund=to_the_fund)


def divide_xp(home: Homecoming) -> None:
    act, report = home.act, home.report
    if not (rules := act.system.advancement):
        return
    characters = [p for p in home.people if p.came_back and isinstance(p.account, Employer)]
    retainers = [
        person
        for person, engagement, _ in home.retainers()
        if person.came_back and engagement.retainer.earns_xp and rules.for_retainers
    ]
    options, treasure = (
        fill(rules.blanks, report.xp_options),
        report.loot // act.system.coinage.unit,
    )
    split, line = rules.divide(options, treasure, len(characters), len(retainers))
    act.change(home.expedition, xp_options=options)
    if line:
        home.explain(line)
    awards = {}
    for person in characters:
        merits = [rules.merits[key] for key in person.merits]
        awards[person.key] = split.each_character + sum(merit.xp for merit in merits)
        act.change(home.rows[person.key], merits=list(person.merits))
        if merits:
            deeds = ", ".join(f"{merit.label.lower()} (+{merit.xp} XP)" for merit in merits)
            home.explain(f"{person.name}: {deeds}.")
    awards |= {person.key: split.each_retainer for person in retainers}
    before = [(each, act.own(each.leader).sheet, each.retainer.sheet) for each in home.engagements]
    for person in home.people:
        if isinstance(person.account, Employer) or rules.for_retainers or home.rows[person.key].xp:
            _award(home, person, awards.get(person.key, 0))
    for engagement, leader_was, retainer_was in before:
        docket.review(act, engagement, leader_was, retainer_was)


def _award(home: Homecoming, person: Person, award: int) -> None:
    act, account, row = home.act, person.account, home.rows[person.key]
    rules = experience.advancement(act)
    holder = act.own(account) if isinstance(account, Employer) else account.retainer
    sheet: Sheet = row.sheet_before or holder.sheet
    xp = rules.gain(sheet, award)
    if isinstance(holder, Employer):
        experience.add_character_xp(act, holder, xp - row.xp)
    elif heir := home.heir(account):
        experience.add_character_xp(act, heir, xp - row.xp)
    elif isinstance(account, Engagement):
        try:
            rolled = experience.add_xp(act, account, xp - row.xp, row.hit_points, person.hit_dice)
        except Refusal as refusal:
            raise Refusal(refusal.message, f"hit_{person.key}") from None
        act.change(row, hit_points=rolled)
    level = rules.with_xp(sheet, xp).get("level")
    act.change(row, sheet_before=sheet, xp=xp, level=level if level != sheet.get("level") else None)
