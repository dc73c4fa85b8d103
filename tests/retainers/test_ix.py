import pytest

from retainers.models import Employer, Expedition
from tests.game import GP, cells
from tests.visitor import words

GF = GP


@pytest.fixture
def guide(ix):
    return ix.retainer("Sefa", ix.employer(), role="guide")


def move(game, retainer, key, **typed):
    game.form("move", retainer, move=key).send(**typed)


def with_two_marks(game, retainer):
    for _ in range(2):
        move(game, retainer, "mark")
    return retainer


def test_a_retainer_is_built_from_a_role_a_template_and_starting_values(ix):
    ix.employer()
    form = ix.form("enlist")
    preview = form.preview(name="Orla", role="physician", package="professional")
    for part in ("Wounds 8", "INT 3", "Medicine 3", "Dedication 2", "10 gf/day", "0.50 gf a day"):
        assert part in preview
    form.send()
    assert "Orla Physician Resistance 2 · WIL 3 − /8 + 0 L 1 D 2 F 0 10 gf/day" in ix.page()


def test_stand_ins_are_named_where_they_are_used(ix, guide):
    ix.form("search", ix.town, source="tavern").send()
    pages = [ix.page(route) for route in ("enlist", "advance", "hiring", "settle_afterwards")]
    for page in (*pages, ix.page("terms", guide), ix.page("check", guide, check="dedication")):
        assert "stand-in" in page.text.lower(), page
    ix.press("Dedication", beside=guide)
    assert "stand-in faces" in ix.page()


def test_candidates_are_hired_without_a_roll_or_a_cap_and_bring_their_own_values(ix):
    aldric = ix.employer()
    for _ in range(9):
        candidate = ix.candidate(package="believer")
        ix.send("offer", candidate)
    assert (ix.service(candidate).employer, ix.loyalty(candidate)) == (aldric, 2)


def test_wounds_go_below_zero_and_a_rest_restores_might_only_from_zero_up(ix, guide):
    ix.send("hit_points", guide, hp="-9")
    assert (ix.now(guide).hp, ix.rulings) == (-2, [("Sefa", "down")])
    assert "negative Wounds" in ix.refused(ix.form("move", guide, move="rest")).error()
    ix.send("hit_points", guide, hp="0")
    for expected in (2, 4, 6, 7):
        ix.press("Full rest")
        assert ix.now(guide).hp == expected
    assert ix.rulings == []


def test_each_trait_has_its_range_history_and_reasons(ix, guide):
    for label in ("Shared hardship", "Unusual fairness"):
        ix.press(label, on=ix.page("retainer", guide))
    ix.send("shift", guide, track="flexibility", by=9, reason="Saw the world")
    assert ix.now(guide).scores == {"morale": 1, "loyalty": 2, "dedication": 1, "flexibility": 4}
    charts = ix.page("retainer", guide).soup.select(".chart")
    assert [len(chart.select("circle")) for chart in charts] == [2, 2, 1, 2]
    assert "The most is 4" in ix.refused(ix.form("enlist"), name="X", score_loyalty=5).error(
        "score_loyalty"
    )


def test_missed_pay_and_then_morale_at_minus_two_each_need_a_ruling(ix, guide):
    ix.send("shift", guide, cause="morale.provisions")
    ix.advance(9)
    ix.rule(guide, "Morale −1")
    assert ix.rulings == [("Sefa", "morale")]
    ix.rule(guide, "Leaves")
    assert ix.service(guide).ending == "slipped away"


def test_a_roll_shows_its_faces_and_a_typed_net_result_needs_none(ix, guide):
    ix.press("Dedication", beside=guide)
    assert [die["title"] for die in ix.page().soup.select("#recent .die")] == [
        "Ability",
        "Mastery",
        "Trial",
        "Trial",
    ]
    assert ix.check(guide, "1 success, 2 banes", "dedication") == "success"
    assert (ix.last_roll["dice"], ix.last_roll["reading"]) == ([], "= 1 Success, 2 Banes.")


def test_a_failure_offers_the_books_choices_and_what_is_done_is_public(ix, guide):
    player = ix.player()
    ix.check(guide, "0", "dedication", trigger="overwhelming")
    ix.rule(guide, "Takes cover")
    assert "Sefa took cover" in player.page("journal")
    ix.check(guide, "1 failure", "dedication")
    ix.rule(guide, "Demands new terms")
    ix.rule(guide, "Raise to 3.75 gf")
    assert ix.service(guide).wage == 375


def test_a_corrupters_success_is_the_bad_outcome_and_can_stay_secret(ix, guide):
    player = ix.player()
    before = player.page("journal").text
    assert ix.check(guide, "2 successes", "corruption", ability=3, mistreated=True) == "success"
    assert ix.last_roll["pool"] == {"ability": 3, "boon": 1, "trial": 1, "crisis": 1}
    ix.rule(guide, "Steals")
    assert player.page("journal").text == before


def test_an_impossible_pool_or_result_is_refused_by_name(ix, guide):
    dice = f"dice_{guide.id.hex}"
    for check, typed, field, message in (
        ("dedication", {"boons": 20, "banes": 20}, None, "limit is 40 dice"),
        ("corruption", {"ability": 0}, "ability", "at least one Ability or Mastery"),
        ("flexibility", {dice: "breakthrough"}, dice, "too few Mastery dice"),
        ("dedication", {dice: "3 4"}, dice, "Type the net result"),
    ):
        assert message in ix.refused(ix.form("check", guide, check=check), **typed).error(field)
    assert "The least is 1" in ix.refused(ix.form("edit_retainer", guide), willpower=0).error(
        "willpower"
    )
    assert "needs a rank" in ix.refused(ix.form("edit_retainer", guide), skills="Riding").error(
        "skills"
    )


def test_hazard_pay_is_for_those_days_and_those_present(ix, guide):
    home = ix.retainer("Home", ix.party, role="guide")
    ix.post("stay_behind", home)
    form = ix.form("advance")
    assert "Aldric 12 gf" in form.preview(days=2, hazard=200)
    form.send()
    ix.advance(1)
    assert (ix.owed(guide), ix.owed(home)) == (15 * GF, 9 * GF)


def test_an_expeditions_hazard_can_be_amended(ix, guide):
    ix.settle(days=4, hazard=300, pay=False)
    ix.advance(1)
    assert ix.owed(guide) == 39 * GF
    ix.settle(ix.newest(Expedition), hazard=150)
    assert ix.owed(guide) == 21 * GF


def test_a_follower_takes_no_wage_but_needs_upkeep(ix):
    squire = ix.retainer("Wat", ix.employer(), package="follower", upkeep="")
    ix.advance(4)
    assert (ix.owed(squire), ix.loyalty(squire)) == (2 * GF, 2)
    assert "follower" in words(ix.page().row("Wat"))


def test_a_wagon_train_is_four_records_and_half_strength_prompts_one_check(ix):
    train = {"teamster": 8, "guard": 12, "camp_hand": 4, "cook": 1}
    _, guards, *_ = [
        ix.retainer(role, ix.party, role=role, heads=n, payday="none") for role, n in train.items()
    ]
    ix.advance(5)
    ix.send("casualties", guards, heads=3)
    assert ix.rulings == [("guard", "belongings of the fallen")]
    ix.advance(5, paying="all")
    assert ix.service(guards).paid == 210 * GF
    ix.send("casualties", guards, heads=5)
    link = ix.page().soup.find("a", string="Real dice…")["href"]
    ix.open(link).form.send(choice=0, dice="1 failure")
    assert "Withdraws in order" in ix.page()


def test_an_improvement_takes_two_marks(ix, guide):
    move(ix, guide, "mark")
    assert "Improve" not in ix.page("retainer", guide)
    assert "they have 1" in ix.refused(ix.form("move", guide, move="trait")).error()
    move(ix, guide, "mark")
    move(ix, guide, "trait", trait="dedication")
    assert (ix.now(guide).scores["dedication"], ix.sheet(guide)["marks"], ix.rulings) == (2, 0, [])


def test_a_trait_at_four_cannot_be_improved(ix):
    staunch = with_two_marks(ix, ix.retainer("Staunch", ix.party, score_loyalty=4))
    assert "at its most" in ix.refused(ix.form("move", staunch, move="trait")).error("trait")


@pytest.mark.parametrize(
    ("key", "typed", "shown", "answer", "wage"),
    [
        ("skill", {"skill": "Survival"}, "Survival 3, Perception 1", "Raise to 3.75 gf", 375),
        ("signature", {"text": "Smells rain"}, "Smells rain", "Keep the wage", 300),
        (
            "profile",
            {"template": "specialist"},
            "Survival 3, Perception 2, Lore 1",
            "Raise to 10 gf",
            1_000,
        ),
        ("follower", {"text": "a life owed"}, "Serves for a life owed", "No wage", 0),
    ],
)
def test_each_improvement_and_the_raise_that_it_brings(ix, guide, key, typed, shown, answer, wage):
    move(ix, with_two_marks(ix, guide), key, **typed)
    assert shown in ix.page("retainer", guide)
    ix.rule(guide, answer)
    assert ix.service(guide).wage == wage


def test_a_retainer_as_a_reward(ix):
    aldric = ix.employer()
    prepaid = ix.retainer("Prepaid", aldric, role="bodyguard", reward="season", upkeep="")
    assert ix.loyalty(ix.retainer("Loyal", aldric, reward="loyalty", wage="0")) == 2
    ix.advance(89)
    assert ix.owed(prepaid) == 89 * 50
    ix.advance(2, hazard=200)
    assert ix.owed(prepaid) == 91 * 50 + (8 + 16) * GF


def test_characters_earn_xp_by_the_session_and_none_for_treasure(ix, guide):
    aldric, mirel = ix.service(guide).employer, ix.employer("Mirel")
    recap = ix.settle(
        coins="900", sessions=2, each=20, merit_front=[aldric, mirel], merit_relationship=[mirel]
    )
    assert [ix.sheet(each)["xp"] for each in (aldric, mirel)] == [45, 50]
    assert "Mirel: ended a faction front (+5 XP), relationship milestone (+5 XP)." in recap
    ix.settle(ix.newest(Expedition), sessions=1)
    assert [ix.sheet(each)["xp"] for each in (aldric, mirel)] == [25, 30]


def test_one_who_steps_up_has_starting_xp_plus_the_partys_average_and_keeps_loyalty(ix, guide):
    for name, xp in (("Mirel", 40), ("Dunstan", 61)):
        ix.employer(name, xp=xp)
    ix.send(
        "succession",
        ix.service(guide).employer,
        starting_xp="110",
        **cells("lot", "step up", guide),
    )
    assert ix.sheet(ix.newest(Employer)) == {"concept": "Guide", "starting_xp": 110, "xp": 50}
    assert "Sefa keeps Loyalty 1." in ix.last_act.story


def test_the_usual_wage_follows_the_period_and_combat_follows_the_role(ix):
    porter = ix.retainer("Porter", ix.party, role="porter", template="veteran", per="week")
    assert (ix.service(porter).wage, ix.sheet(porter)["combat"]) == (56 * GF, False)
    assert "no usual wage" in ix.refused(ix.form("enlist"), name="Sage", per="task").error("wage")


def test_neither_the_fallen_nor_a_mule_is_asked_what_it_thinks(ix, guide):
    ix.retainer("Mule", ix.party, kind="animal", upkeep="")
    ix.advance(9)
    assert ix.rulings == [("Sefa", "late_pay")]
    ix.send("hit_points", guide, hp="0")
    assert "Nobody here makes" in ix.post("check_everyone", check="dedication")
