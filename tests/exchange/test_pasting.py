"""Stat blocks and names, pasted into a campaign."""

from retainers.models import Retainer
from tests.exchange.test_roster_import import bring, named
from tests.exchange.test_stat_blocks import TAM
from tests.game import GP, state


def test_pasted_candidates_are_hidden_and_bring_their_morale(ose):
    aldric, place = ose.employer(level=3), ose.now(ose.campaign).place
    player = ose.player(aldric)
    shown = bring(ose, f"{TAM}, 2 gp/day\n3 guards: AC 7, HP 4, ML 9", place=place.id.hex)
    assert "2 candidates" in shown
    assert "AC 4 · THAC0 19 · 1d6" in ose.page("hiring")
    assert "Tam" not in player.page("journal")
    tam, guards = named(ose, "Tam"), named(ose, "Guards")
    assert (tam.status, tam.place_id, tam.revealed) == ("candidate", place.id, False)
    ose.offer(tam, "5 5")
    ose.offer(guards, "5 5", wage="3", per="day", upkeep="0")
    ose.advance(1)
    assert (ose.loyalty(tam), ose.service(tam).wage) == (8, 2 * GP)
    assert (ose.now(guards).scores, ose.owed(guards)) == ({"morale": 9}, 9 * GP)


def test_a_candidate_with_no_printed_wage_asks_that_of_their_job_or_level(ose):
    bring(ose, "Odo, Cleric 2\nPell (torchbearer)\n2 guards", place=ose.town.id.hex)
    asked = [(each.asks["wage"], each.asks["per"]) for each in Retainer.of(ose.campaign)]
    assert asked == [(2 * GP, "day"), (20, "day"), (3 * GP, "month")]


def test_one_undo_takes_a_paste_back(ose):
    before = state(ose.campaign)
    bring(ose, "Tam, Pell and Odo", place=ose.now(ose.campaign).place.id.hex)
    assert Retainer.of(ose.campaign).candidates().count() == 3
    ose.undo()
    assert state(ose.campaign) == before


def test_names_enter_someones_service(ose):
    aldric = ose.employer()
    bring(ose, "Tam, Pell and Odo", serves_=aldric.id.hex)
    assert [ose.service(each).employer for each in Retainer.of(ose.campaign)] == [aldric] * 3


def test_by_the_api_with_its_preview(ose):
    aldric, bot = ose.employer(), ose.bot()
    text = "Tam: AC 11, HP 6"
    with ose.writing_nothing():
        preview = bot.post("/import/preview", text=text)
        assert preview["faults"] == ["Tam, AC: Say which way AC counts in this file."]
        assert "ascending" in {each["key"]: each for each in preview["questions"]}["ac"]["options"]
        assert bot.call("post", "/import", text=text).status_code == 422
    done = bot.post("/import", text=text, answers={"ac": "ascending"}, employer=str(aldric.id))
    tam = named(ose, "Tam")
    assert (done["retainers"], ose.service(tam).employer) == ([str(tam.id)], aldric)
    assert "AC 8" in ose.page("roster")
