"""Stretching a score's range moves everything that is a point on it."""

from retainers.models import Retainer
from tests.game import state
from tests.house_rules.test_house_rules import edit, editor


def stretch(game, track, least, most):
    edit(game, f"{track}_shifts", least=least, most=most, stretch=True, overrule=True)


def test_new_hires_and_the_words_follow_loyalty_to_a_hundred(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric, score_loyalty=4)
    before = state(ose.campaign)
    stretch(ose, "loyalty", 0, 100)
    assert "Loyalty 20 mutinous" in ose.page("retainer", wenna)
    assert set(ose.now(wenna).trail) == {20}
    ose.undo()
    assert state(ose.campaign) == before
    stretch(ose, "loyalty", 0, 100)
    assert "Loyalty 50 steady" in ose.page("retainer", ose.retainer("Pell", aldric))


def test_a_later_change_of_cha_proposes_only_its_own_difference(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric)
    stretch(ose, "loyalty", 0, 100)
    ose.send("edit_employer", aldric, level=2)
    assert ose.rulings == []
    ose.send("edit_employer", aldric, cha=13)
    ose.rule(wenna, "Loyalty +10")
    assert ose.loyalty(wenna) == 60


def test_a_new_table_of_starts_is_not_blamed_on_the_employer(ose):
    aldric = ose.employer()
    ose.retainer("Wenna", aldric)
    edit(ose, "loyalty_start", value_3=9)
    ose.send("edit_employer", aldric, level=2)
    assert ose.rulings == []


def test_stretching_back_gives_the_book_again(ose):
    stretch(ose, "loyalty", 0, 100)
    editor(ose, "loyalty_shifts").send(reset=1, stretch=True)
    assert ose.now(ose.campaign).house_rules == {}


def test_words_already_written_for_the_new_range_stay(ose):
    edit(ose, "loyalty_words", from_1=25, from_2=45, from_3=75, from_4=95)
    stretch(ose, "loyalty", 0, 100)
    assert ose.campaign.system.scores.tracks["loyalty"].word(46) == "steady"


def test_a_narrow_range_keeps_one_word_for_each_point(ose):
    stretch(ose, "loyalty", 0, 1)
    assert ose.campaign.system.scores.tracks["loyalty"].words == {0: "steady", 1: "devoted"}


def test_mercenaries_and_certain_results_follow_morale(ose):
    stretch(ose, "morale", 0, 100)
    edit(ose, "morale_check", dice="d100")
    ose.send("hire_troop", troop="Archer", heads=6, employer=ose.employer())
    assert ose.newest(Retainer).scores == {"morale": 60}
    shaky = ose.retainer("Levy", ose.party, kind="mercenary", heads=5, score_morale=12)
    assert ose.check(shaky, "13", "morale") == "break"


def test_candidates_and_packages_follow_a_trait(ix):
    aldric, waiting = ix.employer(), ix.candidate()
    stretch(ix, "loyalty", 0, 8)
    ix.send("offer", waiting)
    assert (ix.loyalty(waiting), ix.loyalty(ix.retainer("Pell", aldric))) == (2, 2)


def test_a_file_that_gives_only_the_range_stretches_the_rest(ose):
    text = 'game = "ose"\n[sections.loyalty_shifts]\nleast = 0\nmost = 100'
    ose.send("upload_rules", text=text, stretch=True)
    assert ose.loyalty(ose.retainer("Wenna", ose.employer())) == 50
