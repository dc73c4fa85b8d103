"""Players read of coin that changes hands, and of no balance but their own and the party fund's."""

import pytest

from tests.game import GP


@pytest.fixture
def player(ose):
    """Mirel's. Aldric's purse and debts have been 731 and 719 gp, and 77, 49 and 23 gp."""
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    opening = {aldric: "731", mirel: "50", ose.party: "412"}
    typed = {f"opening_{each.id.hex}": amount for each, amount in opening.items()}
    ose.send("settings", tracks_purses=True, **typed)
    wenna = ose.retainer("Wenna", aldric, wage="7 gp", payday="none")
    ose.advance(5)
    ose.advance(6)
    ose.send("dismiss", wenna, day=7)
    ose.send("pay", ose.service(wenna), amount="26")
    ose.send("purse", aldric, how="count", amount="719")
    return ose.player(mirel)


def test_the_journal_gives_players_no_balance_of_anothers(ose, player):
    journal, theirs = ose.page("journal"), player.page("journal")
    for balance in ("731 gp", "719 gp", "77 gp before", "49 gp after", "owes 49 gp", "23 gp"):
        assert balance in journal
        assert balance not in theirs
    assert "Aldric paid Wenna 26 gp" in theirs
    assert "Aldric’s purse was counted" in theirs
    assert "The party fund opens with 412 gp" in theirs
    assert "purse" not in player.page("journal", q="719").soup.main.text


def test_the_api_gives_a_player_their_own_purse_and_the_fund(ose, player):
    def purses(visitor):
        return [
            e["purse"] and e["purse"]["minor"] for e in visitor.bot().get("/employers")["items"]
        ]

    assert purses(ose) == [719 * GP, 50 * GP, 412 * GP]
    assert purses(player) == [None, 50 * GP, 412 * GP]
