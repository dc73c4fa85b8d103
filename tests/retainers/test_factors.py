"""Loyalty as a sum of standing factors. Each figure is added up by hand from OSRIC's tables."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acts import acting
from campaigns.models import direct_writes
from retainers.actions import arrivals
from retainers.actions.engagements import Position
from retainers.models import Retainer, ScoreEvent
from rules.terms import Terms
from tests.exchange.test_roster_import import bring, named
from tests.game import state
from tests.travel import assert_it_travels_whole
from tests.visitor import words

NEW_HENCHMAN = 50 + 10 - 5


@pytest.fixture
def osric(play):
    return play("osric")


def picks(**grades):
    return {f"loyalty.{factor}": grade for factor, grade in grades.items()}


def hire(game, employer, name="Tam", **typed):
    return game.retainer(name, employer, **{"wage": "0", "kind": "retainer"} | typed)


def sum_on_page(game, retainer):
    return [words(row) for row in game.page("retainer", retainer).soup.select(".factors tr")]


def history(game, retainer):
    lines = ScoreEvent.objects.of_score(retainer.id, "loyalty")
    return list(lines.values_list("reason", "change", "score"))


def test_the_page_adds_loyalty_up_line_by_line(osric):
    tam = hire(osric, osric.employer(cha=15, alignment="Lawful good"))
    osric.send("factors", tam, **picks(training="trained", alignment="similar", discipline="fair"))
    osric.send("shift", tam, by=20, reason="Saved from the pit")
    assert sum_on_page(osric, tam) == [
        "Base, for the employer’s CHA 15 65",
        "Employer’s law or chaos: Lawful +10",
        "Employer’s good or evil: Good +5",
        "Status: Henchman +10",
        "Time served: Under a month −5",
        "Training: Trained 0",
        "Alignment beside the employer’s: Similar 0",
        "Discipline: Fair +10",
        "Shifts and adjustments +20",
        "Loyalty 115",
    ]
    assert osric.check(tam, "100") == "pass"


def test_a_pick_is_a_line_of_history_and_is_undone_with_its_act(osric):
    tam = hire(osric, osric.employer())
    before = state(osric.campaign)
    osric.send("factors", tam, **picks(training="untrained", alignment="irreconcilable"))
    assert history(osric, tam)[:2] == [
        ("Alignment beside the employer’s: Irreconcilable", -30, -5),
        ("Training: Untrained", -30, 25),
    ]
    assert osric.check(tam, "1") == "fail"
    osric.undo()
    osric.undo()
    assert state(osric.campaign) == before


def test_the_form_opens_with_the_picks_and_can_clear_one(osric):
    tam = hire(osric, osric.employer())
    osric.send("factors", tam, **picks(treatment="cruel", training="elite", reversed="yes"))
    assert osric.loyalty(tam) == NEW_HENCHMAN + 10 + 20
    osric.send("factors", tam, **picks(training=""))
    assert history(osric, tam)[0] == ("Training: Elite, no longer", -20, NEW_HENCHMAN + 10)


def test_picks_for_all_who_are_ticked_leave_their_other_picks_alone(osric):
    aldric = osric.employer()
    tam, bo = hire(osric, aldric), hire(osric, aldric, "Bo", kind="hireling")
    mule = hire(osric, aldric, "Mule", kind="animal")
    osric.send("factors", tam, **picks(training="veteran"))
    chosen = [osric.service(each).id.hex for each in (tam, bo, mule)]
    osric.post("bulk_factors", chosen=chosen, open=1).form.send(**picks(treatment="kind"))
    assert [osric.loyalty(tam), osric.loyalty(bo)] == [NEW_HENCHMAN + 20, 50 - 10 - 5 + 10]
    assert "It didn’t apply to Mule." in osric.last_act.story


def test_time_served_follows_the_clock_forwards_and_back(osric):
    tam = hire(osric, osric.employer())
    seen = []
    for days in (29, 1, 334, 1):
        osric.advance(days)
        seen.append(osric.loyalty(tam))
    assert seen == [55, 60, 60, 65]
    assert osric.last_act.story[-1] == "Tam: Loyalty +5 (Time served: A year)"
    for _ in range(3):
        osric.undo()
    assert (osric.today, osric.loyalty(tam)) == (29, 55)


def test_time_served_counts_from_a_past_date_and_follows_its_correction(osric):
    osric.advance(40)
    tam = hire(osric, osric.employer(), day=5)
    assert osric.loyalty(tam) == 60
    osric.send("dates", tam, began=20)
    assert osric.loyalty(tam) == 55


def test_leave_counts_as_service_and_the_time_between_two_spells_does_not(osric):
    aldric = osric.employer()
    tam = hire(osric, aldric)
    osric.send("leave", tam)
    osric.advance(20)
    osric.send("dismiss", tam)
    osric.advance(100)
    osric.send("rehire", tam, employer=aldric)
    osric.advance(9)
    assert osric.loyalty(tam) == 55
    osric.advance(1)
    assert osric.loyalty(tam) == 60


def test_a_new_employer_brings_their_own_base_and_starts_the_time_served_again(osric):
    tam = hire(osric, osric.employer())
    osric.send("factors", tam, **picks(training="veteran"))
    osric.advance(40)
    osric.send("transfer", tam, employer=osric.employer("Mirel", cha=16, alignment="CE"))
    assert osric.loyalty(tam) == 70 - 10 - 5 + 10 - 5 + 10
    assert osric.rulings == []


def test_the_partys_hire_keeps_their_time_served_under_a_new_leader(osric):
    aldric, mirel = osric.employer(), osric.employer("Mirel", cha=17)
    tam = hire(osric, osric.party, leader=aldric)
    osric.advance(40)
    osric.send("transfer", tam, employer=osric.party, leader=mirel)
    assert osric.loyalty(tam) == 80 + 10


def test_an_edit_of_either_sheet_moves_the_sum_without_a_ruling(osric):
    aldric = osric.employer()
    tam = hire(osric, aldric)
    osric.send("edit_employer", aldric, cha=18, alignment="lawful neutral")
    assert (osric.loyalty(tam), osric.rulings) == (NEW_HENCHMAN + 40 + 10, [])
    osric.send("edit_retainer", tam, kind="hireling")
    assert history(osric, tam)[0] == ("Status: Hireling", -20, 85)


def test_late_pay_takes_the_place_of_good_pay_until_it_is_paid_in_full(osric):
    tam = hire(osric, osric.employer(), wage="1", per="day", payday="day", autopay="")
    osric.send("factors", tam, **picks(pay="good"))
    osric.advance(2)
    assert osric.loyalty(tam) == NEW_HENCHMAN - 15
    osric.rule(tam, "Leave it owing")
    osric.advance(29)
    assert osric.loyalty(tam) == 60 - 20
    osric.send("pay", osric.service(tam), amount="5")
    assert osric.loyalty(tam) == 60 - 20
    osric.send("pay", osric.service(tam))
    assert history(osric, tam)[0] == ("Pay: Good", 25, 65)
    osric.undo()
    assert osric.loyalty(tam) == 40


def test_one_who_steps_out_of_a_group_keeps_its_picks_shifts_and_time_served(osric):
    group = hire(osric, osric.employer(), "Pikes", kind="mercenary", heads=5)
    osric.send("factors", group, **picks(training="veteran"))
    osric.send("shift", group, by=3, reason="Ale")
    osric.advance(364)
    osric.send("step_out", group, name="Odo", kind="retainer")
    odo = osric.newest(Retainer)
    osric.advance(1)
    assert [osric.loyalty(group), osric.loyalty(odo)] == [50 - 10 + 5 + 13, 50 + 10 + 5 + 13]


def test_the_dead_keep_the_sum_that_they_had(osric):
    aldric = osric.employer()
    tam = hire(osric, aldric)
    osric.send("mark_dead", tam)
    osric.advance(40)
    osric.send("edit_employer", aldric, cha=15)
    assert sum_on_page(osric, tam)[-1] == "Loyalty 55"
    osric.send("rehire", tam, employer=aldric)
    assert osric.loyalty(tam) == NEW_HENCHMAN + 15


def test_a_typed_loyalty_is_the_total_and_moves_with_the_factors_from_then_on(osric):
    tam = hire(osric, osric.employer(), score_loyalty=120)
    assert sum_on_page(osric, tam)[-2:] == ["Shifts and adjustments +65", "Loyalty 120"]
    osric.advance(30)
    assert osric.loyalty(tam) == 125


def test_an_act_that_a_sum_has_since_counted_cannot_be_undone_alone(osric):
    aldric = osric.employer()
    osric.send("edit_employer", aldric, cha=18)
    edit = osric.last_act
    hire(osric, aldric)
    with osric.writing_nothing():
        page = osric.post("undo", edit)
    assert "Tam’s loyalty counts them too" in page
    assert not osric.now(edit).undone


def test_players_learn_nothing_of_the_factors(osric):
    aldric = osric.employer()
    tam = hire(osric, aldric)
    revision = osric.now(osric.campaign).public_revision
    osric.send("factors", tam, **picks(treatment="vicious"))
    assert osric.now(osric.campaign).public_revision == revision
    osric.advance(30)
    assert osric.last_act.public_story == ["30 days passed"]
    assert osric.player(aldric).post("factors", tam).status == 403


def test_the_audit_finds_a_sum_that_the_facts_no_longer_give(osric):
    aldric = osric.employer()
    hire(osric, aldric)
    rows = type(aldric).objects.filter(pk=aldric.pk)
    with direct_writes():
        rows.update(sheet=aldric.sheet | {"cha": 15})
        faults = osric.faults
        rows.update(sheet=aldric.sheet)
    assert faults == ["The factors of Tam’s loyalty are stored as 55, but the facts give 70."]


def test_a_day_that_moves_500_sums_reads_no_more_than_one_that_moves_5(play):
    def reads(count):
        game = play("osric")
        with acting(game.campaign.id, game.user) as act:
            party = act.own(game.party)
            for n in range(count):
                arrivals.enlist(act, f"No. {n}", Position(party, party, Terms()), "hireling")
        game.advance(29)
        form = game.form("advance")
        with CaptureQueriesContext(connection) as queries:
            form.post(days=1)
        assert {game.loyalty(each) for each in Retainer.of(game.campaign)[:5]} == {40}
        return sum(each["sql"].startswith("SELECT") for each in queries)

    assert reads(500) == reads(5)


def test_an_imported_loyalty_is_the_total_and_an_empty_one_is_worked_out(osric):
    bring(osric, "Name,Employer,Class,Level,Loyalty\nTam,Ada,Fighter,1,110\nBo,Ada,Thief,1,\n")
    tam, bo = named(osric, "Tam"), named(osric, "Bo")
    assert [osric.loyalty(tam), osric.loyalty(bo)] == [110, NEW_HENCHMAN]
    osric.send("factors", tam, **picks(training="elite"))
    assert osric.loyalty(tam) == 130
    assert_it_travels_whole(osric)


def test_factors_by_the_api(osric):
    bot, tam = osric.bot(), hire(osric, osric.employer())
    offered = {each["key"]: each["choices"] for each in bot.get("/campaign")["factors"]}
    assert offered["loyalty.discipline"] == ["", "brutal", "indifferent", "fair"]
    bot.post(f"/retainers/{tam.id}/factors", factors=picks(training="elite"))
    bot.post(f"/retainers/{tam.id}/factors", factors=picks(discipline="fair"))
    secrets = bot.get(f"/retainers/{tam.id}")["secrets"]
    assert secrets["scores"] == {"loyalty": NEW_HENCHMAN + 20 + 10}
    assert secrets["counted"]["loyalty"]["training"] == ["Training: Elite", 20]
    for wrong in (picks(service="year_5"), picks(pay="late")):
        assert bot.call("post", f"/retainers/{tam.id}/factors", factors=wrong).status_code == 422


def test_the_calculator_takes_loyalty_as_the_total(client, db):
    asked = {"system": "osric", "check": "loyalty", "retainer": {"loyalty": 105}, "dice": [100]}
    answer = client.post("/api/v1/tools/check", asked, content_type="application/json").json()
    assert answer["outcome"] == "pass"
