import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from retainers.models import Retainer
from rules.capabilities.recruiting import Search
from rules.games import load_system, open_rulebook
from rules.house import files
from rules.refusal import Refusal
from tests.game import EVERY_GAME, GP
from tests.retainers.test_blitz import Captain
from tests.visitor import words


def editor(game, section):
    return game.form("edit_rules", section=section)


def edit(game, section, **typed):
    editor(game, section).send(**typed)
    game.campaign = game.now(game.campaign)


def only_row(game, section, **row):
    """Empty the first box of every row, and type one in their place."""
    first = next(iter(row))
    emptied = {name: "" for name in editor(game, section).values if name.startswith(f"{first}_")}
    return emptied | {f"{name}_0": value for name, value in row.items()}


def applicants(game):
    game.form("search", game.town, source="tavern").send()
    return Retainer.of(game.campaign).filter(status="candidate")


@pytest.mark.parametrize("system", EVERY_GAME)
def test_every_form_saved_as_it_stands_changes_nothing(play, system):
    game, book = play(system), open_rulebook(system)
    with game.writing_nothing():
        for key, section in book.sections.items():
            if not section.is_extra:
                editor(game, key).send()
    page, rules = game.player().page("rules", section="all"), game.campaign.system
    assert [text for text in (rules.credit, *rules.rulings) if text not in page] == []


def test_new_bands_change_play_and_old_rolls_read_as_they_did(ose):
    aldric = ose.employer()
    assert ose.offer(ose.candidate("Pell"), "4 4") == "reroll"
    before = words(ose.page("journal").soup.select_one(".roll"))
    preview = editor(ose, "hiring").preview(to_2=6, from_3=7)
    assert "Accepts 25%" in preview
    assert "Accepts 56%" in preview
    edit(ose, "hiring", to_2=6, from_3=7, label_2="Dithers")
    assert ose.offer(ose.candidate("Wenna"), "4 4", employer=aldric) == "accept"
    assert words(ose.page("journal").soup.select(".roll")[-1]) == before
    page = ose.player().page("rules", section="hiring")
    assert "house rule" in words(page.soup.select_one("#hiring"))
    assert "Edit" not in page


def test_a_change_can_be_undone_or_reset(ose):
    edit(ose, "name", name="Hallowmere Hack")
    assert "Hallowmere Hack" in ose.page()
    ose.undo()
    assert "Hallowmere Hack" not in ose.page()
    edit(ose, "name", name="Hallowmere Hack")
    edit(ose, "name", name="", reset=1)
    assert ose.campaign.house_rules == {}


def test_undo_does_not_reach_across_a_change_of_rules(ose):
    edit(ose, "classes", label_8="Bard", hit_die_8=6, xp_8="1,000, 2,000")
    change = ose.last_act
    ose.retainer("Wenna", ose.party, **{"class": "bard"})
    assert "1,000 XP to level 2" in ose.page("retainer", ose.newest(Retainer))
    assert ose.post("undo", change).status == 422


def test_an_editor_opened_before_another_change_is_refused_once(ose):
    form = editor(ose, "name")
    edit(ose, "name", name="Theirs")
    ose.refused(form, name="Mine").form.send()
    assert ose.now(ose.campaign).system.name == "Mine"


@pytest.mark.parametrize(
    ("system", "section", "typed", "message"),
    [
        ("ose", "hiring", {"from_2": 7}, "gap between “Refuses” and “Undecided”"),
        ("ose", "hiring", {"from_2": 5}, "“Refuses” and “Undecided” overlap at 5"),
        ("ose", "hiring", {"dice": "40d100"}, "The limit is 30 dice"),
        ("ose", "loyalty_check", {"tone_1": "good"}, "the pass, and then the one that fails"),
        ("ose", "loyalty_shifts", {"least": 12}, "Lowest must be below Highest"),
        ("ose", "coins", {"main": "groat"}, "“groat”, is not written as any"),
        ("ose", "coins", {"code_0": "gp"}, "“gp” is there twice"),
        ("ose", "classes", {"label_0": ""}, "The first row is for those with no class"),
        ("ose", "wages", {"value_1": "3 groats"}, "Row 2: Wage: “groats” is not a coin"),
        ("ix", "dice", {"boon": ""}, "Boon die can’t be left empty"),
        ("ix", "difficulties", {"dice_1": ""}, "needs a row for 2"),
        ("blitz", "roles", {"label_0": ""}, "not added or removed"),
    ],
)
def test_rules_that_cannot_work_are_refused_by_name(play, system, section, typed, message):
    game = play(system)
    assert message in game.refused(editor(game, section), **typed).error()


def test_an_ix_score_cannot_outgrow_the_limit_on_dice(ix):
    assert ix.refused(editor(ix, "morale_shifts"), most=50).error("most") == "The most is 10."


def test_a_coin_worth_nothing_is_refused(ose):
    assert ose.refused(editor(ose, "coins"), value_3=0).error("value_3")


def test_a_narrower_range_names_whom_it_affects(ose):
    wenna = ose.retainer("Wenna", ose.party, score_loyalty=11)
    page = ose.refused(editor(ose, "loyalty_shifts"), most=9)
    assert page.error() == "Loyalty changes: Wenna (11 to 9)."
    page.form.send(overrule=True)
    assert ose.loyalty(wenna) == 9
    assert "11 to 9" not in ose.player().page("journal")
    ose.undo()
    assert ose.loyalty(wenna) == 11


def test_a_removed_class_names_whom_it_affects(ose):
    wenna = ose.retainer("Wenna", ose.party, **{"class": "cleric"})
    page = ose.refused(editor(ose, "classes"), label_2="")
    assert page.error() == "Cleric becomes Normal human: Wenna."
    page.form.send(overrule=True)
    assert ose.sheet(wenna)["class"] == "normal"
    assert "Normal human 1" in ose.page()


def test_the_preview_and_the_journal_say_what_each_value_was_and_is(ose):
    form = editor(ose, "wages").fill(upkeep="7 sp")
    assert "“Upkeep a day” is now 7 sp (was 5 sp)." in form.preview()
    form.send()
    edit(ose, "capacity", value_3=9)
    edit(ose, "classes", label_2="")
    journal = ose.player().page("journal")
    assert "“Upkeep a day” is now 7 sp (was 5 sp)." in journal
    assert "for the row “From CHA 9”, “Retainers” is now 9 (was 4)." in journal
    assert "Classes: removed Cleric" in journal


def test_other_coins_are_announced_and_move_no_balance(ose):
    wenna = ose.retainer("Wenna", ose.party, wage="5 sp")
    ose.advance(1)
    page = ose.refused(editor(ose, "coins"), value_3=5)
    assert "Wenna’s wage (5 sp as 10 sp)" in page.error()
    page.form.send(overrule=True)
    assert ose.owed(wenna) == GP // 2
    assert "Pay 10 sp" in ose.page()


def test_a_percentile_loyalty_check(ose):
    edit(ose, "loyalty_shifts", least=0, most=100, label_4="A gift", by_4=5)
    edit(ose, "loyalty_start", **only_row(ose, "loyalty_start", **{"from": 3, "value": 50}))
    edit(ose, "loyalty_words", from_5=55, value_5="bought")
    edit(
        ose,
        "own_check_1",
        label="Faith",
        dice="d%",
        adds_score=True,
        roll_under=True,
        label_0="Keeps faith",
        tone_0="good",
        effect_0="+1",
        label_1="Breaks faith",
        tone_1="bad",
        effect_1="leaves",
    )
    wenna = ose.retainer("Wenna", ose.employer())
    ose.send("shift", wenna, cause="loyalty.a_gift")
    assert "Faith 55%" in ose.page()
    assert "bought" in ose.page("retainer", wenna)
    assert ose.check(wenna, "55", "own_check_1") == "keeps_faith"
    assert ose.check(wenna, "57", "own_check_1") == "breaks_faith"
    ose.rule(wenna, "Leaves")
    edit(ose, "own_check_1", reset=1)
    assert "Faith check: breaks faith" in ose.page("retainer", wenna)


def test_a_game_with_only_daily_wages(play):
    game = play("acks")
    edit(game, "shares", junior_share="0", equal_share="0", for_retainers=False)
    edit(game, "wages", per="day", **only_row(game, "wages", **{"from": 0, "value": "3 sp"}))
    game.employer(level=3)
    hire = applicants(game)[0]
    game.offer(hire, "5 5")
    game.settle(days=10, coins="900")
    assert (game.service(hire).wages_posted, game.took(hire)) == (3 * GP, 0)
    assert game.sheet(hire)["xp"] == 0


def test_the_cha_tables_and_the_morale_check(ose):
    aldric = ose.employer()
    edit(ose, "reaction", value_2=3)
    edit(ose, "capacity", value_3=1)
    assert ose.offer(ose.candidate(), "3 3") == "accept"
    assert "1 of 1" in ose.refused(ose.form("enlist"), name="Pell", employer=aldric).error()
    edit(ose, "morale_check", base=-3)
    guards = ose.retainer("Guards", aldric, kind="mercenary")
    assert ose.check(guards, "3 3", "morale") == "break"


def test_the_candidate_tables_and_price_lists(ose):
    ose.employer()
    edit(ose, "names", given="Bob", family="Smith\r\n")
    edit(ose, "quirks", looks="Tall.")
    edit(ose, "trades", **only_row(ose, "trades", name="Eel catcher"))
    edit(ose, "mercenaries", monthly_0="human: 7 gp")
    edit(ose, "specialists", name_12="Bard", value_12="9")
    system = ose.campaign.system
    found = system.recruiting.applicants(
        Search("tavern", "small"), 20, system.recruiting.generator(Random(0))
    )
    levies = [each for each in found if not each.sheet["level"]]
    assert {(each.personality.name, each.sheet["trade"]) for each in levies} == {
        ("Bob Smith", "Eel catcher")
    }
    assert applicants(ose)[0].character.startswith("Tall.")
    assert [system.recruiting.troops[name].terms.wage for name in ("Archer", "Bard")] == [
        7 * GP,
        9 * GP,
    ]


def test_ixs_dice_and_tables(ix):
    edit(ix, "dice", ability="ssss", mastery="SSSS", trial="blank")
    edit(ix, "difficulties", value_1="Middling")
    edit(ix, "packages", loyalty_0=4)
    edit(ix, "wages", **{f"wage_{n}": "77" for n in range(len(ix.campaign.system.book.tiers))})
    edit(ix, "hazard_pay", value_1="Dicey")
    edit(ix, "xp", session_xp=40)
    wenna = ix.retainer("Wenna", ix.employer())
    assert (ix.loyalty(wenna), ix.service(wenna).wage) == (4, 77 * GP)
    check = ix.page("check", wenna, check="dedication")
    assert "100%" in check
    assert "Middling" in check
    assert "Dicey" in ix.page("terms", wenna)
    assert "40 XP to each" in ix.settle(days=1)


def test_blitzs_combos_and_tables(blitz):
    edit(blitz, "combos", set=2)
    edit(blitz, "classes", capacity_0="1: 1")
    edit(blitz, "roles", hits_on_1=3)
    knight = Captain(blitz)
    knight.recruit("blade")
    assert "Capacity is 1" in knight.refused("recruit")
    assert knight.give("roll", dice="33")[0].endswith("1 hit and a Set")


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "```toml\n" + text.replace("value = 1000", 'value = "1000"') + "```\n",
    ],
)
def test_house_rules_pass_from_one_group_to_another(play, saved):
    ours, theirs = play(), play()
    ours.send("settings", switch_ascending_ac=True)
    edit(ours, "coins", code_3="sł", name_3="szeląg")
    edit(ours, "names", given="Zoë\nBob")
    edit(ours, "own_check_1", label="Nerve")
    edit(theirs, "name", name="To be replaced")
    theirs.send("upload_rules", text=saved(ours.player().page("download_rules").html))
    got = theirs.now(theirs.campaign)
    assert (got.house_rules, got.switches) == (ours.campaign.house_rules, ["ascending_ac"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = ose", "not a TOML file"),
        ("x = " + "[" * 5_000, "8 levels"),
        ('game = "ix"', "are for “ix”"),
        ('format = 2\ngame = "ose"', "newer"),
        ('game = "ose"\noptions = ["x"]', "no option called “x”"),
        ('game = "ose"\n[sections.dragons]', "no section called “dragons”"),
        ('game = "ose"\n[sections.hiring]\ndie = "d6"', "“die” is not one of"),
        ('game = "os\ufffd"', "Save it as UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(ose, text, message):
    assert message in ose.refused(ose.form("upload_rules"), text=text).error()


def test_the_file_in_the_docs_warns_of_lost_odds_and_can_stretch_scores(ose, pytestconfig):
    wenna = ose.retainer("Wenna", ose.party)
    text = (pytestconfig.rootpath / "docs/house-rules.md").read_text().split("```")[1]
    page = ose.refused(ose.form("upload_rules"), text=text.removeprefix("toml"))
    assert "Wenna (58% to 7%)" in page.error()
    page.form.send(stretch=True, overrule=True)
    assert ose.loyalty(wenna) == 50
    assert "The faith check" in ose.page("rules")
    ose.refused(editor(ose, "loyalty_shifts"), reset=1).form.send(overrule=True)
    assert ose.loyalty(wenna) == 12


def test_house_prices_keep_their_worth_when_the_coins_change(ose):
    edit(ose, "wages", upkeep="7 sp")
    edit(ose, "coins", code_3="s", value_3=5)
    assert ose.campaign.system.recruiting.usual_terms("retainer").upkeep == 70
    assert "14 s" in ose.page("rules", section="wages")


def test_a_lower_capacity_names_those_past_it(ose):
    ose.retainer("Wenna", ose.employer())
    assert "Aldric (1 of 0)" in ose.refused(editor(ose, "capacity"), value_3=0).error()


JUNK = st.sampled_from(
    [0, -1, 1, 2, 100, 10**30, 1.5, True, "", "x", "1", "d4", "a: 1", [], {}, [{}]]
)


@pytest.mark.parametrize("system", EVERY_GAME)
@settings(max_examples=120)
@given(data=st.data())
def test_any_table_is_refused_or_gives_a_game_that_can_be_played(system, data):
    book = open_rulebook(system)
    key = data.draw(st.sampled_from(list(book.sections)))
    table = json.loads(json.dumps(book.table({}, key)))
    table |= {"label": "Own"} if book.sections[key].is_extra else {}
    part = data.draw(st.sampled_from([table, *table.get("rows", ())[:3]]))
    part[data.draw(st.sampled_from(list(part)))] = data.draw(JUNK)
    try:
        house = book.amended({}, {key: table})
    except Refusal:
        return
    assert (
        book.amended({}, files.read(files.write(system, [], house), system, []).sections) == house
    )
    game = load_system(system, house=json.dumps(house))
    assert game.usual_odds().keys() >= {check.label for check in game.every_check().values()}
    level = game.sheets.employer_layout.level_field
    party = [game.sheets.employer_sheet({"level": min(9, level.most)} if level else {})]
    for source in game.recruiting.sources:
        search = Search(source, game.recruiting.size_of("", large=True), party=party)
        for each in game.recruiting.applicants(search, 6, game.recruiting.generator(Random(0))):
            assert game.sheets.retainer_profile(each.sheet, "retainer").title


def test_an_ambiguous_price_is_asked_about_when_typed_and_read_when_stored(ose):
    assert "1200" in ose.refused(editor(ose, "wages"), upkeep="1.200 gp").error()
    ose.send("upload_rules", text='game = "ose"\n[sections.wages]\nupkeep = "1.200 gp"')
    edit(ose, "wages", value_0="2 gp")
    assert ose.campaign.system.recruiting.usual_terms("retainer").upkeep == 120
