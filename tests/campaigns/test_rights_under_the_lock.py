"""A write that waits for the campaign's lock has the rights that it finds when it gets it."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import sleep
from uuid import UUID

import psycopg
import pytest

from tests.campaigns.tabs import Tab, together
from tests.server import Instance

CO_GMS = 30
SEAT_THEM = """[
    [Membership.objects.create(campaign_id="{campaign}", user=user, role="gm").pk,
     __import__("campaigns.accounts.links").accounts.links.sign_in_path(user)]
    for user in [User.objects.create_user(f"co-{{n}}") for n in range({count})]
]"""


class Table:
    """A campaign on a real server, with co-GMs to spare."""

    def __init__(self, site):
        demo = site.demo("--retainers", "1")
        self.site, self.id, self.address = site, UUID(demo["campaign"]), f"/c/{demo['campaign']}/"
        self.owners_link = demo["gm"]
        self.spare = site.ask(SEAT_THEM.format(campaign=self.id, count=CO_GMS))

    def co_gm(self):
        (seat, link), tab = self.spare.pop(), Tab(self.site)
        tab.submit(link)
        return UUID(seat), tab

    def form(self, tab, path, **typed):
        return tab.form(f"{self.address}tokens/", self.address + path, **typed)

    def token(self, tab):
        return self.form(tab, "tokens/new/", writes="on")().soup.select_one("[readonly]")["value"]

    def connect(self):
        if url := self.site.environment.get("DATABASE_URL"):
            return closing(psycopg.connect(url))
        return closing(sqlite3.connect(self.site.folder / "data" / "retinue.sqlite3", timeout=30))

    def count(self, table):
        with self.connect() as database:
            return database.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]

    def overtake(self, request, change, seat):
        """The reply to a request that is kept waiting for the lock while `change` is made."""
        with ThreadPoolExecutor(1) as pool, self.connect() as database:
            database.execute("UPDATE campaigns_campaign SET revision = revision + 1")
            for statement in change:
                database.execute(statement.format(f"'{seat.hex}'"))
            reply = pool.submit(request)
            sleep(0.7)
            database.commit()
            return reply.result()


DEMOTE = ["UPDATE campaigns_membership SET role = 'player' WHERE id = {}"]
REVOKE = ["DELETE FROM campaigns_token WHERE member_id = {}"]
REMOVE = [*REVOKE, "DELETE FROM campaigns_membership WHERE id = {}"]
DISABLE = [
    "UPDATE campaigns_user SET is_active = false"
    " WHERE id = (SELECT user_id FROM campaigns_membership WHERE id = {})"
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    site = Instance(tmp_path_factory.mktemp("rights"))
    table = Table(site)
    with site.serving():
        table.owner = Tab(site)
        table.owner.submit(table.owners_link)
        yield table


@pytest.mark.parametrize(("change", "status"), [(DEMOTE, 403), (REMOVE, 404), (DISABLE, 404)])
@pytest.mark.parametrize(
    ("path", "rows"),
    [
        ("advance/", "campaigns_act"),
        ("players/invite/", "campaigns_membership WHERE user_id IS NULL"),
    ],
)
def test_a_co_gm_who_stops_being_one_meanwhile_writes_nothing(table, path, rows, change, status):
    (seat, tab), before = table.co_gm(), table.count(rows)
    assert table.overtake(table.form(tab, path, days=1), change, seat).status == status
    assert table.count(rows) == before


@pytest.mark.parametrize(
    ("change", "status"), [(DEMOTE, 403), (REMOVE, 401), (DISABLE, 401), (REVOKE, 401)]
)
def test_a_token_that_loses_its_rights_meanwhile_writes_nothing(table, change, status):
    seat, tab = table.co_gm()
    token, before = table.token(tab), table.count("campaigns_act")
    assert tab.call(token, "/advance", days=0)().status == 422
    assert table.overtake(tab.call(token, "/advance", days=1), change, seat).status == status
    assert table.count("campaigns_act") == before


def test_someone_removed_while_making_a_token_gets_none(table):
    seat, tab = table.co_gm()
    before = table.count("campaigns_token")
    assert table.overtake(table.form(tab, "tokens/new/"), REMOVE, seat).status == 404
    assert table.count("campaigns_token") == before


def test_someone_removed_while_being_seated_is_not_found(table):
    seat, _ = table.co_gm()
    options = table.owner.open(f"{table.address}players/").soup.select("[name=employers][value]")
    seating = table.form(table.owner, f"players/{seat}/seat/", employers=options[0]["value"])
    assert table.overtake(seating, REMOVE, seat).status == 404


def test_a_write_gives_up_on_a_lock_that_another_program_keeps(table):
    advance, before = table.form(table.owner, "advance/", days=1), table.count("campaigns_act")
    with table.connect() as database:
        database.execute("UPDATE campaigns_campaign SET revision = revision")
        reply = advance()
        database.rollback()
    assert (reply.status, "This campaign is busy" in reply.text) == (503, True)
    assert [advance().status, advance().status] == [303, 303]
    assert table.count("campaigns_act") == before + 1


def test_removing_a_co_gm_amid_their_writes_never_fails(table):
    invitations = table.count("campaigns_membership WHERE user_id IS NULL")
    for _ in range(8):
        seat, tab = table.co_gm()
        replies = together(
            table.form(table.owner, f"players/{seat}/remove/"),
            table.form(tab, "advance/", days=1),
            table.form(tab, "tokens/new/"),
            table.form(tab, "players/invite/"),
        )
        assert replies[0].status == 303
        assert {reply.status for reply in replies} <= {200, 303, 404}, table.site.log
    assert table.count("campaigns_membership WHERE user_id IS NULL") == invitations
