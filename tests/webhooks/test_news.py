"""What is posted, and what an undo or an amendment does to it."""

import pytest

from retainers.models import Expedition, WrittenEntry
from rules.games import system_names
from tests.game import cells
from webhooks import client
from webhooks.models import Kind, Post


@pytest.fixture
def channel(ose, discord):
    return discord.channel_for(ose)


def test_each_act_is_of_the_kind_that_players_saw(ose, discord):
    aldric = ose.employer(level=5, cha=18)
    channel = discord.channel_for(ose)

    def kinds_of(do):
        """Those of the kinds that have the act posted."""
        found = set()
        for kind in Kind.values:
            ose.post("change_webhook", channel.webhook, kinds=[kind])
            do()
            found |= {kind} if Post.objects.filter(act=ose.last_act) else set()
            ose.undo()
        return found

    tam, pell = ose.retainer("Tam", aldric, **{"class": "fighter"}), ose.candidate("Pell")
    levy = ose.retainer("The Levy", aldric, kind="mercenary", heads=9)
    assert kinds_of(lambda: ose.post("reveal", pell)) == {"candidates"}
    assert kinds_of(lambda: ose.offer(pell, "5 5")) == {"hires"}
    assert kinds_of(lambda: ose.send("casualties", levy, heads=2)) == {"deaths"}
    assert kinds_of(lambda: ose.send("step_out", levy, name="Odo", overrule=True)) == {"other"}
    assert kinds_of(lambda: ose.send("give_xp", tam, xp=2_600)) == {"levels"}
    assert kinds_of(lambda: ose.send("dismiss", tam)) == {"departures"}


@pytest.mark.parametrize("system", system_names())
def test_every_game_posts_a_hire_and_a_departure_but_no_more_at_first(play, discord, system):
    game = play(system)
    channel = discord.channel_for(game)
    tam = game.retainer("Tam", game.employer())
    game.candidate("Pell")
    game.advance(1)
    game.send("dismiss", tam)
    hired, gone = channel.titles()
    assert hired.startswith("Tam")
    assert gone == "Tam was dismissed"


def test_each_webhook_gets_its_own_kinds_from_when_it_was_added(play, ose, discord):
    ose.retainer("Wenna", ose.party)
    hires, days = discord.channel_for(ose), discord.channel_for(ose, ["time"], thread_id="77")
    ose.retainer("Tam", ose.party)
    ose.advance(2)
    elsewhere = play()
    elsewhere.retainer("Odo", elsewhere.party)
    assert [title[:3] for title in hires.titles()] == ["Tam"]
    assert days.titles() == [ose.last_act.public_story[0]]
    ose.undo()
    assert days.read() == []


def test_an_undo_removes_its_message_and_posts_none(ose, discord):
    channel = discord.channel_for(ose, Kind.values)
    ose.retainer("Wenna", ose.party)
    ose.retainer("Tam", ose.party)
    wenna, _ = channel.read()
    ose.undo()
    assert channel.read() == [wenna]
    assert channel.requests == ["POST", "POST", "DELETE"]


def test_an_act_that_is_undone_in_time_or_refused_is_never_sent(ose, channel):
    ose.retainer("Tam", ose.party)
    ose.undo()
    ose.refused(ose.form("enlist"), name="Odo", employer=ose.employer(), level=9)
    assert (channel.read(), channel.requests, Post.objects.count()) == ([], [], 0)


def test_an_undo_while_its_message_is_on_its_way_removes_it(ose, channel, monkeypatch):
    def send(address, request, send=client.send):
        if request.method == "POST":
            ose.undo()
        return send(address, request)

    monkeypatch.setattr(client, "send", send)
    ose.retainer("Tam", ose.party)
    assert (channel.read(), channel.requests) == ([], ["POST", "DELETE"])


def test_a_recap_is_corrected_by_an_amendment_and_by_undoing_it(ose, discord):
    ose.retainer("Tam", ose.employer(), share="1/2")
    channel = discord.channel_for(ose)
    ose.settle(name="The Barrow", days=2, coins="300")
    (first,) = channel.read()
    assert first.startswith("## The Barrow")
    assert "**Tam**: 100 gp in treasure" in first
    ose.settle(ose.newest(Expedition), coins="600")
    (amended,) = channel.read()
    assert "**Tam**: 200 gp in treasure" in amended
    ose.undo()
    assert channel.read() == [first]
    ose.undo()
    assert channel.read() == []
    assert channel.requests == ["POST", "PATCH", "PATCH", "DELETE"]


def test_a_report_is_in_the_recap_only_while_it_is_public(ose, channel):
    ose.employer()
    ose.settle(days=1)
    (bare,), text = channel.read(), "We *ran*, @here. [Map](https://a.example)"
    ose.bot().post("/entries", text=text, expedition=str(ose.newest(Expedition).id))
    (told,) = channel.read()
    assert told.replace("\N{ZERO WIDTH SPACE}", "·").endswith(
        "We *ran*, @·here. Map (https:·//a.example)"
    )
    ose.send("edit_entry", ose.newest(WrittenEntry), secret=True)
    assert channel.read() == [bare]
    ose.undo()
    assert channel.read() == [told]


def test_an_entry_is_posted_in_its_own_words_only_while_it_is_public(ose, discord):
    channel, rest = discord.channel_for(ose, ["entries"]), discord.channel_for(ose, ["other"])
    ose.send("write_entry", title="The ford", text="We *ran*", secret=True)
    entry = ose.newest(WrittenEntry)
    assert channel.read() == []
    ose.send("edit_entry", entry, secret=False)
    (told,) = channel.read()
    assert told.startswith("**The ford**, by ")
    assert told.endswith("We *ran*")
    ose.send("edit_entry", entry, text="We stood")
    assert channel.read() == [stood := told.replace("*ran*", "stood")]
    ose.send("edit_entry", entry, secret=True)
    assert channel.read() == []
    ose.undo()
    assert channel.read() == [stood]
    ose.send("write_entry", text="Home, @here")
    assert channel.read()[1].endswith("Home, @\N{ZERO WIDTH SPACE}here")
    ose.undo()
    ose.post("remove_entry", entry)
    assert channel.read() == rest.read() == []


def test_a_death_on_an_expedition_is_told_once_with_or_without_recaps(ose, discord):
    tam = ose.retainer("Tam", ose.employer())
    both, deaths = discord.channel_for(ose), discord.channel_for(ose, ["deaths"])
    ose.settle(name="The Barrow", days=2, **cells("died", 1, tam))
    (recap,), (story,) = both.read(), deaths.read()
    assert "**Tam**: died on day 1" in recap
    assert "Tam died" in story


def test_users_text_stays_text(ose, channel):
    ose.retainer("@everyone **<@1>** [a](https://a.example) discord.gg/b", ose.party)
    (text,) = channel.read()
    assert text.replace("\N{ZERO WIDTH SPACE}", "·").startswith(
        r"**@·everyone \*\*\<@·1\>\*\* \[a\](https:·//a.example) discord.·gg/b"
    )


def test_long_news_is_cut_to_fit_and_says_so(ose, discord):
    names = "\n".join(f"{'🐀_' * 25} {n},1/day" for n in range(130))
    ose.bot().post("/import", text=f"Name,Wage\n{names}", overrule=True)
    recaps, days = discord.channel_for(ose), discord.channel_for(ose, ["money"])
    ose.settle(days=2, checks=False)
    assert len(recaps.read()) == 5
    assert recaps.texts[-1].endswith("*The rest is in the recap in Retinue.*")
    assert len(days.read()) == 1
    assert recaps.webhook.fault == days.webhook.fault == ""
    ose.undo()
    assert recaps.read() == []
