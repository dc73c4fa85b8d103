"""Adding, renaming and removing scores, and changing the factors of a sum."""

import pytest

from rules.games import open_rulebook, system_names
from tests.game import state
from tests.house_rules.test_house_rules import edit, editor
from tests.travel import assert_it_travels_whole


def overruled(game, section, **typed):
    """Make a change that upsets someone. Returns what the GM was told beforehand."""
    page = game.refused(editor(game, section), **typed)
    edit(game, section, overrule=True, **typed)
    return page.text


def row_of(game, section, label):
    values = editor(game, section).values
    return next(name.removeprefix("label_") for name, text in values.items() if text == label)


def empty_row(game, section):
    values = editor(game, section).values
    return next(
        n.removeprefix("label_") for n in values if n.startswith("label_") and not values[n]
    )


def test_a_game_with_no_score_gains_one_and_undo_takes_it_away(play):
    game = play("plain")
    aldric = game.employer()
    tam, gone = game.retainer("Tam", aldric), game.retainer("Bo", aldric)
    game.send("dismiss", gone)
    before = state(game.campaign)
    assert "Loyalty is gained: Tam (7)." in overruled(game, "scores", label_0="Loyalty")
    game.send("shift", tam, by=2, reason="A gift")
    game.send("rehire", gone, employer=aldric)
    assert [game.loyalty(tam), game.loyalty(gone)] == [9, 7]
    assert "Added to the rules" in game.page("retainer", tam)
    assert_it_travels_whole(game)
    for _ in range(3):
        game.undo()
    assert state(game.campaign) == before


def test_a_renamed_score_keeps_its_values(ose):
    tam = ose.retainer("Tam", ose.employer(), score_loyalty=9)
    edit(ose, "scores", label_0="Devotion")
    assert "Devotion 9" in ose.page("retainer", tam)


def test_a_removed_score_takes_its_check_and_its_answers_and_undo_brings_them_back(ose):
    tam = ose.retainer("Tam", ose.employer(), wage="1", per="day", payday="day", autopay="")
    ose.advance(2)
    assert "Loyalty −1" in ose.page("rulings")
    before = state(ose.campaign)
    assert "Loyalty is lost: Tam (7)." in overruled(ose, "scores", label_0="")
    assert ose.rulings == [("Tam", "late_pay")]
    assert "Late pay: removed Loyalty −1." in ose.page("journal")
    for page in (ose.page(), ose.page("rulings"), ose.page("retainer", tam)):
        assert "Loyalty −1" not in page.text.replace("removed Loyalty −1", "")
        assert "Loyalty check" not in page
    assert ose.faults == []
    assert_it_travels_whole(ose)
    ose.undo()
    assert state(ose.campaign) == before


def test_a_score_that_was_removed_starts_afresh_when_it_is_put_back(ose):
    tam = ose.retainer("Tam", ose.employer(), score_loyalty=11)
    overruled(ose, "scores", label_0="")
    assert ose.offer(ose.candidate(), "6 6") == "eager"
    overruled(ose, "scores", **{f"label_{empty_row(ose, 'scores')}": "Loyalty"})
    assert list(ose.now(tam).scores.values()) == [7]


def test_a_stored_score_becomes_a_sum_and_then_a_stored_score_again(ose):
    tam = ose.retainer("Tam", ose.employer(), score_loyalty=11)
    ose.advance(10)
    edit(ose, "loyalty_factors", label_0="Service", follows_0="service")
    grade = {"label_0": "A week", "adds_0": 3, "days_0": 7}
    assert "Tam (11 to 14)" in overruled(ose, "loyalty_factor_service", **grade)
    assert ose.loyalty(tam) == 14
    assert_it_travels_whole(ose)
    assert "Tam (14 to 11)" in overruled(ose, "loyalty_factors", label_0="")
    assert (ose.loyalty(tam), ose.now(tam).counted) == (11, {})


@pytest.mark.parametrize(
    ("section", "label", "column", "value", "total"),
    [
        ("loyalty_factor_training", "Veteran", "adds", 25, 80),
        ("loyalty_factor_training", "Veteran", "label", "", 55),
        ("loyalty_factors", "Time served", "label", "", 70),
    ],
)
def test_a_sum_follows_its_factors_as_previewed(play, section, label, column, value, total):
    game = play("osric")
    tam = game.retainer("Tam", game.employer(), kind="retainer")
    game.send("factors", tam, **{"loyalty.training": "veteran"})
    told = overruled(game, section, **{f"{column}_{row_of(game, section, label)}": value})
    assert f"Loyalty changes: Tam (65 to {total})." in told
    assert game.loyalty(tam) == total
    is_offered = (section, column) != ("loyalty_factor_training", "label")
    assert game.form("factors", tam).values["loyalty.training"] == ("veteran" if is_offered else "")
    game.undo()
    assert game.loyalty(tam) == 65


@pytest.mark.parametrize(
    "name", [n for n in system_names() if "scores" in open_rulebook(n).sections]
)
def test_any_game_can_lose_all_of_its_scores(name):
    book = open_rulebook(name)
    system = book.system(frozenset(), book.amended({}, {"scores": {"rows": []}}))
    assert system.scores.tracks == {}
    assert not [check for check in system.scores.checks.values() if check.track]
    assert '"do":"shift' not in system.book.model_dump_json()
