"""The sample campaign for a game of companies: six weeks, ending in the middle of a fight."""

from itertools import cycle, islice
from typing import Any

from campaign_setup.demo.clocks import start_clocks
from campaign_setup.demo.game import DemoGame
from campaign_setup.demo.tales import write_tales
from prep import actions
from retainers.actions import clock, employers, loyalty, searches, sheets
from retainers.actions.companies import give_order
from retainers.actions.company_members import company
from retainers.models import Employer, Engagement, Retainer
from rules.samples import CAPTAIN, COMPANIES, LEVY_ROLES

MOST_CAPTAINS = 150


class Commander:
    """Gives orders to one employer's company, each in an act of its own."""

    def __init__(self, table: DemoGame, employer: Employer) -> None:
        self.table, self.id = table, employer.id

    def give(self, order: str, about: str = "", **options: Any) -> None:
        """`about` may be a member's name."""
        with self.table.act() as act:
            employer = Employer.objects.get(pk=self.id)
            keys = {member.name: member.key for member in company(act.campaign, employer).members}
            give_order(act, employer, order, keys.get(about, about), options)


def play(table: DemoGame, size: int) -> None:
    knight = _raise_companies(table, size)
    start_clocks(table)
    write_tales(table)
    knight.give("points", points=7)
    for pick in ("double_hit", "marked_prey"):
        _pass_weeks(table, 3)
        knight.give("buy_bond", "Wenna")
        knight.give("pick", "Wenna", pick=pick)
    with table.act() as act:
        latest = Engagement.of(act.campaign).running().with_people()[-1]
        loyalty.shift(
            act,
            latest,
            next(iter(act.system.scores.tracks)),
            1,
            "A promise kept: a place by the fire",
        )
    with table.act() as act:
        assert act.campaign.place
        searches.search(act, act.campaign.place, next(iter(act.system.recruiting.sources)))
    knight.give("start")
    knight.give("struck", "Wenna", limb="leg")
    with table.act() as act:
        latest = Engagement.of(act.campaign).running().with_people()[-1]
        sheets.set_hit_points(act, Retainer.objects.get(pk=latest.retainer_id), 0)


def _raise_companies(table: DemoGame, size: int) -> Commander:
    """The cast recruit first. Captains join for as long as more are wanted."""
    each = max(6, -(-size // MOST_CAPTAINS))
    levies = tuple((role, "") for role in islice(cycle(LEVY_ROLES), each))
    captains = ((f"Captain {n}", CAPTAIN, levies) for n in range(1, MOST_CAPTAINS + 1))
    leaders: list[Commander] = []
    for name, sheet, recruits in (*COMPANIES, *captains):
        if size <= 0 and len(leaders) >= len(COMPANIES):
            break
        with table.act() as act:
            leaders.append(Commander(table, employers.add_employer(act, name, sheet)))
        if len(leaders) == 1:
            _lose_one(leaders[0])
        for position, (kind, called) in enumerate(recruits[: max(size, 0)]):
            leaders[-1].give("recruit", kind=kind, name=called, reserve=position >= 6)
        size -= len(recruits)
    return leaders[0]


def _lose_one(knight: Commander) -> None:
    knight.give("recruit", kind="halberdier", name="Edda")
    knight.give("start")
    knight.give("roll", dice="3 5")
    knight.give("assign", "0", target_0="The barrow wight")
    knight.give("struck", "Edda", hits=2)
    knight.give("end")
    knight.give("downtime")


def _pass_weeks(table: DemoGame, weeks: int) -> None:
    with table.act() as act:
        clock.advance(act, weeks * act.campaign.calendar.week)
    with table.act() as act:
        actions.between_sessions(act)
