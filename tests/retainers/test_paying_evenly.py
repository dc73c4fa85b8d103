"""A party whose bills come from the characters' purses."""

import pytest

from tests.game import GP, cells


@pytest.fixture
def trio(ose):
    ose.send("edit_employer", ose.party, pays_evenly=True)
    return [ose.employer(name) for name in ("Ann", "Bo", "Cy")]


def hold(game, characters, *sums):
    typed = {f"opening_{each.id.hex}": sum_ for each, sum_ in zip(characters, sums, strict=True)}
    game.send("settings", tracks_purses=True, **typed)


def purses(game, characters):
    """Theirs, and then the fund."""
    return [game.purse(each) for each in (*characters, game.party)]


def hireling(game, name="Tam", **terms):
    return game.retainer(name, game.party, kind="hireling", **terms)


def test_three_purses_of_ten_pay_thirty_of_forty_two(ose, trio):
    hold(ose, trio, 10, 10, 10)
    hired = [hireling(ose, name, wage=wage) for name, wage in (("A", 1), ("B", 2), ("C", 3))]
    ose.advance(7)
    page = ose.refused(ose.page().button("Pay all 42 gp"))
    assert page.error() == "Between them, the party can raise 30 gp: too little for 42 gp."
    page.button("Pay as far as the purse goes").send()
    assert purses(ose, trio) == [0, 0, 0, 0]
    assert [ose.owed(each) for each in hired] == [2 * GP, 4 * GP, 6 * GP]


def test_the_others_cover_evenly_what_one_purse_lacks(ose, trio):
    hold(ose, trio, 2, 50, 30)
    ose.send("bonus", ose.service(hireling(ose)), amount="42 gp")
    assert purses(ose, trio) == [0, 30 * GP, 10 * GP, 0]
    assert "and what other purses lacked Bo The party 20 gp" in ose.page("ledger")


def test_automatic_pay_empties_unequal_purses_as_its_preview_says(ose, trio):
    hold(ose, trio, 0, "1 cp", 9)
    hired = [hireling(ose, name, wage=1, payday="day", autopay=True) for name in "AB"]
    form = ose.form("advance")
    assert "The party 14 gp 14 gp 9 gp 1 cp 4 gp 9 sp 9 cp" in form.preview(days=7)
    form.send()
    assert (purses(ose, trio), [ose.owed(each) for each in hired]) == ([0, 0, 0, 0], [0, 499])


def test_a_fee_is_paid_automatically_as_far_as_the_purses_go(ose, trio):
    hold(ose, trio, 1, 2, 3)
    tam = hireling(ose, wage=10, per="task", payday="none", autopay=True)
    ose.send("fee", ose.service(tam))
    assert (purses(ose, trio), ose.owed(tam)) == ([0, 0, 0, 0], 4 * GP)


def test_odd_coppers_go_round_from_one_act_to_the_next(ose, trio):
    service, seen = ose.service(hireling(ose)), []
    for amount in ("1 gp", "3 cp", "1 gp", "2 cp", "2 cp"):
        ose.send("bonus", service, amount=amount)
        seen.append([-ose.purse(each) for each in trio])
    assert seen == [[34, 33, 33], [35, 34, 34], [68, 68, 67], [69, 68, 68], [69, 69, 69]]


def test_odd_coppers_go_round_within_one_act(ose, trio):
    for name in "ABCDEF":
        hireling(ose, name, wage="1 gp")
    ose.advance(1, paying="all")
    assert purses(ose, trio) == [-2 * GP, -2 * GP, -2 * GP, 0]


def test_an_undone_payment_gives_its_turn_back(ose, trio):
    service = ose.service(hireling(ose))
    ose.send("bonus", service, amount="1 cp")
    ose.send("bonus", service, amount="1 cp")
    ose.undo()
    ose.send("bonus", service, amount="1 cp")
    assert purses(ose, trio) == [-1, -1, 0, 0]


def test_one_who_is_away_pays_no_part(ose, trio):
    hold(ose, trio, 10, 10, 10)
    ose.send("away", trio[0])
    ose.send("bonus", ose.service(hireling(ose)), amount="5 gp")
    assert purses(ose, trio) == [10 * GP, 750, 750, 0]


def test_one_who_dies_on_an_expedition_pays_no_part_of_its_wages(ose, trio):
    hold(ose, trio, 10, 10, 10)
    tam = hireling(ose, wage=3)
    ose.settle(days=2, went=[*trio, tam], **cells("died", 1, trio[0]))
    assert purses(ose, trio) == [10 * GP, 7 * GP, 7 * GP, 0]


@pytest.mark.parametrize("sums", [(20, 20, 20), (2, 50, 5)])
def test_pay_taken_back_returns_to_those_who_paid_it(ose, trio, sums):
    hold(ose, trio, *sums)
    service = ose.service(hireling(ose))
    ose.send("pay", service, amount="40 gp")
    for amount in ("10 gp", "30 gp"):
        ose.send("pay_back", service, amount=amount)
    assert purses(ose, trio) == [*(each * GP for each in sums), 0]


def test_what_the_fund_paid_returns_to_the_fund(ose):
    ann, service = ose.employer("Ann"), ose.service(hireling(ose))
    ose.send("pay", service, amount="5 gp")
    ose.send("edit_employer", ose.party, pays_evenly=True)
    ose.send("pay_back", service, amount="5 gp")
    assert purses(ose, [ann]) == [0, 0]


def test_a_gift_from_the_fund_is_limited_by_the_fund(ose, trio):
    hold(ose, trio, 10, 10, 10)
    page = ose.refused(ose.form("purse", ose.party), how="transfer", amount=1, payee=trio[0])
    assert page.error() == "The party fund holds 0 gp: too little for 1 gp."
