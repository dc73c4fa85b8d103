"""Plays the campaigns through release 0.1's pages, and saves the files. See README.md."""

import gzip
import json
from pathlib import Path
from random import Random

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test import Client
from retainers.setup.actions import found

from campaigns.acts import lock
from campaigns.models import User
from retainers.models import Expedition, Retainer
from tests import figures
from tests.game import Game, cells
from tests.retainers.test_blitz import Captain
from tests.travel import upload
from tests.visitor import Visitor

OUT = Path("made")
FIGHTER = {"class": "fighter", "level": 1}
figures.without_a_server.enable()
lock.dice = Random(1)
gm = User.objects.create_user("Gwen", password="six barrows deep", is_operator=True)
games = {}


def start(name, system):
    games[name] = Game(campaign=found(gm, name, system, today=0, town="Greyford"), gm=gm)
    return games[name]


def ose():
    game = start("ose", "ose")
    aldric, mirel, dunstan = (game.employer(name) for name in ("Aldric", "Mirel", "Dunstan"))
    wenna = game.retainer("Wenna", aldric, wage="1 gp", upkeep="5 sp", payday="none", **FIGHTER)
    pell = game.retainer("Pell", aldric, wage="2 gp", upkeep="3 sp", autopay=True, **FIGHTER)
    osric = game.retainer("Osric", mirel, wage="50 cp", per="month", upkeep="1 cp", **FIGHTER)
    game.retainer("Tam", dunstan, wage="3 sp", upkeep="1 sp", kind="hireling")
    game.send("hire_troop", troop="Archer", heads=12, employer=aldric)
    archers = game.newest(Retainer)
    game.advance(3)
    game.send("mark_dead", pell, note="A pit")
    game.send("leave", wenna, duty="paid leave")
    game.advance(4)
    game.send("leave", wenna, duty="serving")
    game.send("away", dunstan)
    game.advance(13, paying="all")
    game.send("away", dunstan, day=18)
    game.send("leave", wenna, duty="unpaid leave", day=12)
    game.send("leave", wenna, duty="serving", day=16)
    game.send("terms", archers, pay_percent=200, day=15)
    game.send("casualties", archers, heads=3)
    game.advance(11)
    game.send("reinforce", archers, heads=2, day=27)
    game.send("step_out", archers, name="Hob", wage="1 gp", per="day", upkeep="2 sp")
    game.send("rehire", pell)
    game.send("transfer", osric, employer=dunstan, day=29)
    game.send("terms", wenna, wage="2 gp", day=25)
    game.settle(name="The first barrow", days=2, coins="900", went=[aldric, wenna])
    game.advance(7)
    amended = cells("bonus", "4", wenna)
    game.settle(game.newest(Expedition), coins="1,200", went=[aldric, wenna, pell], **amended)
    game.send("pay", game.service(wenna), amount="7 gp")
    game.undo()
    game.check(wenna, "6 6")
    game.candidate("Sable", gm_notes="A spy")
    game.post("invite")
    link = game.page("players").soup.select("[aria-label='Invitation link']")[-1]["value"]
    player = Client()
    player.force_login(User.objects.create_user("Piers"))
    player.post(link)
    game.player(aldric)
    game.post("invite")
    game.post("invite", co_gm=1)
    game.watcher(mirel)
    game.send("terms", wenna, wage="3 gp", upkeep="4 sp", day=36)
    return game.bot().token


def osreign():
    game = start("osreign", "osreign")
    aldric, mirel = game.employer("Aldric", level=5), game.employer("Mirel", level=5)
    game.form("edit_rules", section="name").send(name="Hallowmere Hack")
    game.form("edit_rules", section="coins").send(name_0="mite")
    game.form("edit_rules", section="names").send(given="Zoë\nBob")
    game.form("edit_rules", section="own_check_1").send(label="Nerve")
    weekly = game.retainer("Brand", aldric, wage="7 gp", per="week", upkeep="1 sp")
    monthly = game.retainer("Isolde", mirel, wage="25 gp", per="month", upkeep="2 sp")
    guards = game.retainer("Guards", game.party, kind="mercenary", heads=6, wage="1 gp", per="week")
    game.advance(9)
    game.send("calendar", week=10, pay_month=28)
    game.advance(12, paying="all")
    game.send("terms", weekly, wage="11 gp", day=13)
    game.send("casualties", guards, heads=1, day=17)
    game.send("leave", monthly, duty="paid leave", day=19)
    game.advance(4)
    game.send("leave", weekly, duty="unpaid leave", day=23)
    (OUT / "house-rules.toml").write_text(game.download("download_rules"), encoding="utf-8")


def acks():
    game = start("acks", "acks")
    aldric, mirel = game.employer("Aldric", level=5), game.employer("Mirel", level=5)
    game.send("settings", tracks_purses=True)
    for character in (aldric, mirel):
        game.send("purse", character, amount="400 gp")
    marcus = game.retainer("Marcus", aldric, wage="25 gp", per="month", **FIGHTER)
    livia = game.retainer("Livia", mirel, wage="50 gp", per="month", hp_max=6, **FIGHTER)
    quintus = game.retainer("Quintus", mirel, wage="12 gp", per="month", upkeep="1 sp")
    game.advance(31, paying="all")
    game.send("pay", game.service(marcus), amount="30 gp")
    game.send("away", aldric, day=30)
    game.send("dismiss", quintus, day=20)
    game.advance(10)
    game.send("hit_points", livia, hp="0")
    game.send("away", mirel, day=38)


def ix():
    game = start("ix", "ix")
    aldric, mirel = game.employer("Aldric"), game.employer("Mirel")
    sefa = game.retainer("Sefa", aldric, role="guide", upkeep="")
    game.retainer("Korr", aldric, role="bodyguard", reward="season", upkeep="")
    ulm = game.retainer("Ulm", mirel, role="bodyguard", reward="season", upkeep="")
    guards = game.retainer("Guards", game.party, role="guard", heads=12, payday="none")
    game.advance(5)
    game.settle(name="The salt road", days=4, hazard=150, coins="300")
    game.send("casualties", guards, heads=3)
    game.form("move", sefa, move="mark").send()
    game.advance(2, hazard=200)
    game.send("transfer", ulm, employer=aldric)
    game.settle(name="The glass waste", days=3, hazard=300, pay=False, went=[aldric, sefa])
    game.settle(game.newest(Expedition), hazard=150)
    game.send("terms", guards, pay_percent=200, day=12)
    game.advance(58)
    game.send("set_out", going=[aldric, sefa, guards])
    game.settle(game.newest(Expedition), days=5, hazard=150, coins="90")


def ix_with_changed_rates():
    game = start("ix-changed-rates", "ix")
    game.retainer("Sefa", game.employer(), role="guide", upkeep="")
    game.settle(name="The salt road", days=4, hazard=150, coins="100")
    form = game.form("edit_rules", section="hazard_pay")
    (risky,) = (name for name, value in form.values.items() if value == "150")
    form.send(**{risky: 125})
    game.advance(3)


def blitz():
    game = start("blitz", "blitz")
    game.send("settings", switch_wages=True)
    knight, ally = Captain(game, level=5), Captain(game, "Mirel", level=5)
    blade, archer = knight.recruit("blade", "tougher"), knight.recruit("archer")
    knight.recruit()
    game.send("terms", blade, wage="2")
    game.advance(6)
    knight.give("transfer", archer, ally=ally.employer.id.hex)
    knight.give("start")
    knight.give("struck", blade, limb="leg")
    knight.give("roll", dice="5 6 2")


def save(name, data):
    (OUT / name).write_bytes(gzip.compress(data, mtime=0))


OUT.mkdir()
token = ose()
for play in (osreign, acks, ix, ix_with_changed_rates, blitz):
    play()
Visitor(gm).client.post("/site/invite/")
Session.objects.all().delete()
connection.cursor().execute("VACUUM INTO %s", [str(settings.DATA_DIR / "copy")])
save("retinue.sqlite3.gz", (settings.DATA_DIR / "copy").read_bytes())
call_command("backup", OUT / "backup.gz")
shown = {"token": token, "campaigns": figures.of_every_campaign()}
(OUT / "figures.json").write_text(json.dumps(shown, indent=1) + "\n")
for name, game in games.items():
    game.client.force_login(gm)
    save(f"{name}.json.gz", (text := game.download("export_campaign")).encode())
    print(name, game.faults, game.last_act.story[0], game.rulings, upload(game, text).status)
