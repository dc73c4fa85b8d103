"""The script of the sample campaign: six weeks, three expeditions, and a fourth under way."""

from dataclasses import replace
from random import Random
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaign_setup.actions import create_campaign
from campaign_setup.demo import companies
from campaign_setup.demo.clocks import start_clocks
from campaign_setup.demo.delving import delve
from campaign_setup.demo.factors import pick_factors
from campaign_setup.demo.fighting import skirmish
from campaign_setup.demo.game import DemoGame
from campaign_setup.demo.gear import stock_up
from campaign_setup.demo.tales import write_tales
from campaigns import purging
from campaigns.models import Campaign, Place, User
from expeditions.actions.report import ExpeditionReport, ReportedPerson, Valuable
from expeditions.actions.settlement import settle
from prep import actions
from retainers.actions import (
    arrivals,
    candidates,
    clock,
    loyalty,
    moves,
    payments,
    places,
    purses,
    rulings,
    sheets,
)
from retainers.actions.answers import answer
from retainers.actions.engagements import Position
from retainers.models import Employer, Engagement, Ruling
from rules import samples
from rules.capabilities.advancement import CLASS_TOPIC
from rules.samples.settings import SampleCharacter, sample_setting
from rules.tracks import ShiftReason

USUAL_SIZE = 10
MOST_EMPLOYERS = 150


def play(gm: User, system_key: str, size: int = USUAL_SIZE) -> Campaign:
    """A campaign that ends with `size` in service, one dead, and a ruling to make."""
    return play_on(begin(gm, system_key), gm, size)


@transaction.atomic
def begin(gm: User, system_key: str, pk: UUID | None = None) -> Campaign:
    """It is unseen until `play_on` is done. After a kill, it goes as an abandoned import does."""
    setting = sample_setting(system_key)
    campaign = create_campaign(gm, setting.name, system_key, town=setting.town, pk=pk)
    Campaign.objects.filter(pk=campaign.pk).update(incomplete=timezone.now())
    return campaign


def play_on(campaign: Campaign, gm: User, size: int = USUAL_SIZE) -> Campaign:
    """Act by act, since one transaction would hold SQLite's write lock throughout."""
    stored = Campaign.with_incomplete.filter(pk=campaign.pk)
    try:
        _play_weeks(campaign, gm, size)
    except BaseException:
        purging.discard(stored)
        purging.purge(campaign.pk)
        raise
    stored.being_imported().update(incomplete=None)
    return stored.get()


def _play_weeks(campaign: Campaign, gm: User, size: int) -> None:
    assert campaign.place
    seed = f"{campaign.system_key}:{size}"
    table = DemoGame(campaign, gm, Random(seed))  # noqa: S311 - the same every time
    if campaign.system.companies:
        companies.play(table, size)
        return
    setting = table.setting
    with table.act() as act:
        city = places.add_place(act, setting.city, large=True)
    cast = [table.add_employer(character) for character in setting.cast]
    for character in (*cast, Employer.of(campaign).party()):
        with table.act() as act:
            purses.change_purse(act, character, "count", setting.purse * act.system.coinage.unit)
    doomed = table.hire(cast[1], campaign.place)
    servants = len(setting.servants) if size >= USUAL_SIZE else 0
    hired = _recruit(table, cast, campaign.place, city, size - servants)
    if servants:
        _add_servants(table)
    if campaign.system.scores.sums:
        pick_factors(table, hired[:USUAL_SIZE])
    start_clocks(table)
    for number, name in enumerate(setting.expeditions, start=1):
        with table.act() as act:
            clock.advance(act, act.campaign.calendar.week, paying="all")
        _shift_some(table, hired)
        _expedition(table, name, doomed if number == 2 else None)
        _shift_some(table, hired)
        _make_moves(table, hired)
        _waive_all(table)
        with table.act() as act:
            actions.between_sessions(act)
    write_tales(table)
    _last_evening(table, hired, campaign.place)


def _recruit(
    table: DemoGame, cast: list[Employer], town: Place, city: Place, count: int
) -> list[UUID]:
    """The cast fill their slots first. More characters join for as long as more are wanted."""
    hired = [table.hire(cast[seat], town) for seat in (0, 0, 1, 0, 2, 1, 0, 2)[:count]]
    each = max(5, -(-count // MOST_EMPLOYERS))
    while len(hired) < count:
        if (len(hired) - 8) % each == 0:
            name = f"Captain {len(hired) // each}"
            captain = SampleCharacter(name=name, nth_class=len(hired) % 4, level=9, charm=1)
            employer = table.add_employer(captain)
        if each == 5:
            hired.append(table.hire(employer, city))
            continue
        with table.act() as act:
            act.overruling = True
            terms = replace(
                act.system.recruiting.usual_terms("retainer"), wage=act.system.coinage.unit
            )
            hired.append(
                arrivals.enlist(act, f"Levy {len(hired)}", Position(employer, employer, terms)).id
            )
    return hired


def _add_servants(table: DemoGame) -> None:
    for who in table.setting.servants:
        with table.act() as act:
            *_, leader, party = Employer.of(act.campaign).in_play()
            sheet, scores, terms, *_ = samples.servant(act.system, who)
            post = Position(party, leader, terms)
            arrivals.enlist(
                act,
                who.name,
                post,
                who.kind,
                sheet,
                starting=scores,
                heads=who.heads,
                gear=who.gear,
            )


def _make_moves(table: DemoGame, hired: list[UUID]) -> None:
    """In a game that has moves of its own, a few retainers each make the first on offer."""
    for pk in hired[:3]:
        with table.act() as act:
            engagement = table.serving(act, pk)
            situation = rulings.situation(engagement)
            if offered := [move for move in act.system.moves.values() if move.offered(situation)]:
                moves.make(act, engagement, offered[0])


def _shift_some(table: DemoGame, hired: list[UUID]) -> None:
    for pk in table.rng.sample(hired[:USUAL_SIZE], min(3, len(hired))):
        with table.act() as act:
            engagement = table.serving(act, pk)
            if not (tracks := act.system.scores.tracks_for(engagement.retainer.kind)):
                continue
            key, track = next(iter(tracks.items()))
            reason = table.rng.choice(
                [*track.reasons.values()] or [ShiftReason(label="Kind words", by=1)]
            )
            loyalty.shift(act, engagement, key, reason.by, reason.label, reason.ill_treatment)


def _expedition(table: DemoGame, name: str, doomed: UUID | None) -> None:
    with table.act() as act:
        unit, serving = act.system.coinage.unit, Engagement.of(act.campaign).running().with_people()
        setting, in_play = table.setting, Employer.of(act.campaign).in_play()
        people = [ReportedPerson(each) for each in in_play[: len(setting.cast)]]
        going = [
            each
            for each in serving
            if each.leader_id in {p.account.id for p in people}
            and each.retainer.kind not in act.system.stay_home
        ]
        for each in going:
            dice = None
            if act.system.scores.after_adventure:
                check, options = act.system.scores.after_adventure
                if loyalty.can_make(act.system, check, each):
                    prepared = loyalty.prepare(act.campaign, check, each, options)
                    dice = table.dice_for(prepared, lambda result: result.tone != "bad")
            died_on = act.today + 5 if each.retainer_id == doomed else None
            people.append(ReportedPerson(each, share=each.share, died_on=died_on, check_dice=dice))
        report = ExpeditionReport(
            name,
            act.today,
            act.campaign.calendar.week,
            people,
            serving,
            coins=table.rng.randrange(setting.haul, setting.haul + 1_500) * unit,
            valuables=[Valuable(table.rng.choice(setting.finds), 150 * unit)],
            held_back=50 * unit,
            xp_options=samples.monster_xp(table.rng.randrange(20, 80) * 10),
        )
        settle(act, None, report)


def _waive_all(table: DemoGame) -> None:
    """Each by its last answer, which leaves things as they are; but a class is chosen."""
    for pk in Ruling.of(table.campaign_id).open().values_list("id", flat=True):
        with table.act() as act:
            ruling = Ruling.objects.get(pk=pk)
            last = len(ruling.answers) - 1
            answer(
                act, [ruling], table.rng.randrange(last) if ruling.topic == CLASS_TOPIC else last
            )


def _call_for_a_ruling(table: DemoGame, hired: list[UUID]) -> None:
    """Someone fails a check or, in a game that has none, is struck down."""
    with table.act() as act:
        if not (check := next(iter(act.system.scores.checks_for("retainer")), None)):
            sheets.set_hit_points(act, table.serving(act, hired[0]).retainer, 0)
            return
        serving = Engagement.of(act.campaign).running().filter(retainer__in=hired).with_people()
        prepared = {each: loyalty.prepare(act.campaign, check, each, {}) for each in serving}
        weakest = min(serving, key=lambda each: prepared[each].chance_of_passing)
        dice = table.dice_for(prepared[weakest], lambda result: result.tone == "bad")
        loyalty.run_check(act, [weakest], check, dice={weakest.retainer_id: dice})


def _last_evening(table: DemoGame, hired: list[UUID], town: Place) -> None:
    with table.act() as act:
        engagement = table.serving(act, hired[0])
        payments.give_bonus(
            act, engagement, 20 * act.system.coinage.unit, table.setting.deed, reward=True
        )
    with table.act() as act:
        retainer = table.serving(act, hired[-1]).retainer
        sheets.set_hit_points(act, retainer, max(retainer.hp // 3, 1))
    stock_up(table, hired[0], town)
    newcomers = table.search(town)
    with table.act() as act:
        candidates.reveal(act, newcomers[:2])
    with table.act() as act:
        clock.advance(act, 4)
    delve(table)
    skirmish(table, hired[:USUAL_SIZE])
    _call_for_a_ruling(table, hired[:USUAL_SIZE])
