"""How an offer is weighed and rolled for, and the caps on a retinue."""

from fractions import Fraction

import pytest

from rules.calendar import Calendar
from rules.checks import Situation
from rules.games import load_system, open_rulebook
from rules.offers import Offer
from rules.terms import Terms

HALF = Fraction(1, 2)
ASKS = Terms(100, "day", HALF)


def proposed(game, terms, asks=ASKS):
    return load_system(game).hiring.proposal(Offer(terms, asks, Calendar()))


@pytest.mark.parametrize(
    ("terms", "step"),
    [
        (ASKS, 0),
        (Terms(500, "day", HALF), 2),
        (Terms(150, "day", HALF), 1),
        (Terms(149, "day", HALF), 0),
        (Terms(100, "day", Fraction(1)), 1),
        (Terms(79, "day", HALF), -1),
        (Terms(100, "day"), -2),
        (Terms(200, "day"), 0),
        (Terms(700, "week", HALF), 0),
        (Terms(100, "week", HALF), -2),
        (Terms(4500, "month", HALF), 1),
        (Terms(2100, "adventure", HALF), 2),
    ],
)
def test_an_offer_proposes_its_generosity(terms, step):
    assert proposed("ose", terms) == {"generosity": step}


def test_an_offer_proposes_ticks():
    assert proposed("osreign", Terms(100, "day", Fraction(1))) == {
        "generous": False,
        "full_share": True,
        "stingy": False,
    }
    assert proposed("osreign", Terms(150, "day", HALF))["generous"]
    stingy = proposed("osreign", Terms(50, "day", HALF))
    assert stingy == {"generous": False, "full_share": False, "stingy": True}


def test_a_wage_that_nobody_asked_for_counts_only_where_the_game_says_what_one_is_worth():
    asks = Terms(share=Fraction(3, 20))
    paid = Terms(50, "day", Fraction(3, 20))
    assert proposed("bfrpg", paid, asks) == {"generosity": 1}
    assert proposed("ose", paid, asks) == {"generosity": 0}


@pytest.mark.parametrize(
    ("level", "cha", "options", "percent"),
    [
        (1, 14, {"signing": 250, "magic_items": 1}, 30 + 15 + 15 + 10),
        (1, 10, {}, 30),
        (1, 10, {"signing": 109}, 30),
        (1, 10, {"signing": 5000}, 60),
        (2, 10, {"signing": 250}, 35),
        (1, 3, {"no_board": True}, 0),
        (1, 18, {"signing": 400, "magic_items": 2}, 100),
    ],
)
def test_a_percentage_is_built_from_the_offer(level, cha, options, percent):
    osric = load_system("osric")
    employer = osric.sheets.employer_sheet({"cha": cha})
    candidate = osric.sheets.retainer_sheet({"level": level})
    prepared = osric.hiring.prepare(Situation(employer, candidate, options=options))
    accepted = sum(prepared.resolve([roll]).outcome == "accept" for roll in range(1, 101))
    assert (accepted, prepared.chance_of_passing) == (percent, Fraction(percent, 100))


@pytest.mark.parametrize(
    ("game", "cha", "cap"),
    [("bfrpg", 13, 5), ("bfrpg", 3, 1), ("osric", 17, 10), ("osric", 11, 4), ("knave", 2, 2)],
)
def test_the_cap_on_number(game, cha, cap):
    system = load_system(game)
    assert system.leadership.capacity(system.sheets.employer_sheet({"cha": cha})) == cap


@pytest.mark.parametrize(
    ("game", "level", "following"),
    [
        ("bfrpg", 5, [0, 1, 2]),
        ("bfrpg", 2, [0, 1]),
        ("bfrpg", 1, []),
        ("acks", 2, [0, 1]),
        ("ose", 2, [0, 1, 2]),
        ("osric", 1, [0, 1, 2, 3]),
    ],
)
def test_the_cap_on_level(game, level, following):
    system = load_system(game)
    employer, objection = (
        system.sheets.employer_sheet({"level": level}),
        system.leadership.objection,
    )
    sheets = (system.sheets.retainer_sheet({"level": n}) for n in range(4))
    assert [each["level"] for each in sheets if not objection(employer, each)] == following


@pytest.mark.parametrize("game", ["cairn", "mausritter", "dnd5e", "plain"])
def test_a_game_with_no_roll_and_no_cap(game):
    system = load_system(game)
    assert system.hiring is None
    assert system.leadership.capacity(system.sheets.employer_sheet({})) is None


@pytest.mark.parametrize(
    ("game", "shares"),
    [("osric", ["1/2", "1/4", "0"]), ("bfrpg", ["3/20", "0", "0"]), ("cairn", ["0", "0", "0"])],
)
def test_shares_by_kind(game, shares):
    usual = load_system(game).recruiting.usual_terms
    assert [str(usual(kind).share) for kind in ("retainer", "hireling", "mercenary")] == shares


def test_with_no_hiring_roll_nobody_asks_about_a_reputation():
    book = open_rulebook("ose")
    without = book.system(frozenset(), book.amended({}, {"hiring": {"in_use": False}}))
    usual = load_system("ose")
    left = Situation(usual.sheets.employer_sheet({}), usual.sheets.retainer_sheet({}))
    assert [len(each.react("left_aggrieved", left)) for each in (usual, without)] == [1, 0]
    assert "reputation" not in without.sheets.employer_sheet({})
