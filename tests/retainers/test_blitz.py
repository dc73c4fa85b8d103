import pytest

from tests.captain import Captain
from tests.game import cells


@pytest.fixture
def knight(blitz):
    return Captain(blitz, level=5)


def test_wages_stay_out_of_sight_until_they_are_switched_on(blitz, knight):
    soldier = knight.recruit()
    pages = (blitz.page(), blitz.page("enlist"), blitz.page("retainer", soldier), knight.board)
    assert not {"Wage", "Ledger", "Pay", "Share", "Loyalty"} & {
        w for page in pages for w in page.text.split()
    }
    blitz.send("settings", switch_wages=True)
    blitz.send("terms", soldier, wage="2")
    blitz.advance(3)
    assert "Pay 6 coins" in blitz.page()
    assert "run on unseen" in blitz.refused(blitz.form("settings"), switch_wages=False).error()


def test_naming_is_optional_and_free(knight):
    first, second = knight.recruit(), knight.recruit()
    assert (first.name, second.name) == ("Blade 1", "Blade 2")
    knight.give("rename", second, name="Hob")
    assert knight.pools() == [["Aldric", "Blade 1", "Hob"]]


def test_recruiting_needs_capacity_downtime_and_the_guild(blitz):
    warden = Captain(blitz, **{"class": "warden"})
    assert "Priest Guild" in warden.refused("recruit", kind="priest")
    warden.give("character", guild_priest=True)
    warden.give("downtime", "over")
    assert "in downtime" in warden.refused("recruit", kind="priest")
    warden.give("downtime")
    assert "heals an adjacent ally" in warden.card(warden.recruit("priest"))
    assert "Command Capacity is 1" in warden.refused("recruit", overrule=True)
    warden.form("recruit", who=blitz).send(overrule=True)
    assert "2 of 1" in warden.board


def test_a_chancellors_reserve_has_no_cap_and_no_dice(blitz):
    chancellor = Captain(blitz, **{"class": "chancellor"})
    first, *_, seventh, _ = [chancellor.recruit() for _ in range(8)]
    assert len(chancellor.pools()[0]) == 7
    assert "Command Capacity is 6" in chancellor.refused("reserve", seventh)
    chancellor.give("reserve", first)
    chancellor.give("reserve", seventh)
    assert chancellor.pools()[0][1:] == [f"Blade {n}" for n in range(2, 8)]


def test_bond_from_nought_to_four_costs_ten_points_and_gives_four_picks(blitz, knight):
    soldier = knight.recruit()
    assert "costs 1 Advancement Point, and Aldric has 0" in knight.refused("buy_bond", soldier)
    knight.form("points", who=blitz).send(points=11)
    ranges = []
    for pick in ("tougher", "tougher", "fleet", "fleet"):
        knight.give("buy_bond", soldier)
        knight.give("pick", soldier, pick=pick)
        ranges.append("4–6" in knight.card(soldier))
    assert (ranges, blitz.sheet(knight.employer)["points"]) == ([False, True, True, True], 1)
    assert "Bond 4 · Distinguished Hits on 4–6 · Speed 8 · Range 1 HP 4/4" in knight.card(soldier)
    assert "Bond runs to 4" in knight.refused("buy_bond", soldier)
    assert "none left" in knight.refused("pick", soldier, "pick", pick="mounted")
    assert len(blitz.page("retainer", soldier).soup.select(".chart circle")) == 5


def test_an_illegal_pick_is_refused_with_its_rule(blitz, knight):
    soldier = knight.recruit("blade", "tougher", "tougher")
    blitz.send("shift", soldier, cause="bond.council")
    assert "only 2 times" in knight.refused("pick", soldier, "pick", pick="tougher")
    assert "on the Archer’s menu" in knight.refused("pick", soldier, "pick", pick="keener_eye")


def test_the_wider_range_follows_the_highest_bond_ever_reached(blitz, knight):
    soldier = knight.recruit("archer", "fleet", "fleet")
    blitz.send("shift", soldier, by=-2, reason="A broken promise")
    assert "Bond 0 · Distinguished Hits on 5–6" in knight.card(soldier)
    blitz.send("shift", soldier, cause="bond.promise")
    assert "Make a pick" not in knight.card(soldier)


def test_retraining_is_for_downtime_and_gives_back_the_old_roles_picks(blitz, knight):
    soldier = knight.recruit("blade", "vault", "tougher")
    knight.give("retrain", soldier, kind="archer")
    assert (blitz.sheet(soldier)["picks"], "Make a pick" in knight.card(soldier)) == (
        "tougher",
        True,
    )
    knight.give("start")
    assert "in downtime" in knight.refused("retrain", soldier, kind="blade")


def test_a_transfer_keeps_wounds_and_in_a_fight_takes_a_command_action(blitz, knight):
    soldier, ally, errant = (
        knight.recruit(),
        Captain(blitz, "Mirel"),
        blitz.employer(**{"name": "Errant", "class": "errant"}),
    )
    knight.give("start")
    knight.give("struck", soldier, limb="leg")
    assert "command action" in knight.refused("transfer", soldier, "command")
    assert "no free slot" in knight.refused("transfer", soldier, ally=errant.id.hex, command=True)
    knight.give("transfer", soldier, command=True)
    assert "wounded leg" in ally.card(soldier)
    assert "HP 1/2" in ally.card(soldier)


def test_a_player_commands_only_their_own_company_and_undoes_their_last_act(blitz, knight):
    other, soldier = Captain(blitz, "Mirel"), knight.recruit()
    with blitz.writing_nothing():
        assert other.player.post("order", knight.employer, order="start").status == 403
        assert knight.player.post("order", knight.employer, order="points", points=9).status == 403
        assert knight.player.post("shift", soldier, cause="bond.promise").status == 403
        assert "no longer in this Company" in other.player.post(
            "order", other.employer, order="rename", about=soldier.id.hex
        )
        knight.form("character").send(points=9)
    assert not other.player.page("company", knight.employer).soup.select("main button, main a")
    knight.player.press("Start a fight")
    knight.player.press("Undo", on=knight.player.page("journal"))
    assert "In downtime" in knight.board
    blitz.send("settings", switch_players_command=False)
    assert knight.player.post("order", knight.employer, order="start").status == 403


def test_the_pool_shows_its_odds_first_and_then_hits_and_combos(knight):
    for kind in ("archer", "blade", "blade"):
        knight.recruit(kind)
    assert "Set <1% (1/216) · Straight 28% (5/18)" in knight.board
    assert "stand-in" in knight.board
    assert "can’t show 7" in knight.refused("roll", "0", "dice", dice="7 1 1 1")
    assert "takes 4 faces" in knight.refused("roll", "0", "dice", dice="1 1 1 1 1")
    assert knight.give("roll", dice="4 5 6 4")[0] == "Aldric’s Pool: 2 hits and a Straight"
    assert knight.give("roll", dice="5 5 5 5")[0] == "Aldric’s Pool: 3 hits and a Set"


def test_nobody_rolls_twice_in_a_round_however_the_company_is_split(knight):
    soldier = knight.recruit()
    knight.give("start")
    knight.player.press("Roll the Pool")
    knight.give("by_hand", **cells("with", 1, soldier))
    assert "one die a round" in knight.refused("roll", "1")
    knight.player.press("Next round")
    assert knight.pools() == [["Aldric"], ["Blade 1"]]


def test_flanking_adds_one_once_a_round_as_in_the_books_example(knight):
    for _ in range(2):
        knight.recruit("blade", "flanking")
    knight.give("start")
    assert knight.strike("4 5 6", flank_1=True, target_2="Wolf") == [
        "Orc takes 3 (Flanking +1).",
        "Wolf takes 1.",
    ]


def test_double_hit_marked_prey_opportunist_and_the_reminders(knight):
    knight.recruit("blade", "double_hit", "vault", name="Ann")
    knight.recruit("blade", "marked_prey", name="Bo")
    knight.recruit("blade", "opportunist", name="Cy")
    knight.give("start")
    assert knight.strike("1 6 5 5", target_2="Wolf", alone_2=True) == [
        "Orc takes 4 (Double-Hit, Marked +1).",
        "Wolf takes 2 (Opportunist +1).",
        "Ann may move 2 squares, even through enemies (Vault Strike).",
    ]
    knight.give("next_round")
    knight.give("roll", dice="6 1 1 1")
    assert [name for name in knight.form("assign", "0").values if "_" in name] == ["target_0"]
    assert "adjacent" not in knight.player.page("order", knight.employer, order="assign", about="0")


def test_the_first_hit_of_a_fight_needs_a_target(knight):
    knight.give("start")
    knight.give("roll", dice="6")
    assert "Name a target" in knight.refused("assign", "0", "target_0")


@pytest.mark.parametrize(("picks", "hp"), [((), 1), (("deeper_guard",), 2)])
def test_guard_stops_one_hit_and_deeper_guard_two(blitz, knight, picks, hp):
    shield = knight.recruit("shieldbearer", *picks)
    knight.give("start")
    knight.strike("1 6", guard_0=True)
    knight.give("next_round")
    knight.give("struck", shield, hits=2)
    assert blitz.now(shield).hp == hp


@pytest.mark.parametrize("rolls_again", [True, False])
def test_unused_guard_expires(knight, rolls_again):
    shield = knight.recruit("shieldbearer")
    knight.give("start")
    knight.strike("1 6", guard_0=True)
    knight.give("next_round")
    assert "Guard 1" in knight.card(shield)
    story = knight.give("roll", dice="1 1") if rolls_again else knight.give("next_round")
    assert "Unused Guard lapsed for Shieldbearer 1." in story
    assert "Guard 1" not in knight.card(shield)


def test_hits_land_on_the_company_first_unless_unaware_and_a_retainer_at_nought_falls(
    blitz, knight
):
    soldier = knight.recruit()
    knight.give("start")
    assert "Company first" in knight.refused("struck", "character")
    assert knight.give("struck", "character", unaware=True)[0] == "Aldric took 1 hit, Unaware"
    assert "Still to assign: 1 hit." in knight.give("struck", soldier, hits=3)
    assert (blitz.now(soldier).status, blitz.rulings, knight.pools()) == ("dead", [], [["Aldric"]])
    assert knight.give("struck", "character")[0] == "Aldric took 1 hit"


def test_once_a_fight_abilities_are_spent_and_come_back_afterwards(blitz, knight):
    blade = knight.recruit("blade", "elusive", "shadow_step", "presence", "hand")
    friend = knight.recruit()
    for _ in range(2):
        knight.give("start")
        assert "Elusive negates 1." in knight.give("struck", blade)
        knight.give("presence", blade, enemy="Orc")
        knight.give("hand", blade, ally=friend.id.hex)
        assert "Guard stops 1." in knight.give("struck", friend)
        knight.give("shadow_step", blade)
        assert knight.pools() == [["Aldric", "Blade 2"]]
        assert "no hit can be assigned" in knight.refused("struck", blade)
        knight.give("next_round")
        for order in ("presence", "hand", "shadow_step"):
            assert "once a fight" in knight.refused(order, blade)
        knight.give("end")
    assert blitz.now(blade).hp == 2


def test_a_priest_heals_in_place_of_their_die(blitz):
    captain = Captain(blitz, guild_priest=True)
    priest, friend = captain.recruit("priest"), captain.recruit()
    captain.give("start")
    assert "not wounded" in captain.refused("priest", priest, "ally")
    captain.give("struck", friend)
    captain.give("priest", priest)
    assert (blitz.now(friend).hp, captain.pools()) == (2, [["Aldric", "Blade 1"]])
    assert "wounded" not in captain.card(friend)


def test_an_alchemists_brew_is_one_more_die_once(blitz):
    captain = Captain(blitz, guild_alchemist=True)
    captain.recruit("alchemist")
    captain.give("brew")
    assert "one brew for each" in captain.refused("brew")
    captain.give("start")
    assert "The brew 6" in captain.give("roll", brew=True, dice="1 1 6")[1]
    captain.give("next_round")
    assert "takes 2 faces" in captain.refused("roll", "0", "dice", brew=True, dice="1 1 6")


def test_when_a_character_falls_the_distinguished_are_offered(knight):
    veteran, levy = knight.recruit("blade", "fleet", "fleet", name="Wenna"), knight.recruit()
    assert knight.give("fall")[1] == "The player can take over Wenna."
    assert "Bond 2 or more" in knight.refused("take_over", levy)
    knight.player.press("Take over Wenna")
    assert "played by you" in knight.card(veteran)
    assert (knight.pools(), "Blitz-eligible" in knight.board) == ([["Wenna", "Blade 1"]], False)
    knight.player.press("The Mists return")
    assert knight.pools()[0][0] == "Aldric"


@pytest.mark.parametrize(
    ("performer", "pools"),
    [
        (False, [["Aldric", "Blade 1", "Blade 2"], ["Blade 3"]]),
        (True, [["Aldric", "Blade 1", "Blade 2", "Blade 3"]]),
    ],
)
def test_the_chain_of_squares_splits_the_company(blitz, performer, pools):
    captain = Captain(blitz, guild_bard=True, performer=performer)
    squares = {f"at_{captain.recruit().id.hex}": square for square in ("10", "20, 10", "31")}
    captain.give("by_square", at_character="0", **squares)
    assert captain.pools() == pools


@pytest.mark.parametrize(("level", "cap"), [(4, 2), (5, 3), (9, 4)])
def test_split_cap_limits_how_many_detachments_roll(blitz, level, cap):
    captain = Captain(blitz, level=level, **{"class": "chancellor"})
    split = {f"with_{captain.recruit().id.hex}": n for n in range(1, 5)}
    captain.give("start")
    captain.give("by_hand", **split)
    for number in range(cap):
        captain.give("roll", str(number))
    assert f"Split Cap is {cap}" in captain.refused("roll", str(cap))


def test_a_squire_makes_a_detachment_blitz_eligible_and_a_skirmisher_never_splits(blitz, knight):
    soldier = knight.recruit()
    for squire, eligible in ((0, 1), (1, 2)):
        knight.give("by_hand", squire=squire, **cells("with", 1, soldier))
        assert knight.board.text.count("Blitz-eligible") == eligible
    knight.give("character", **{"class": "skirmisher"})
    assert knight.pools() == [["Aldric", "Blade 1"]]
    assert "never split" in knight.player.post("order", knight.employer, order="by_hand")


def test_a_player_cannot_edit_their_way_round_a_limit(blitz):
    captain = Captain(blitz, **{"class": "chancellor", "guild_priest": True})
    captain.recruit("priest")
    captain.recruit("archer", reserve=True)
    assert "Capacity would be 0" in captain.refused("character", **{"class": "errant"})
    assert "in the Reserve" in captain.refused("character", **{"class": "knight"})
    assert "Priest Guild" in captain.refused("character", guild_priest=False)
    assert "Bard Guild" in captain.refused("character", performer=True)
    assert "Witch of level 9" in captain.refused("character", fourth_slot=True)
    assert captain.give("character", level=2, guild_bard=True, performer=True)


def test_a_wound_mends_in_downtime_and_not_by_changing_armour(knight):
    soldier = knight.recruit()
    knight.give("start")
    knight.give("struck", soldier)
    knight.give("end")
    assert "not wounded" in knight.refused("equip", soldier, armour="none")
    assert "in downtime" in knight.refused("heal", soldier)
    knight.give("downtime")
    knight.give("heal", soldier)
    assert "2/2" in knight.card(soldier)


def test_a_blade_is_not_both_flanking_and_alone(knight):
    knight.recruit("blade", "flanking", "opportunist")
    knight.recruit("blade", "flanking")
    knight.give("start")
    knight.give("roll", dice="161")
    both = {"target_0": "Orc", "flank_0": True, "alone_0": True}
    assert "while two flank it" in knight.refused("assign", "0", "alone_0", **both)
    assert "1 hit went unassigned" in knight.give("next_round")[1]


def test_a_group_cannot_join_a_company(blitz, knight):
    refusal = blitz.refused(blitz.form("enlist"), name="Levies", heads=10)
    assert "one at a time" in refusal.error("heads")
