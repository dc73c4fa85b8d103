"""What a player sees and does on their own page."""

import pytest

from campaigns.models import Campaign
from tests.game import GP, new_user
from tests.visitor import Visitor


@pytest.fixture
def table(ose):
    """Aldric leads Tam for the party, which owes him 6 gp, and Brenna leads Orla."""
    ose.send("settings", players_manage=True)
    aldric, brenna = ose.employer(), ose.employer("Brenna")
    ose.tam = ose.retainer("Tam", ose.party, leader=aldric, wage="2 gp")
    ose.orla = ose.retainer("Orla", ose.party, leader=brenna, wage="2 gp")
    ose.advance(3)
    ose.aldric, ose.brenna, ose.own = aldric, brenna, ose.player(aldric)
    return ose


@pytest.mark.parametrize("start", ["Start the campaign", "Look around"])
def test_players_manage_in_a_new_campaign_and_a_sample(db, start):
    Visitor(new_user()).open("/").button(start).post(name="Hallowmere", system_key="plain")
    assert Campaign.objects.get().players_manage


def test_a_player_runs_the_partys_hires_whom_they_lead_and_no_others(table):
    page = table.own.page()
    assert "Tam" in [each.text.strip() for each in page.soup.select(".person h2")]
    assert len(page.soup.select(".person")) == 1
    assert [each["name"] for each in table.own.bot().get("/retainers")["items"]] == ["Tam"]
    table.own.send("hit_points", table.tam, hp="0")
    table.own.send("notes", table.tam, notes="Sings")
    assert (table.now(table.tam).hp, table.now(table.tam).notes) == (0, "Sings")
    with table.writing_nothing():
        assert table.own.post("hit_points", table.orla, hp="0").status == 403
        assert table.own.post("pay", table.service(table.orla)).status == 403


def test_a_leader_pays_from_the_fund_what_it_owes_and_spends_no_more_of_it(table):
    served, player = table.service(table.tam), table.own
    assert "Only the GM" in table.refused(player.form("pay", served), amount="7").error("amount")
    assert (
        player.bot().call("post", f"/retainers/{table.tam.id}/pay", amount="7").status_code == 422
    )
    assert player.post("gear", served, memo="Plate", amount="60").status == 403
    equip = player.form("equip", table.tam)
    assert table.refused(equip, item="Sword", payer=table.party).error("payer")
    player.press("Pay 6 gp")
    assert (table.owed(table.tam), table.purse(table.party)) == (0, -6 * GP)
    player.press("Undo", on=player.page("journal"))
    assert table.owed(table.tam) == 6 * GP


def test_a_leader_has_no_rights_where_players_manage_nothing(table):
    table.send("settings", players_manage=False)
    assert "Tam" in table.own.page()
    with table.writing_nothing():
        assert table.own.post("hit_points", table.tam, hp="0").status == 403
        assert table.own.post("pay", table.service(table.tam)).status == 403
