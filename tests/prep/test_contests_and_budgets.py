from campaigns.models import Clock
from tests.game import state


def totals(game):
    return [(clock.name, clock.filled) for clock in Clock.of(game.campaign).filter(retired=False)]


def next_round(game):
    return game.open(game.page("prep").soup.select_one("a[href*='contest=']")["href"]).form


def test_an_opposed_check_is_secret_unless_the_gm_says_otherwise(ix):
    player = ix.player(ix.employer())
    form = ix.form("opposed")
    assert "Wins 30% (19/64)" in form.preview(first_ability=1, second_ability=1)
    assert "too few Mastery" in ix.refused(form, second_result="breakthrough").error(
        "second_result"
    )
    form.send(first_name="Spy", first_result="1", second_result="1")
    assert "Spy against The defender: The defender wins on a tie" in ix.page("journal")
    ix.send("opposed", first_name="Wenna", first_result="2", second_result="0", public=True)
    journal = player.page("journal")
    assert "Wenna wins" in journal
    assert "Wenna rolled 2 Successes" in journal
    assert "Spy" not in journal


def test_a_contest_runs_on_two_clocks_and_is_undone_round_by_round(ix):
    before = state(ix.campaign)[Clock]
    sides = {
        "first_name": "Skiff",
        "first_trial": 1,
        "second_name": "Corvette",
        "second_ability": 3,
    }
    ix.send("opposed", goal=3, first_result="2", second_result="1", **sides)
    first_round, stale = ix.last_act, next_round(ix)
    assert (stale.values["first_name"], stale.values["second_ability"]) == ("Skiff", "3")
    next_round(ix).send(first_result="1 failure", second_result="1")
    second_round = ix.last_act
    assert totals(ix) == [("Skiff, against Corvette", 2), ("Corvette, against Skiff", 2)]
    assert "has moved on" in ix.refused(stale)

    next_round(ix).send(first_result="3", second_result="1")
    assert "Skiff wins the contest" in ix.page("journal")
    assert "Roll a round" not in ix.page("prep")
    assert "No such contest" in ix.refused(stale)
    ix.undo()
    ix.post("retire_clock", ix.newest(Clock))
    assert totals(ix) == []
    ix.undo()
    ix.undo(second_round)
    assert [filled for _, filled in totals(ix)] == [2, 1]
    ix.undo(first_round)
    assert state(ix.campaign)[Clock] == before


def test_a_contest_by_the_api(ix):
    bot = ix.bot()
    fields = {"goal": 4, "first_result": "1", "second_result": "0", "second_ability": 3}
    bot.post("/actions/roll-opposed", fields=fields)
    fields = {"contest": bot.get("/clocks")["items"][0]["id"], "first_result": "0"}
    bot.post("/actions/roll-opposed", fields=fields | {"second_result": "6"})
    assert [filled for _, filled in totals(ix)] == [1, 4]


def test_prep_budgets_for_the_party_under_its_house_rules(ix):
    for name, xp in {"Ada": 200, "Bo": 250, "Cy": 300}.items():
        ix.employer(name, xp=xp)
    page = ix.page("prep", nemeses=1, elites=1, talent_tiers=4)
    assert "The party is Veteran" in page
    assert "10 XP 30 XP 50 XP 70 XP" in page
    assert "These foes cost 60 XP Extreme" in page
    assert "Enter a whole number" in ix.page("prep", elites="some")

    ix.form("edit_rules", section="stages").send(per_character=0)
    bot = ix.bot()
    found = bot.get("/budgets", nemeses=2)
    assert (found["stage"], found["budgets"]["hard"], found["rating"]) == ("veteran", 60, "hard")
    assert bot.call("get", "/budgets", elites=-1).json()["field"] == "elites"
    assert ix.player().bot().call("get", "/budgets").status_code == 403


def test_other_games_show_neither(ose):
    page = ose.page("prep")
    assert "Opposed check" not in page
    assert "Encounters" not in page
    assert ose.open(ose.url("opposed")).status == 422


def test_the_calculators_need_no_account(client, db):
    asked = {"system": "ix", "stage": "veteran", "difficulty": "hard", "party": 4}
    assert client.post("/api/v1/tools/budget", asked, "application/json").json() == {"xp": 60}
    assert "cost 90 XP" in client.get("/tools/budget/", asked | {"go": 1, "nemeses": 3}).text
    asked = {"system": "ix", "first": {"ability": 1}, "second": {"ability": 1}}
    odds = client.post("/api/v1/tools/opposed", asked, "application/json").json()["odds"]
    assert odds == {"first": "19/64", "second": "45/64"}
    typed = {"go": 1, "first_ability": 1, "second_ability": 1, "first_result": "0"}
    assert "The side that defends wins" in client.get("/tools/opposed/", typed).text
