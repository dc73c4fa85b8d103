"""What becomes of the things of those who die, flee or leave."""

import pytest

from retainers.actions import dated_terms
from retainers.models import Employer, Retainer, Ruling
from tests.game import state


@pytest.fixture
def aldric(ose):
    return ose.employer()


@pytest.fixture
def porter(ose, aldric):
    porter = ose.retainer("Porter", aldric, gear="Feather")
    ose.send("equip", porter, item="Heirloom, 6 conkers")
    return porter


def counts(game, holder):
    return {name: item.count for name, item in game.items(holder).items()}


def asked(game):
    return Ruling.of(game.campaign).open().filter(topic__startswith="belongings").first()


def flee(game, retainer):
    game.check(retainer, "6 6")
    game.rule(retainer, "Flees")


def test_the_things_of_the_dead_are_ruled_on_item_by_item_with_loans_first(ose, aldric, porter):
    before = state(ose.campaign)
    ose.send("mark_dead", porter)
    page, held = ose.page("recover", asked(ose)), ose.items(porter)
    assert page.text.index("Heirloom") < page.text.index("Feather")
    conkers, feather = held["conkers"].id.hex, held["Feather"].id.hex
    page.form.send(**{f"to_{conkers}": ose.town, f"count_{conkers}": 2, f"to_{feather}": "lost"})
    assert [counts(ose, each) for each in (porter, aldric, ose.town)] == [
        {},
        {"Heirloom": 1},
        {"conkers": 2},
    ]
    assert (asked(ose), ose.faults) == (None, [])
    ose.undo()
    ose.undo()
    assert state(ose.campaign) == before


@pytest.mark.parametrize(("choice", "back"), [(0, {"Heirloom": 1, "conkers": 6}), (1, {})])
@pytest.mark.parametrize("how", ["dismissed", "fled"])
def test_the_living_keep_their_own(ose, aldric, porter, how, choice, back):
    flee(ose, porter) if how == "fled" else ose.send("dismiss", porter)
    ose.send("answer", asked(ose), choice=choice)
    assert (counts(ose, porter), counts(ose, aldric)) == ({"Feather": 1}, back)


def test_nothing_is_asked_of_one_who_leaves_with_their_own_or_only_stays_behind(ose, porter):
    ose.send("dismiss", ose.retainer("Tam", ose.party, gear="Feather"))
    ose.post("stay_behind", porter)
    assert not asked(ose)


@pytest.mark.parametrize("cause_goes", ["rejoin", "rehire", "hand_over"])
def test_the_ruling_closes_when_its_cause_goes(ose, aldric, porter, cause_goes):
    flee(ose, porter) if cause_goes == "rejoin" else ose.send("dismiss", porter)
    assert asked(ose)
    if cause_goes == "hand_over":
        lent = [each for each in ose.items(porter).values() if each.lender]
        ose.send("hand_over", porter, to=aldric, items=lent)
    elif cause_goes == "rejoin":
        ose.post("rejoin", porter)
    else:
        ose.send("rehire", porter)
    assert not asked(ose)


def test_a_death_in_a_report_asks_too(ose, porter):
    ose.advance(2)
    ose.settle(days=1, **{f"died_{porter.id.hex}": 2})
    assert asked(ose).retainer == porter


def test_a_loan_outlasts_a_transfer_and_goes_back_to_its_lender(ose, aldric, porter):
    mirel = ose.employer("Mirel")
    ose.send("transfer", porter, employer=mirel)
    assert not asked(ose)
    ose.send("mark_dead", porter)
    ose.send("answer", asked(ose), choice=0)
    assert counts(ose, aldric) == {"Heirloom": 1, "conkers": 6}
    assert counts(ose, mirel) == {"Feather": 1}


def test_one_who_steps_up_keeps_their_things_and_inherits(ose, aldric, porter):
    ose.send("equip", aldric, item="Signet")
    ose.send("succession", aldric, **{f"lot_{porter.id.hex}": "step up"})
    heir = ose.newest(Employer)
    assert counts(ose, heir) == {"Feather": 1, "Heirloom": 1, "conkers": 6, "Signet": 1}
    assert (counts(ose, porter), counts(ose, aldric), asked(ose)) == ({}, {}, None)


def test_a_groups_things_follow_its_heads(ose, aldric):
    guards = ose.retainer("Guards", aldric, kind="mercenary", heads=10, gear="Tabard, 2 conkers")
    ose.send("casualties", guards, heads=1)
    ose.send("casualties", guards, heads=2)
    ose.send("step_out", guards, name="Hob")
    assert counts(ose, ose.newest(Retainer)) == {"Tabard": 1, "conkers": 2}
    ose.send("reinforce", guards, heads=4)
    ose.send("answer", asked(ose), choice=0)
    assert counts(ose, aldric) == {"Tabard": 3, "conkers": 6}
    assert (counts(ose, guards), asked(ose)) == ({"Tabard": 10, "conkers": 20}, None)


def test_casualties_that_are_struck_out_leave_nothing_to_ask(ose, aldric):
    guards = ose.retainer("Guards", aldric, kind="mercenary", heads=10, gear="Tabard")
    ose.advance(1)
    ose.send("casualties", guards, heads=2)
    fact = next(each for each in ose.now(guards).facts if each.value == -2)
    ose.form("correct_term", guards, fact=dated_terms.key_of(fact)).send(strike=True)
    assert (asked(ose), ose.gear(guards)) == (None, "Tabard")
