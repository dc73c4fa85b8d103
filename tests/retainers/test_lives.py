"""Coats of arms, a retainer's life, and the roll of the fallen."""

from io import BytesIO

from lxml import etree

from campaigns.progress import Progress
from exchange.campaign_file import importing
from retainers.models import Expedition, Retainer
from rules import heraldry
from tests.game import Game, cells
from tests.visitor import Visitor, words


def life(reader, retainer):
    return [words(each) for each in reader.page("life", retainer).soup.select(".life > li")]


def stones(reader):
    return [words(each) for each in reader.page("memorial").soup.select(".stones article")]


def test_every_design_is_a_picture_that_anyone_can_keep(db):
    client, pictures = Visitor(None).client, set()
    for arms in range(0, heraldry.ARMS, 20):
        reply = client.get(f"/arms/{arms}.svg")
        assert etree.parse(BytesIO(reply.content)).getroot().tag.endswith("svg")
        pictures.add(reply.content)
    assert len(pictures) == 79
    assert "immutable" in reply["Cache-Control"]
    assert client.get("/arms/1580.svg").status_code == 404


def test_a_player_redraws_their_own_arms_and_can_undo_it(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    assert ose.player().post("redraw_arms", wenna).status == 403
    player.press("Redraw arms", on=player.page("life", wenna))
    assert ose.now(wenna).arms != wenna.arms
    assert f'src="/arms/{ose.now(wenna).arms}.svg" alt=""' in player.page().html
    assert player.url("life", wenna) in player.page().html
    player.press("Undo", on=player.page("journal"))
    assert ose.now(wenna).arms == wenna.arms


def test_a_life_is_told_in_order_and_players_read_the_public_part(ose):
    aldric, mirel = ose.employer(level=5), ose.employer("Mirel", level=5)
    wenna = ose.retainer("Wenna", aldric, **{"class": "fighter", "level": 1})
    ose.settle(name="The Barrow", days=2, checks=False)
    ose.advance(1)
    ose.send("give_xp", wenna, xp=2_500)
    ose.send("write_entry", text="Held the door", about=[wenna])
    ose.send("write_entry", text="Is a spy", about=[wenna], secret=True)
    ose.advance(1)
    ose.check(wenna, "6 6")
    ose.rule(wenna, "Flees")
    ose.advance(1)
    ose.send("transfer", wenna, employer=mirel)
    ose.send("dismiss", wenna, note="By mistake")
    ose.undo()
    ose.advance(1)
    ose.send("mark_dead", wenna, note="A <b>pit</b>")
    told = life(ose, wenna)
    starts = [
        "Day 0 Entered the service of Aldric",
        "Day 0 Set out: The Barrow 2 days",
        "Day 3 Reached level 2",
        "Day 3 Held the door",
        "Day 3 GM only Is a spy",
        "Day 4 Wenna ",
        "Day 5 Passed from Aldric to Mirel",
        "Day 6 Died: A <b>pit</b>",
    ]
    assert [line[: len(start)] for line, start in zip(told, starts, strict=True)] == starts
    assert told[5].endswith("GM only Answer: Flees")
    assert "Answer: Flees" in ose.page("retainer", wenna)
    kinds = [
        each["kind"] for each in ose.player().bot().get(f"/retainers/{wenna.id}/life")["items"]
    ]
    assert kinds == ["hired", "expedition", "level", "deed", "transferred", "ended"]


def test_the_memorial_remembers_retainers_and_characters_until_they_are_restored(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    assert player.open(player.url("epitaph", wenna)).status == 422
    ose.settle(
        name="The Barrow", days=3, **cells("died", 2, wenna), **cells("how", "Ghouls", wenna)
    )
    ose.send("succession", mirel, fate="died", how="A duel")
    assert ose.player().post("epitaph", wenna, epitaph="Good riddance").status == 403
    player.send("epitaph", wenna, epitaph="<i>She went first.</i>")
    ose.bot().post(f"/employers/{mirel.id}/epitaph", epitaph="Unbowed")
    character, retainer = stones(player)
    for part in ("Mirel", "Unbowed", "Died: A duel", "day 3"):
        assert part in character
    for part in ("<i>She went first.</i> Died: Ghouls", "Served Aldric for 2 days", "The Barrow"):
        assert part in retainer
    ose.send("rehire", wenna)
    assert stones(player) == [character]
    ose.send("mark_dead", wenna)
    assert "went first" not in player.page("memorial")


def test_a_ruling_of_death_takes_a_line_on_how(ose):
    wenna = ose.retainer("Wenna", ose.party)
    ose.send("hit_points", wenna, hp="0")
    page = ose.page("rulings")
    page.button("Dead", page.row("Wenna")).send(how="A falling block")
    assert "Died: A falling block" in ose.page("memorial")


def test_arms_reports_and_epitaphs_survive_export_and_import(ose):
    wenna = ose.retainer("Wenna", ose.party)
    ose.settle(name="The Barrow", days=1, **cells("died", 1, wenna))
    ose.send("write_report", ose.newest(Expedition), text="Grim work", about=[wenna])
    ose.send("epitaph", wenna, epitaph="Missed")
    file = ose.download("export_campaign").encode()
    contents = importing.read_and_validate(file, Progress())
    copy = Game(campaign=importing.create_campaign(contents, ose.user, Progress()), gm=ose.user)
    twin = copy.newest(Retainer)
    assert (twin.id != wenna.id, twin.arms) == (True, wenna.arms)
    assert life(copy, twin) == life(ose, wenna)
    assert "Missed" in copy.page("memorial")
    assert "Grim work" in copy.page("journal", q="grim")
    for route in ("expedition", "recap_markdown"):
        assert "Grim work" in copy.player().page(route, copy.newest(Expedition))
