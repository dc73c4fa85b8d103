"""What a player sees and does on their own page."""

import pytest

from campaigns.models import Campaign, direct_writes
from retainers.models import Employer, Expedition
from tests.game import GP, new_user
from tests.visitor import Visitor, words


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


def count_of_news(player):
    return [words(each) for each in player.page().soup.select(".unread")]


def test_news_counts_what_others_did_in_plain_sight_until_it_is_read(table):
    player = table.own
    first = player.page("news")
    table.retainer("Pell", table.aldric)
    first.button("Got it").post()
    player.send("hit_points", table.tam, hp="0")
    table.candidate()
    assert count_of_news(player) == ["1 new"]
    listed = player.page("news")
    assert ("Pell entered the service of Aldric" in listed, "Tam" in listed) == (True, False)
    listed.button("Got it").post()
    assert count_of_news(player) == []


def test_the_pay_tab_pays_each_debt(table):
    page = table.own.page("my_pay")
    assert ("Tam from the party’s money" in page, "Orla" in page) == (True, False)
    page.button("Pay 6 gp").send()
    assert (table.owed(table.tam), table.owed(table.orla)) == (0, 6 * GP)


def test_the_line_of_status_has_the_expedition_its_light_and_what_they_owe(table):
    def status():
        return words(table.own.page().soup.select_one(".top > small"))

    pell = table.retainer("Pell", table.aldric, wage="1 gp", gear="2 torches")
    table.advance(2)
    table.send("set_out", name="The Barrow")
    with direct_writes():
        Expedition.objects.update(turn=4, lights=[[pell.id.hex, "Torch", 2, 6]])
    table.send("notes", pell, notes="Holds it high")
    assert status() == "The Barrow · turn 4 · 2 turns of light · you owe 2 gp"
    assert "middle rank" in table.own.page()
    table.send("dismiss", pell)
    assert "light" not in status()


def test_a_retainer_who_steps_up_brings_their_whole_sheet(table):
    wenna = table.retainer(
        "Wenna",
        table.aldric,
        **{"str": 17, "hp_max": 7},
        gear="Lute",
        notes="Sings",
        gm_notes="Spy",
    )
    table.send("equip", wenna, item="Chainmail")
    table.send("hit_points", wenna, hp="5")
    lots = {f"lot_{wenna.id.hex}": "step up"}
    table.send("succession", table.aldric, fate="died", **lots)
    card = words(table.own.page().soup.select_one("[id^=heir-]"))
    for fact in ("Wenna", "HP 5/7", "AC 5", "STR 17", "Saves", "Lute", "Sings"):
        assert fact.lower() in card.lower()
    assert "Spy" not in card
    assert [each.in_use for each in table.items(table.newest(Employer)).values()] == [False, True]


def test_the_notes_form_opens_on_the_notes_and_not_on_the_gear(ose):
    ose.send("settings", players_manage=True)
    wenna = ose.retainer("Wenna", aldric := ose.employer())
    boxes = ose.player(aldric).page("notes", wenna).soup.select("textarea")
    assert [each["name"] for each in boxes] == ["notes", "gear"]
