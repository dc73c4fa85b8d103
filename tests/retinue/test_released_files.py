"""What release 0.1 stored opens whole, with the figures that it showed."""

from urllib.request import Request, urlopen

import pytest

from campaigns.models import Act
from retainers.models import Employer, Retainer
from tests import released
from tests.figures import figures
from tests.game import new_user, state
from tests.server import Instance, Session
from tests.travel import assert_it_travels_whole, imported
from tests.visitor import Visitor

pytestmark = pytest.mark.processes


@pytest.fixture(scope="module", params=["database", "backup"])
def upgraded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "database":
        instance = Instance(folder, DATABASE_URL="")
        released.put_database_in(instance)
    else:
        instance = Instance(folder)
        done = instance.run("restore", released.BACKUP)
        assert done.stdout == "Restored 5 accounts and 6 campaigns.\n", done.stderr
    audit = instance.run("audit")
    assert audit.stdout == "6 campaigns checked: the books agree.\n", audit.stdout + audit.stderr
    return instance


@pytest.fixture(scope="module")
def found(upgraded):
    return upgraded.ask("__import__('tests.figures').figures.of_every_campaign()")


@pytest.mark.parametrize("name", released.FIGURES)
@pytest.mark.parametrize("moment", ["as_stored", "after_30_days", "after_undo"])
def test_an_upgraded_instance_gives_the_same_figures(found, name, moment):
    assert found[name][moment] == released.FIGURES[name][moment]


ACKS_KINDS = [
    *("setup", "service", "service", "setup", "money", "money", "service", "service", "service"),
    *("time", "money", "service", "service", "time", "sheet", "service"),
]
"""Of that campaign's acts, as `play.py` tells them."""


def test_an_upgraded_instance_has_a_kind_for_each_act(upgraded):
    acts = "Act.objects.filter(campaign__name='acks').order_by('number')"
    assert upgraded.ask(f"[act.kind for act in {acts}]") == ACKS_KINDS


def test_an_upgraded_instance_has_its_gear_as_items(upgraded):
    items = "__import__('retainers.models').models.Item.objects.filter(retainer__name='Guards')"
    found = upgraded.ask(f"[str(each) for each in {items}.order_by('rank')]")
    assert found == ["Signal horn ×9", "a plain weapon ×9", "light armour ×9"]


def test_an_upgraded_instance_keeps_its_passwords_players_links_and_token(upgraded):
    assert upgraded.ask("User.objects.get(username='Gwen').check_password('six barrows deep')")
    campaign = upgraded.ask("Campaign.objects.get(name='ose').pk")
    with upgraded.serving():
        gm = Session(upgraded.run("login-link", "gwen").stdout.strip())
        players = gm.get(f"{upgraded.url}/c/{campaign}/players/")
        bearer = {"Authorization": f"Bearer {released.TOKEN}"}
        with urlopen(Request(f"{upgraded.url}/api/v1/retainers", headers=bearer)) as reply:
            assert "Wenna" in reply.read().decode()
    assert "Piers" in players
    assert players.count('aria-label="Invitation link"') == 2
    assert players.count('aria-label="Read-only link"') == 1


@pytest.mark.parametrize("name", released.FIGURES)
def test_a_released_export_gives_the_same_figures(db, name):
    game = imported(Visitor(new_user()), released.unpacked(f"{name}.json").decode())
    shown = released.FIGURES[name]
    assert (figures(game), game.faults) == (shown["as_stored"], [])
    for route in ("roster", "ledger", "journal", "rulings", "former", "rules"):
        game.page(route)
    for retainer in Retainer.of(game.campaign).exclude(status="candidate"):
        assert retainer.name in game.page("retainer", retainer)
    assert_it_travels_whole(game)
    game.advance(30)
    assert (figures(game), game.faults) == (shown["after_30_days"], [])


def test_a_released_export_has_kinds_and_only_what_is_done_afterwards_can_be_undone(db):
    """A campaign file has never held what undo needs."""
    game = imported(Visitor(new_user()), released.unpacked("acks.json").decode())
    acts = Act.of(game.campaign)
    assert [act.kind for act in acts.reverse()] == ACKS_KINDS
    assert "/undo/" not in game.page("journal").html + game.page("roster").html
    with game.writing_nothing():
        assert "can’t be undone" in game.post("undo", acts.first())
    before = state(game.campaign)
    game.advance(30)
    game.press("Undo", on=game.page("journal"))
    assert state(game.campaign) == before


def test_a_released_house_rule_file_still_applies_and_can_be_undone(osreign):
    before = state(osreign.campaign)
    text = (released.FOLDER / "house-rules.toml").read_text(encoding="utf-8")
    osreign.send("upload_rules", text=text)
    rules = osreign.page("rules", section="all")
    for words in ("Hallowmere Hack", "mite", "Zoë", "Nerve"):
        assert words in rules
    osreign.undo()
    assert state(osreign.campaign) == before


def test_released_acks_mercenaries_gain_morale_only_when_the_gm_says_so(db):
    game = imported(Visitor(new_user()), released.unpacked("acks.json").decode())
    aldric = Employer.of(game.campaign).filter(is_party=False).first()
    spears = game.retainer("Spears", aldric, kind="mercenary", score_loyalty=2)
    assert (game.now(spears).scores, game.check(spears, "4 4")) == ({"loyalty": 2}, "loyal")
    options = {f"switch_{key}": True for key in game.campaign.system.switches}
    game.send("settings", switch_combat_morale=True)
    game.campaign = game.now(game.campaign)
    assert game.now(spears).scores == {"loyalty": 2, "morale": 0}
    assert game.check(spears, "4 4", check="morale") == "fight_on"
    game.send("settings", **options)
    assert_it_travels_whole(game)
    game.send("settings", **dict.fromkeys(options, False))
    game.campaign = game.now(game.campaign)
    assert "Spears" in game.page("retainer", spears)
    assert_it_travels_whole(game)
