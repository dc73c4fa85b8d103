"""A GM who opens any page that acts, and types something plausible into it."""

from urllib.parse import parse_qsl, urlsplit

from django.db import transaction
from django.urls import resolve

from campaigns.models import Clock, Mark, Place, Roll
from retainers.models import Employer, Engagement, Expedition, Item, Retainer, Ruling, WrittenEntry
from rules.games import open_rulebook
from rules.house import files
from tests.machine.machine import Machine
from tests.routes import ACT_ROUTES, ROUTES

MODELS = {
    "retainer_id": Retainer,
    "engagement_id": Engagement,
    "employer_id": Employer,
    "place_id": Place,
    "holder_id": Retainer,
    "item_id": Item,
    "ruling_id": Ruling,
    "request_id": Ruling,
    "roll_id": Roll,
    "mark_id": Mark,
    "clock_id": Clock,
    "expedition_id": Expedition,
    "entry_id": WrittenEntry,
}
AMOUNTS = [7, 100, 3_300, 250_100]
NEAR_THE_LIMITS = [
    *("enlist", "transfer", "rehire", "dismiss", "step_out", "stay_behind", "rejoin"),
    *("edit_retainer", "edit_employer", "give_xp", "offer", "order"),
]


class Anything(Machine):
    moves = {
        "do_anything": 30,
        "strain_the_limits": 8,
        "give_orders": 4,
        "act_in_bulk": 4,
        "forgive_a_debt": 1,
        "upload_rules": 1,
        "pass_time": 2,
        "undo_one_of_the_last_few": 4,
        "any_way_of_cutting_up_time_gives_the_same_wages": 1,
    }

    def start(self):
        game, show, self.untried = self.game, self.show, []
        aldric = game.employer(cha=3)
        game.employer("Mirel")
        game.retainer("Wenna", aldric, wage="2", upkeep=show(3), gear="Sword, 6 torches")
        game.retainer("Pell", aldric, wage=show(50), per="month", overrule=True)
        game.retainer(
            "Guards", game.party, kind="mercenary", heads=6, wage=show(11), per="week", gear="Spear"
        )
        game.candidate()
        game.send("set_out")
        game.post("count_food", game.newest(Expedition))

    def do_anything(self):
        """Every route has its turn before any has a second."""
        self.untried = self.untried or self.rng.sample(ACT_ROUTES, len(ACT_ROUTES))
        self.on_any_rows(self.untried.pop())

    def strain_the_limits(self):
        self.on_any_rows(self.rng.choice(NEAR_THE_LIMITS))

    def on_any_rows(self, route):
        rows = [self.rows_for(name) for name in ROUTES[route][1:]]
        if all(rows):
            self.attempt(route, [self.rng.choice(each) for each in rows])

    def rows_for(self, name):
        rows = MODELS[name].of(self.game.campaign)
        if name == "request_id":
            rows = rows.requests()
        return list(rows.kept() if name == "entry_id" else rows)

    def give_orders(self):
        """A few of those that one company's board offers in turn, so that fights get somewhere."""
        characters = list(Employer.of(self.game.campaign).in_play().characters())
        if not (self.game.campaign.system.companies and characters):
            return
        leader = self.rng.choice(characters)
        for _ in range(4):
            board = self.game.page("company", leader).soup
            control = self.rng.choice(board.select("a[href*='order='], [formaction*='order=']"))
            if control.name == "a":
                self.fill_in("order", self.game.open(control["href"]))
            else:
                self.press(
                    "order", leader, **dict(parse_qsl(urlsplit(control["formaction"]).query))
                )

    def act_in_bulk(self):
        """Tick some of the roster, and press a button of the bar that then appears."""
        roster = self.game.page().soup
        if not (ticks := [each["value"] for each in roster.select("[name=chosen]")]):
            return
        button = self.rng.choice(roster.select("#bulk-bar [formaction]"))
        route = resolve(button["formaction"]).url_name
        sent = {"chosen": self.rng.sample(ticks, self.rng.randint(1, len(ticks)))}
        sent |= {button["name"]: button["value"]} if button.get("name") else {}
        if "open" in sent:
            self.fill_in(route, self.game.post(route, **sent))
        else:
            self.press(route, **sent)

    def forgive_a_debt(self):
        if debts := list(Engagement.of(self.game.campaign).unpaid()):
            debt = self.rng.choice(debts)
            amount = self.show(self.rng.choice([debt.owed, self.rng.randint(1, debt.owed)]))
            self.submit("forgive", self.game.form("forgive", debt), amount=amount)

    def upload_rules(self):
        """The house rules in force or none, with any of the game's options."""
        campaign = self.game.now(self.game.campaign)
        options = [each for each in campaign.system.switches if self.chance(0.5)]
        text = files.write(self.system_key, options, self.rng.choice([{}, campaign.house_rules]))
        self.submit("upload_rules", self.game.form("upload_rules"), text=text)

    def pass_time(self):
        days, paying = self.rng.randint(1, 40), self.rng.choice(["", "due", "all"])
        self.submit("advance", self.game.form("advance"), days=days, paying=paying)

    def any_way_of_cutting_up_time_gives_the_same_wages(self):
        def after(steps):
            with transaction.atomic():
                for days in steps:
                    assert self.game.post("advance", days=days).status == 303
                books = list(
                    Engagement.of(self.game.campaign).values_list("wages_posted", "upkeep_posted")
                )
                transaction.set_rollback(True)
            return books

        cuts = [self.rng.randint(1, 20) for _ in range(self.rng.randint(2, 4))]
        assert after(cuts) == after([sum(cuts)])

    def attempt(self, route, rows):
        system, rng = self.game.now(self.game.campaign).system, self.rng
        query = {
            "check": rng.choice([*system.scores.checks, ""]),
            "order": rng.choice([*(system.companies.orders if system.companies else ()), ""]),
            "about": rng.choice([each.id.hex for each in Retainer.of(self.game.campaign)]),
            "who": rng.choice([each.id.hex for each in Retainer.of(self.game.campaign)]),
            "move": rng.choice([*system.moves, ""]),
            "section": rng.choice([*open_rulebook(self.system_key).sections]),
            "source": rng.choice([*system.recruiting.sources, ""]),
        }
        page = self.game.open(self.game.url(route, *rows, **query))
        if page.status == 405:
            self.press(route, *rows)
        else:
            self.fill_in(route, page)

    def fill_in(self, route, page):
        if page.status == 200:
            typed = dict(self.typing(page))
            if rolls := page.soup.select("#page-form button[name=check]"):
                typed["check"] = self.rng.choice(rolls)["value"]
            self.submit(route, page.form, **typed)
        else:
            assert page.status == 422, page

    def typing(self, page):
        """Something plausible for a few of a form's fields, and for those that it needs."""
        today, rng = self.game.today, self.rng
        for control in page.soup.select("#page-form [name]:not([type=hidden], button)"):
            name, now_and_then = control["name"], rng.random() < 0.3
            if name in {"amount", "hoard", "coins"} or (
                now_and_then and name.startswith(("wage", "upkeep", "bonus"))
            ):
                yield name, self.show(rng.choice(AMOUNTS))
            elif name in {"name", "memo", "reason", "item", "epitaph"}:
                yield name, f"Name {rng.random()}"
            elif control.get("id", "").endswith("EntryForm-text"):
                yield name, f"Words {rng.random()}"
            elif name in {"heads", "by", "hp", "days", "week", "pay_month"}:
                yield name, rng.randint(name != "hp", 4)
            elif now_and_then and name in {"level", "cha"}:
                yield name, rng.randint(1, 5)
            elif name in {"damage", "formula"}:
                yield name, rng.choice(["2", "d6", "2d6+1"])
            elif now_and_then and name == "goal":
                yield name, rng.randint(2, 5)
            elif name in {"turns", "level_1"}:
                yield name, rng.randint(1, 4)
            elif name == "found":
                yield (
                    name,
                    rng.choice([self.show(3_300), f"Idol {self.show(100)}", "Wand, rats 5 xp"]),
                )
            elif name == "items":
                yield name, control["value"]
            elif name == "xp":
                yield name, rng.choice([5, 2_500])
            elif now_and_then and name.startswith(("day", "began", "ended", "died")):
                yield name, rng.randint(max(today - 9, 0), today)
            elif control.name == "select" and (
                now_and_then or name in {"choice", "how", "payee", "to"}
            ):
                yield name, rng.choice(control.select("option"))["value"]
            elif control.get("type") == "checkbox" and not control.get("value"):
                yield name, rng.random() < 0.5
