"""Offers: their generosity, rolling one again, a sum for signing, and whom ill will is against."""

from campaigns.models import Roll
from retainers.models import Entry
from tests.game import GP, state
from tests.house_rules.test_house_rules import edit
from tests.travel import imported


def modifiers(game):
    return dict(map(tuple, game.last_roll["modifiers"]))


def test_generosity_follows_the_terms_until_the_gm_picks_one(ose):
    ose.employer(cha=10)
    form = ose.form("offer", ose.candidate(wage="2"))
    lavish = form.preview(wage="10")
    assert "+2 the offer" in lavish
    assert "worth 500% of what was asked" in lavish
    assert "−1 the offer" in form.preview(wage="7", per="week")
    assert "+1 the offer" in form.preview(generosity="1")
    form.send(wage="10", per="day", generosity="0", dice="4 4")
    assert (modifiers(ose), ose.last_roll["outcome"]) == ({}, "reroll")


def test_an_api_offer_takes_the_proposal_unless_it_says(osreign):
    aldric, bot = osreign.employer(level=2), osreign.bot()
    path, terms = f"/retainers/{osreign.candidate().id}/offer", {"employer": str(aldric.id)}
    bot.post(path, wage="4", dice=[3, 4], options={"generous": False}, **terms)
    assert (modifiers(osreign), osreign.last_roll["outcome"]) == ({}, "hesitant")
    bot.post(path, wage="5", dice=[4, 4], **terms)
    assert (modifiers(osreign), osreign.last_roll["outcome"]) == ({"generous pay": 1}, "accept")


def test_an_undecided_offer_is_rolled_again_as_it_was_and_undone(ose):
    ose.employer()
    mirel, wenna = ose.employer("Mirel"), ose.candidate(wage="2")
    assert ose.offer(wenna, "3 3", employer=mirel, wage="3", upkeep="1", modifier=1) == "reroll"
    before = state(ose.campaign)
    assert "On the table: 3 gp/day and ½ share, from Mirel" in ose.page("hiring")
    ose.send("roll_again", wenna, dice="3 4")
    served = ose.service(wenna)
    assert modifiers(ose) == {"the offer": 1, "modifier": 1}
    assert (served.employer, served.wage, served.upkeep) == (mirel, 3 * GP, GP)
    ose.undo()
    assert state(ose.campaign) == before
    done = ose.bot().post(f"/retainers/{wenna.id}/roll-again", dice=[1, 1])
    assert done["act"]["rolls"][0]["outcome"] == "refuse"
    assert "On the table" not in ose.page("hiring")


def test_one_click_rolls_once_however_often_it_is_sent(ose):
    ose.employer()
    ose.offer(ose.candidate(), "3 4")
    button = ose.page("hiring").button("Roll again")
    button.post()
    button.post()
    assert Roll.of(ose.campaign).count() == 2


def test_a_page_from_before_another_undecided_roll_is_stale(ose):
    ose.employer()
    wenna = ose.candidate()
    ose.offer(wenna, "3 4")
    button, form = ose.page("hiring").button("Roll again"), ose.form("offer", wenna)
    ose.send("roll_again", wenna, dice="3 4")
    for stale in (button, form):
        assert ose.refused(stale).error().startswith("Another offer has been made")


def test_typing_real_dice_does_not_accept_an_offer_that_has_changed_meanwhile(ose):
    ose.employer()
    wenna = ose.candidate()
    ose.offer(wenna, "3 4")
    form = ose.form("roll_again", wenna)
    ose.offer(wenna, "3 4", wage="2 gp 1 sp")
    form.preview(dice="6 6")
    assert ose.refused(form).error().startswith("Another offer has been made")


def test_a_dead_employers_offer_is_off_the_table(ose):
    aldric, wenna = ose.employer(), ose.candidate()
    ose.offer(wenna, "3 4")
    ose.send("succession", aldric)
    page = ose.page("hiring")
    assert "Roll again" not in page
    assert "Make an offer" in page
    reply = ose.bot().call("post", f"/retainers/{wenna.id}/roll-again")
    assert (reply.status_code, "no longer in play" in reply.text) == (422, True)
    ose.undo()
    assert "Roll again" in ose.page("hiring")


def test_a_sum_for_signing_is_paid_only_when_they_accept(play):
    game = play("osric")
    aldric = game.employer(cha=14)
    tam, pell = (game.candidate(name, level=1) for name in ("Tam", "Pell"))
    too_little = game.refused(game.form("offer", tam), signing=90)
    assert "won’t hear of less than 100 gp for signing" in too_little.error()
    assert game.offer(pell, "71", signing=250, magic_items=1) == "refuse"
    assert game.purse(aldric) == 0
    assert game.offer(tam, "70", signing=250, magic_items=1) == "accept"
    paid = Entry.of(game.campaign).get()
    assert (paid.amount, paid.memo, game.owed(tam), game.faults) == (250 * GP, "For signing", 0, [])
    game.undo()
    assert (game.purse(aldric), game.now(tam).status) == (0, "candidate")


def test_nobody_rolls_for_an_offer_that_the_purse_cannot_meet(play):
    game = play("osric")
    game.employer()
    game.send("settings", tracks_purses=True)
    game.refused(game.form("offer", game.candidate()), dice="100")
    assert not Roll.of(game.campaign).exists()


def test_a_kind_that_is_not_rolled_for_is_simply_hired(play):
    game = play("osric")
    game.employer()
    porter = game.candidate(kind="hireling")
    assert "Make an offer" not in game.page("hiring")
    game.send("offer", porter)
    assert (str(game.service(porter).share), Roll.of(game.campaign).count()) == ("1/4", 0)


def test_ill_will_can_be_against_one_character(play):
    game = play("bfrpg")
    aldric, mirel = (game.employer(name, level=2) for name in ("Aldric", "Mirel"))
    assert game.offer(game.candidate("Tam"), "1 1", employer=aldric) == "ill_will"
    assert "−1 ill will here for Aldric" in game.page("hiring")
    assert game.offer(game.candidate("Pell"), "4 5", employer=mirel) == "accept"
    odo = game.candidate("Odo")
    assert game.offer(odo, "4 5", employer=aldric) == "reroll"
    assert "only think again for better terms" in game.refused(game.form("offer", odo)).error()


def test_a_gm_takes_the_hiring_roll_away(ose):
    ose.employer()
    ose.offer(ose.candidate("Tam"), "1 1")
    wenna = ose.candidate()
    ose.offer(wenna, "4 4")
    edit(ose, "hiring", in_use=False)
    page = ose.page("hiring")
    assert not any(words in page for words in ("Roll again", "Make an offer", "Hiring here"))
    ose.send("offer", wenna)
    assert (ose.now(wenna).status, Roll.of(ose.campaign).count()) == ("serving", 2)


def test_in_some_games_a_hireling_counts_towards_the_cap(play):
    game = play("knave")
    aldric = game.employer(cha=1)
    game.retainer("Bess", aldric, kind="animal")
    game.retainer("Tam", aldric, kind="hireling")
    refused = game.refused(game.form("offer", game.candidate(kind="hireling")))
    assert "no free slot: 1 of 1" in refused.error()


def test_a_gm_edits_what_counts_as_generous(ose):
    ose.employer()
    edit(ose, "hiring_circumstances", by_terms_0="0: 0; 110: 5")
    ose.offer(ose.candidate(wage="10"), "1 2", wage="11")
    assert modifiers(ose) == {"the offer": 2}


def test_ill_will_against_one_character_survives_an_export(play):
    game = play("bfrpg")
    game.offer(game.candidate(), "1 1", employer=game.employer(level=2))
    assert "−1 ill will here for Aldric" in imported(game, game.download("export_campaign")).page(
        "hiring"
    )


def test_a_gm_gives_a_game_a_roll_a_sum_for_signing_and_a_cap(play):
    game = play("plain")
    game.employer()
    edit(game, "hiring", dice="1d6", to_0="3", from_1="4")
    edit(game, "signing", signing="10", signing_step="5", signing_most=1)
    edit(game, "capacity", from_0=0, value_0=1)
    tam = game.candidate("Tam")
    game.offer(tam, "3", signing=30)
    assert (game.now(tam).status, modifiers(game)) == ("serving", {"for signing": 1})
    assert "no free slot" in game.refused(game.form("offer", game.candidate())).error()
