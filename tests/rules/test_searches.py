import json
import re
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from rules.capabilities.recruiting import MOST_SHOWN, Search
from rules.engines.classic.book import ClassicBook
from rules.games import load_system, open_rulebook, system_names
from rules.refusal import Refusal
from rules.searches import by_week

GP = 100
CLASSIC = [key for key in system_names() if isinstance(open_rulebook(key).book, ClassicBook)]


def as_begun(game):
    switches = load_system(game).switches
    return load_system(game, frozenset(key for key, each in switches.items() if each.on_at_first))


def search(system, source, size, job="", *, level=5, seed=0, weeks=3, **dice):
    """The result, and each applicant with their wait."""
    system = as_begun(system) if isinstance(system, str) else system
    recruiting, party = system.recruiting, [system.sheets.employer_sheet({"level": level})]
    asked, rng = Search(source, size, job, party, weeks=weeks), Random(seed)
    result = recruiting.plan(asked).roll(rng, dice, system.coinage, 7)
    return result, recruiting.turnout(asked, result, recruiting.generator(rng))


def people(*where, times=30, **how):
    return [each for seed in range(times) for _, each in search(*where, seed=seed, **how)[1]]


def house(game, *changes):
    """The game after each change in turn: a section's key, and what to do to its rows."""
    book, rules = open_rulebook(game), {}
    for key, change in changes:
        table = json.loads(json.dumps(book.table(rules, key)))
        rules = book.amended(rules, {key: table | {"rows": change(table["rows"])}})
    return book.system(frozenset(), rules)


def without(key):
    return lambda rows: [row for row in rows if row["key"] != key]


def setting(key, **values):
    return lambda rows: [row | values if row["key"] == key else row for row in rows]


@pytest.mark.parametrize("game", system_names())
def test_every_job_that_a_game_lists_can_be_found_with_a_whole_sheet(game):
    system, found = load_system(game), set()
    recruiting, size = system.recruiting, list(system.recruiting.sizes)[-1]
    for source in recruiting.sources:
        for job in recruiting.jobs_at(source, size):
            for each in recruiting.applicants(
                Search(source, size, job), 1, recruiting.generator(Random(0))
            ):
                assert system.sheets.retainer_profile(each.sheet, each.kind).title
                is_paid_daily = (each.kind, each.asks.per) == ("hireling", "day")
                share = Fraction(1, 4) if game == "osric" and is_paid_daily else 0
                assert each.kind == "retainer" or each.asks.share == share
                found.add(job)
    assert recruiting.jobs.keys() - found <= {getattr(system.sheets, "classless", "")}
    assert recruiting.jobs


@pytest.mark.parametrize("game", CLASSIC)
def test_a_games_own_jobs_name_nothing_that_its_sheets_lack(game):
    system = as_begun(game)
    rules, fields = system.book.applicants, system.sheets.retainer_layout.by_key
    for key, job in rules.jobs.items():
        assert [k for k, v in job.sheet.items() if k not in fields or fields[k].fault(v)] == [], key
        assert job.morale is None or job.kind in system.scores.tracks["morale"].kinds, key
    assert rules.class_odds.keys() <= system.book.classes.keys()


@pytest.mark.parametrize("game", system_names())
def test_no_candidate_speaks_of_a_coin_that_their_game_may_lack(game):
    tables = load_system(game).recruiting.generator(Random(0)).tables
    text = tables.model_dump_json(exclude={"names"})
    coins = r"(?i)\b(?:[cegps]p|penny|pennies|(?:gold|silver|copper) (?:piece|coin)s?)\b"
    assert re.findall(coins, text) == []


def test_an_ordinary_person_asks_no_share_unless_sought_as_an_adventurer():
    crowd = people("ose", "tavern", "large")
    assert {(bool(each.sheet["level"]), each.kind, each.asks.share) for each in crowd} == {
        (False, "hireling", 0),
        (True, "retainer", Fraction(1, 2)),
    }
    normal = people("ose", "tavern", "small", "normal", times=3)
    assert {(e.sheet["level"], e.kind, e.asks.share) for e in normal} == {
        (0, "retainer", Fraction(1, 2))
    }


def test_a_job_brings_its_kind_wage_gear_and_sheet():
    for each in people("osreign", "tavern", "small", "man_at_arms", times=3):
        assert (each.kind, each.asks.wage, each.asks.per) == ("mercenary", 3 * GP, "day")
        assert (each.sheet["trade"], each.sheet["armour"]) == ("Man-at-arms", "leather")
        assert each.personality.gear.startswith("Leather armour, shield, spear, ")


def test_a_search_for_a_class_finds_only_that_class_and_a_rare_one_seldom():
    clerics = people("ose", "guild", "small", "cleric", level=2)
    assert {(e.sheet["class"], e.sheet["level"]) for e in clerics} == {("cleric", 1), ("cleric", 2)}
    found = [search("ose", "guild", "small", "elf", chance=[n], number=[2])[0] for n in (25, 26)]
    assert [each.heads for each in found] == [2, 0]


def test_ix_offers_its_roles():
    found = people("ix", "tavern", "small", "physician", times=3)
    assert {(each.sheet["role"], each.asks.wage) for each in found} == {("Physician", 10 * GP)}


@pytest.mark.parametrize(
    ("heads", "weeks"),
    [(22, (11, 5, 6)), (0, (0, 0, 0)), (1, (1, 0, 0)), (2, (1, 1, 0)), (3, (2, 1, 0))],
)
def test_a_markets_hirelings_come_over_three_weeks(heads, weeks):
    assert by_week(heads) == weeks


def test_troops_come_as_groups_and_the_fee_is_for_each_week():
    dice = {"number": [20, 2], "fee": [3]}
    result, found = search("acks", "market", "i", "heavy_infantry", **dice)
    assert [(wait, each.heads) for wait, each in found] == [(7, 11), (14, 5), (21, 6)]
    assert result.price == 3 * (3 + 15) * GP
    result, found = search("acks", "market", "i", "heavy_infantry", weeks=1, **dice)
    assert ([each.heads for _, each in found], result.price) == ([11], 18 * GP)
    assert (found[0][1].asks.wage, found[0][1].scores) == (12 * GP, {"morale": 0})


def test_of_many_henchmen_only_a_few_are_written_out():
    result, found = search("acks", "market", "i", "henchman_1", number=[10] * 5)
    assert (result.heads, len(found)) == (50, MOST_SHOWN)
    assert {(e.sheet["level"], e.asks.wage, e.heads) for _, e in found} == {(1, 25 * GP, 1)}


def test_a_small_market_may_have_nobody():
    found = [search("acks", "market", "v", "henchman_1", chance=[n])[0] for n in (65, 66)]
    assert [each.heads for each in found] == [1, 0]
    assert "sage" not in load_system("acks").recruiting.jobs_at("market", "vi")


def test_real_dice_for_a_roll_that_the_search_lacks_are_refused():
    with pytest.raises(Refusal, match="not rolled") as caught:
        search("acks", "market", "i", "sage", chance=[5])
    assert caught.value.field == "chance_dice"


@pytest.mark.parametrize(
    ("source", "faces", "heads", "price"),
    [("notice", [3] * 10, 9, 50), ("crier", [1], 0, 10), ("agents", [1] * 5, 3, 300)],
)
def test_osrics_methods_draw_a_percentage_of_a_citys_thirty(source, faces, heads, price):
    result, found = search("osric", source, "city", number=faces, days=[1, 4])
    assert ([wait for wait, _ in found], result.price) == ([5] * heads, price * GP)


def test_osrics_henchmen_are_of_a_level_that_follows_the_employers():
    def levels(level):
        crowd = people("osric", "agents", "great_city", level=level)
        return Counter(each.sheet["level"] for each in crowd)

    assert [sorted(levels(level)) for level in (6, 7, 13)] == [[1], [1, 2], [1, 2, 3]]


@pytest.mark.parametrize(
    ("game", "hired", "days", "cost"),
    [
        ("cairn", ["Bodyguard", "Local guide"], 7, 105),
        ("dnd5e", ["Guide", "Artisan", "Porter", "Porter", "Laborer"], 10, 46 * GP),
    ],
)
def test_price_lists_give_the_books_sums(game, hired, days, cost):
    troops = load_system(game).recruiting.troops
    assert {troops[name].terms.per for name in hired} == {"day"}
    assert days * sum(troops[name].terms.wage for name in hired) == cost


def test_a_mercenarys_wage_and_morale_go_by_ancestry():
    troops = load_system("bfrpg").recruiting.troops
    names = ("Heavy foot", "Dwarf heavy foot", "Orc heavy foot")
    assert [(troops[name].terms.wage // GP, troops[name].scores["morale"]) for name in names] == [
        (3, 8),
        (6, 9),
        (2, 8),
    ]


def test_fifth_editions_three_stat_blocks():
    system = load_system("dnd5e")
    troops = [system.recruiting.troops[name] for name in ("Porter", "Warrior infantry", "Guard")]
    profiles = [
        system.sheets.retainer_profile(system.sheets.retainer_sheet(each.sheet), each.kind)
        for each in troops
    ]
    assert [(each.line[:5], each.hp_max) for each in profiles] == [
        ("AC 10", 4),
        ("AC 13", 9),
        ("AC 16", 11),
    ]


def test_a_place_from_before_its_game_had_sizes_is_next_to_the_line():
    size_of = load_system("acks").recruiting.size_of
    assert [size_of("", False), size_of("", True), size_of("ii", True)] == ["v", "iv", "ii"]


def test_a_size_can_be_removed_though_a_gms_own_numbers_name_it():
    numbers = ("job_numbers", setting("knight", number="2; city: 5; town: 3"))
    system = house("mausritter", numbers, ("sizes", without("city")))
    size = system.recruiting.size_of("city", large=True)
    assert (size, search(system, "tavern", size, "knight")[0].heads) == ("town", 3)


def test_a_job_can_be_added_given_a_sheet_and_removed():
    added = (
        "jobs",
        lambda rows: [*rows, {"label": "Rat-fighter", "kind": "mercenary", "wage": "7"}],
    )
    sheet = ("job_sheets", setting("rat_fighter", sheet="STR: 12; damage: d8", hit_points="9"))
    (each,) = people(
        house("cairn", added, sheet), "tavern", "small", "rat_fighter", number=[1], times=1
    )
    assert (each.asks.wage, each.sheet["str"], each.sheet["hp_max"]) == (7, 12, 9)
    gone = house("cairn", added, sheet, ("jobs", without("rat_fighter")))
    assert "rat_fighter" not in gone.recruiting.jobs


def test_with_no_jobs_and_no_classes_ordinary_people_still_turn_up():
    crowd = people(house("plain", ("jobs", lambda rows: [])), "tavern", "small", times=3)
    assert {(each.kind, each.asks.wage) for each in crowd} == {("hireling", GP)}
    assert all(each.sheet["trade"] for each in crowd)


def test_a_file_that_names_a_size_that_it_lacks_is_refused_by_its_key():
    data = open_rulebook("plain").book.model_dump(mode="json")
    data["applicants"]["jobs"]["guide"]["number"] = {"city": "d6"}
    with pytest.raises(ValueError, match=r"applicants\.jobs\.guide\.number: “city” is not a size"):
        ClassicBook.model_validate(data)
