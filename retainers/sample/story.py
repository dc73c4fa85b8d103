"""Six weeks in the Barrows of Hallowmere."""

from dataclasses import replace
from fractions import Fraction
from random import Random
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from campaigns.models import Campaign, Place, User
from retainers import loading
from retainers.hiring import candidates, places
from retainers.loyalty import actions as loyalty
from retainers.models import Employer
from retainers.pay import actions as pay
from retainers.pay import clock
from retainers.sample.table import Table
from retainers.service import arrivals, departures, sheets
from retainers.service.engaging import Post
from retainers.setup.actions import found
from retainers.shares.actions import split_hoard
from retainers.shares.division import Taker, divide
from rules.terms import Terms

USUAL_SIZE = 10
MOST_EMPLOYERS = 150
CAST = (
    ("Aldric the Bold", 0, 4, 0.6),
    ("Mirel Ashgrove", 2, 3, 0.4),
    ("Dunstan Pike", 1, 3, 0.1),
)


@transaction.atomic
def play(gm: User, system_key: str, size: int = USUAL_SIZE, pk: UUID | None = None) -> Campaign:
    """A campaign that ends with `size` in service, one dead, and a ruling to make."""
    campaign = found(gm, "The Barrows of Hallowmere", system_key, town="Greyford", pk=pk)
    assert campaign.place
    table = Table(campaign, gm, Random(f"{system_key}:{size}"))  # noqa: S311 - the same every time
    with table.act() as act:
        city = places.add_place(act, "Highmarket", large=True)
    cast = [table.add_employer(*character) for character in CAST]
    doomed = table.hire(cast[1], campaign.place)
    servants = 2 if size >= USUAL_SIZE else 0
    hired = _recruit(table, cast, campaign.place, city, size - servants)
    if servants:
        _add_servants(table)
    for week in range(1, 7):
        with table.act() as act:
            clock.advance(act, act.campaign.calendar.week, paying="all")
        _shift_some(table, hired)
        if week == 4:
            with table.act() as act:
                victim = table.serving(act, doomed)
                departures.die(act, victim, note="dragged under in the flooded barrow")
        if week % 2 == 0:
            _split(table, 613 * week, f"The {('first', 'second', 'third')[week // 2 - 1]} barrow")
            _check(table, hired[:USUAL_SIZE], passing=True)
    _last_evening(table, hired, campaign.place)
    return Campaign.objects.get(pk=campaign.id)


def _recruit(
    table: Table, cast: list[Employer], town: Place, city: Place, count: int
) -> list[UUID]:
    """The cast fill their slots first. More characters join for as long as more are wanted."""
    hired = [table.hire(cast[seat], town) for seat in (0, 0, 1, 0, 2, 1, 0, 2)[:count]]
    each = max(5, -(-count // MOST_EMPLOYERS))
    while len(hired) < count:
        if (len(hired) - 8) % each == 0:
            employer = table.add_employer(f"Captain {len(hired) // each}", len(hired) % 4, 9, 1)
        if each == 5:
            hired.append(table.hire(employer, city))
            continue
        with table.act() as act:
            act.overruling = True
            terms = replace(act.system.usual_terms("retainer"), wage=act.system.coinage.unit)
            hired.append(
                arrivals.enlist(act, f"Levy {len(hired)}", Post(employer, employer, terms)).id
            )
    return hired


def _add_servants(table: Table) -> None:
    for name, kind, trade, hp, gear in (
        ("Tam Reed", "hireling", "Torchbearer", 3, "6 torches, 50 ft of rope, a lucky tooth"),
        ("Bishop", "animal", "Mule", 9, "Pack saddle, two panniers"),
    ):
        with table.act() as act:
            *_, leader, party = loading.employers(act.campaign)
            terms = Terms(wage=act.system.coinage.unit // 2 if kind == "hireling" else 0)
            sheet = {"trade": trade, "hp_max": hp}
            arrivals.enlist(act, name, Post(party, leader, terms), kind, sheet, gear=gear)


def _shift_some(table: Table, hired: list[UUID]) -> None:
    for pk in table.rng.sample(hired[:USUAL_SIZE], min(3, len(hired))):
        with table.act() as act:
            engagement = table.serving(act, pk)
            key, track = next(iter(act.system.tracks_for(engagement.retainer.kind).items()))
            reason = table.rng.choice(list(track.reasons.values()))
            loyalty.shift(act, engagement, key, reason.by, reason.label, reason.ill_treatment)


def _split(table: Table, coins: int, name: str) -> None:
    with table.act() as act:
        takers = [Taker(each, Fraction(1)) for each in loading.employers(act.campaign)[:-1]]
        takers += [
            Taker(each, each.share) for each in loading.engagements(act.campaign) if each.share
        ]
        unit = act.system.coinage.unit
        split_hoard(act, divide(coins * unit, 50 * unit, takers), name)


def _check(table: Table, hired: list[UUID], passing: bool) -> None:
    with table.act() as act:
        check = next(iter(act.system.checks.values()))
        serving = loading.engagements(act.campaign, loading.RUNNING & Q(retainer__in=hired))
        trials = {each.retainer_id: loyalty.prepare(check, each, {}) for each in serving}
        if not passing:
            serving = [min(serving, key=lambda each: trials[each.retainer_id].chance_of_passing())]
        dice = {
            each.retainer_id: table.dice_for(
                trials[each.retainer_id], lambda _, tone: (tone != "bad") == passing
            )
            for each in serving
        }
        loyalty.run_check(act, serving, check, dice=dice)


def _last_evening(table: Table, hired: list[UUID], town: Place) -> None:
    with table.act() as act:
        engagement = table.serving(act, hired[0])
        pay.give_bonus(
            act, engagement, 20 * act.system.coinage.unit, "held the bridge", reward=True
        )
    with table.act() as act:
        retainer = table.serving(act, hired[-1]).retainer
        sheets.set_hit_points(act, retainer, max(retainer.hp // 3, 1))
    newcomers = table.search(town)
    with table.act() as act:
        candidates.reveal(act, newcomers[:2])
    with table.act() as act:
        clock.advance(act, 4)
    _check(table, hired[:USUAL_SIZE], passing=False)
