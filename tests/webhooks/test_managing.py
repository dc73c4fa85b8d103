"""The page and the API's routes, and the secrecy of the token."""

from campaigns import purging
from campaigns.models import Act, Campaign
from tests.game import Game
from webhooks.models import Post, Webhook

DEFAULTS = ["hires", "departures", "deaths", "levels", "candidates", "recaps"]


def test_a_gm_adds_tests_changes_and_removes_a_webhook(ose, discord):
    channel = discord.channel()
    assert ose.url("webhooks") in ose.page("settings").html
    ose.form("webhooks").send(url=channel.url, name="#news")
    assert ose.page("webhooks").button("Save").values["kinds"] == DEFAULTS
    for _ in range(2):
        ose.page("webhooks").button("Send a test").send(kinds=["deaths"])
    assert channel.read() == ["A test from Retinue: news of **Hallowmere** will come here."]
    assert "Discord last took a message" in ose.page("webhooks")
    assert (channel.webhook.name, channel.webhook.kinds) == ("#news", ["deaths"])
    ose.page("webhooks").button("Save").send(kinds=False)
    assert channel.webhook.kinds == []
    ose.press("Remove", on=ose.page("webhooks"))
    assert not Webhook.objects.exists()


def test_a_program_does_the_same(ose, discord):
    bot, channel = ose.bot(), discord.channel()
    added = bot.post("/webhooks", url=channel.url)
    assert added["kinds"] == DEFAULTS
    assert bot.post("/webhooks", url=channel.url) == added
    path = f"/webhooks/{added['id']}"
    assert bot.post(path, name="News")["kinds"] == DEFAULTS
    assert bot.post(path, kinds=["time"])["name"] == "News"
    assert bot.call("post", path, kinds=["secrets"]).status_code == 422
    assert bot.post(f"{path}/test")["waiting"] == 1
    assert len(channel.read()) == 1
    (listed,) = bot.get("/webhooks")["items"]
    assert (listed["waiting"], listed["fault"], bool(listed["delivered"])) == (0, "", True)
    assert bot.post(f"{path}/remove")["items"] == []


def test_a_campaign_has_five_at_most(ose, discord):
    first, *_ = [discord.channel_for(ose) for _ in range(5)]
    assert "can have 5 webhooks" in ose.form("webhooks").post(url=discord.channel().url)
    ose.form("webhooks").send(url=first.url)
    assert Webhook.objects.count() == 5


def test_the_token_is_never_shown_or_exported(ose, discord):
    channel, bot = discord.channel_for(ose), ose.bot()
    ose.retainer("Tam", ose.party)
    channel.mishaps = [(0, None, {})]
    channel.read()
    mistyped = channel.url.replace("discord", "dicsord")
    refused = ose.form("webhooks").post(url=mistyped)
    assert "not a Discord webhook" in refused.error("url")
    seen = [
        refused.html,
        ose.page("webhooks").html,
        ose.download("export_campaign"),
        bot.get("/webhooks"),
        bot.post("/webhooks", url=channel.url),
        bot.call("post", "/webhooks", url=mistyped).json(),
        bot.call("post", "/webhooks", url=[channel.url]).json(),
        list(Act.objects.values()),
    ]
    assert channel.token not in str(seen)


def test_a_site_that_has_turned_it_off_says_so_and_keeps_no_backlog(ose, discord, settings):
    channel = discord.channel_for(ose)
    settings.DISCORD_API = ""
    ose.retainer("Tam", ose.party)
    assert "turned off" in ose.page("webhooks")
    assert "turned off" in ose.post("test_webhook", channel.webhook)
    assert not Post.objects.exists()


def test_a_purged_campaign_leaves_no_token(db, discord):
    ose = Game()
    discord.channel_for(ose)
    ose.retainer("Tam", ose.party)
    ose.settle(days=1)
    purging.discard(Campaign.objects.all())
    purging.purge_discarded()
    assert (Webhook.objects.count(), Post.objects.count()) == (0, 0)
