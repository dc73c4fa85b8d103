"""Where a fight meets the rest of the game: Guard, transfers, absences and the GM's mercy."""

import pytest

from campaigns.models import direct_writes
from retainers.models import Employer, Retainer
from tests.captain import Captain
from tests.game import cells


@pytest.fixture
def knight(blitz):
    return Captain(blitz, level=5)


@pytest.fixture
def ally(blitz, knight):
    return Captain(blitz, "Mirel")


def test_a_steady_hand_given_before_the_roll_stops_the_next_hit(blitz, knight):
    giver, friend = knight.recruit("blade", "hand"), knight.recruit()
    knight.give("start")
    knight.give("struck", friend)
    knight.give("hand", giver, ally=friend.id.hex)
    assert "lapsed" not in " ".join(knight.give("roll", dice="1 1 1"))
    assert "Guard stops 1." in knight.give("struck", friend)
    assert (blitz.now(friend).status, blitz.now(friend).hp) == ("serving", 1)


def test_it_lapses_with_the_roll_of_the_next_round(knight):
    giver, friend = knight.recruit("blade", "hand"), knight.recruit()
    knight.give("start")
    knight.give("hand", giver, ally=friend.id.hex)
    knight.give("roll", dice="1 1 1")
    knight.give("next_round")
    assert "Guard 1" in knight.card(friend)
    assert "Unused Guard lapsed for Blade 2." in knight.give("roll", dice="1 1 1")


def test_it_does_not_keep_an_older_guard_or_a_shadow_alive(knight):
    givers = [knight.recruit("blade", "hand") for _ in range(2)]
    shield, shade = knight.recruit("shieldbearer"), knight.recruit("blade", "shadow_step")
    knight.give("start")
    knight.give("shadow_step", shade)
    knight.strike("1 1 1 6", guard_0=True)
    knight.give("next_round")
    for giver, friend in zip(givers, (shield, shade), strict=True):
        knight.give("hand", giver, ally=friend.id.hex)
    assert "Guard 2" in knight.card(shield)
    knight.give("roll", dice="1 1 1 1 1")
    assert "Guard 1" in knight.card(shield)
    assert ("Guard 1" in knight.card(shade), "in shadow" in knight.card(shade)) == (True, False)


def test_it_outlasts_giving_up_the_die_as_well(knight):
    giver, shade = knight.recruit("blade", "hand"), knight.recruit("blade", "shadow_step")
    knight.give("start")
    knight.give("hand", giver, ally=shade.id.hex)
    knight.give("shadow_step", shade)
    assert "Guard 1" in knight.card(shade)


def test_a_stored_fight_that_dates_its_guard_by_round_carries_on(knight):
    old, new = knight.recruit(), knight.recruit()
    guard, since = {old.id.hex: 1, new.id.hex: 1}, {old.id.hex: 1, new.id.hex: 2}
    stored = {"downtime": False, "fight": {"round": 2, "guard": guard, "since": since}}
    with direct_writes():
        Employer.objects.filter(pk=knight.employer.pk).update(company=stored)
    assert "Unused Guard lapsed for Blade 1." in knight.give("roll", dice="1 1 1")
    assert "Guard 1" in knight.card(new)


def test_ending_the_fight_says_before_and_after_which_hits_it_drops(blitz, knight):
    knight.recruit()
    knight.give("start")
    knight.give("roll", dice="6 6")
    assert "Round 1 · 2 hits still to assign" in knight.board
    knight.player.press("End the fight")
    assert "2 hits went unassigned. Undo this to assign them." in blitz.last_act.story
    knight.player.press("Undo", on=knight.player.page("journal"))
    assert knight.give("assign", "0", target_0="Orc")[1] == "Orc takes 2."
    assert "still to assign" not in knight.board


def test_one_who_falls_to_a_hit_is_not_announced_as_needing_a_ruling(blitz, knight):
    soldier = knight.recruit()
    knight.give("start")
    assert knight.give("struck", soldier, hits=2) == ["Blade 1 was dealt 2 hits", "Blade 1 Fell"]
    assert blitz.now(soldier).hp == 0


def test_one_who_is_spared_at_nought_stays_on_the_board_and_can_be_healed(blitz, knight):
    soldier = knight.recruit("blade", "shadow_step")
    knight.give("start")
    blitz.send("hit_points", soldier, hp="0")
    blitz.rule(soldier, "Waive")
    assert "no die until healed" in knight.card(soldier)
    assert (knight.pools(), "1 of 4" in knight.board) == ([["Aldric"]], True)
    assert "until healed" in knight.refused("shadow_step", soldier)
    assert knight.give("struck", "character")[0] == "Aldric took 1 hit"
    knight.give("end")
    knight.give("downtime")
    knight.player.press("Recover 1")
    assert (blitz.now(soldier).hp, knight.pools()) == (1, [["Aldric", "Blade 1"]])


@pytest.mark.parametrize("how", ["stay_behind", "leave"])
def test_one_who_is_away_keeps_their_slot(blitz, how):
    captain = Captain(blitz)
    first, *_ = [captain.recruit() for _ in range(3)]
    blitz.post(how, first) if how == "stay_behind" else blitz.send(how, first)
    assert captain.pools() == [["Aldric", "Blade 2", "Blade 3"]]
    assert "Not with the Company Blade 1" in captain.board
    assert "3 of 3" in captain.board
    assert "no free slot: 3 of 3" in captain.refused("recruit")


@pytest.mark.parametrize("way", ["offer", "enlist", "rehire", "switch"])
def test_every_way_into_a_company_waits_for_downtime(blitz, knight, way):
    gone, follower = knight.recruit(), knight.recruit()
    blitz.send("dismiss", gone)
    blitz.send("edit_retainer", follower, fills_slot=False)
    blitz.send("add_candidate", blitz.town, name="Pell")
    pell = blitz.newest(Retainer)
    knight.give("start")
    form = {
        "offer": lambda: blitz.form("offer", pell),
        "enlist": lambda: blitz.form("enlist").fill(name="Tam"),
        "rehire": lambda: blitz.form("rehire", gone),
        "switch": lambda: blitz.form("edit_retainer", follower).fill(fills_slot=True),
    }[way]()
    page = blitz.refused(form)
    assert page.error() == "A slot is filled in downtime, not in the middle of an adventure."
    page.form.send(overrule=True)
    assert len(knight.pools()[0]) == 2


def test_a_mule_needs_no_downtime(blitz, knight):
    knight.give("start")
    blitz.send("enlist", name="Dobbin", kind="animal", employer=knight.employer)
    assert knight.pools() == [["Aldric"]]


def test_downtime_cannot_be_undone_from_under_a_recruit(blitz, knight):
    knight.give("downtime", "over")
    knight.give("downtime")
    downtime = blitz.last_act
    knight.recruit()
    assert "Blade 1 entered" in blitz.post("undo", downtime)


@pytest.mark.parametrize("fights_already", [True, False])
@pytest.mark.parametrize("by_the_gm", [True, False])
def test_a_transfer_in_a_fight_gives_no_second_die(blitz, knight, ally, by_the_gm, fights_already):
    soldier = knight.recruit()
    if fights_already:
        ally.give("start")
    knight.give("start")
    knight.give("roll", dice="1 1")
    if by_the_gm:
        blitz.send("transfer", soldier, employer=ally.employer)
    else:
        knight.give("transfer", soldier, command=True)
    if not fights_already:
        ally.give("start")
    assert ally.pools() == [["Mirel"]]
    ally.give("next_round")
    assert ally.pools() == [["Mirel", "Blade 1"]]


def test_nor_does_undoing_a_transfer(blitz, knight, ally):
    soldier = knight.recruit()
    for captain in (knight, ally):
        captain.give("start")
    knight.give("transfer", soldier, command=True)
    transfer = blitz.last_act
    assert "Blade 1 1" in ally.give("roll", dice="1 1")[1]
    blitz.undo(transfer)
    assert knight.pools() == [["Aldric"]]


def test_guard_and_what_works_once_a_fight_go_along_with_a_transfer(knight, ally):
    giver, soldier = knight.recruit("blade", "hand"), knight.recruit("blade", "elusive")
    for captain in (knight, ally):
        captain.give("start")
    knight.give("struck", soldier)
    knight.give("hand", giver, ally=soldier.id.hex)
    knight.give("transfer", soldier, command=True)
    card = ally.card(soldier)
    assert ("Guard 1" in card, "Elusive ready" in card) == (True, False)


def test_the_reserve_goes_only_to_a_class_that_has_one(blitz, knight):
    soldier = Captain(blitz, "Mirel", **{"class": "chancellor"}).recruit(reserve=True)
    page = blitz.refused(blitz.form("transfer", soldier), employer=knight.employer)
    assert "the Knight has none" in page.error()


@pytest.mark.parametrize("square", ["5", "40"])
def test_splitting_by_squares_reopens_with_all_that_was_sent(blitz, square):
    captain = Captain(blitz, guild_bard=True, performer=True)
    first, second = captain.recruit(), captain.recruit()
    squares = cells("at", square, first, second)
    captain.give("by_square", squire=second.id.hex, playing=False, **squares)
    values = captain.form("by_square").values
    assert (values["squire"], "playing" in values) == (second.id.hex, False)
    assert squares.items() <= values.items()


def test_a_squire_who_was_placed_by_hand_is_kept_by_the_squares(knight):
    soldier = knight.recruit()
    knight.give("by_hand", squire=1, **cells("with", 1, soldier))
    knight.give("by_square", **cells("at", "40", soldier))
    assert knight.board.text.count("Blitz-eligible") == 2
