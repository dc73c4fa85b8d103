"""No page or act runs more queries for a larger campaign."""

import pytest
from django import test
from django.core.cache import caches
from django.db import connection

from tests.tour import steps
from tests.tour.client import Client, Reply
from tests.tour.stage import Stage, accounts, add_guards, sample_campaign

LUCK = 5
"""The dice decide which tables an act writes to, and each table takes a statement.

The larger campaign has more than this many more of employers, of one retinue, and of the fallen.
"""
ACTS_THAT_DIFFER_BY_GAME = {"advance", "check_everyone", "move", "move_for_all", "order", "settle"}


class CountingClient(Client):
    """The cost of a request is the statements that it runs, with no page kept from before."""

    def exchange(self, method, path, body, headers):
        statements = []

        def count(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        caches["pages"].clear()
        kind = headers.get("Content-Type", "")
        with connection.execute_wrapper(count):
            reply = test.Client().generic(method, path, body, kind, headers=headers)
            content = reply.getvalue()
        return Reply(reply.status_code, content, reply.headers), len(statements)


def stage_of(system, guards):
    """The sample, with so many more in one retinue, and as many more employers, dead and gone."""
    gm, player = accounts()
    campaign = sample_campaign(gm, player, system, 10)
    add_guards(campaign, gm, guards, employers=1)
    add_guards(campaign, gm, guards, employers=guards, statuses=("serving", "dead", "gone"))
    return Stage(campaign, gm, player, CountingClient)


def growth(system, tour):
    """How many more queries each step runs for 31 retainers than for 15."""
    few, many = ({step.name: step.take() for step in tour(stage_of(system, n))} for n in (2, 10))
    return {name: many[name] - count for name, count in few.items()}


@pytest.mark.parametrize("system", ["ose", "ix", "blitz"])
def test_no_page_runs_more_queries_for_more_retainers(db, system):
    assert {name: more for name, more in growth(system, steps.pages).items() if more > 0} == {}


@pytest.mark.parametrize("system", ["ose", "ix", "blitz"])
def test_no_act_runs_a_query_for_each_retainer(db, system):
    def tour(stage):
        if system == "ose":
            return [*steps.acts(stage), *steps.api_calls(stage)]
        return [step for step in steps.acts(stage) if step.route in ACTS_THAT_DIFFER_BY_GAME]

    assert {name: more for name, more in growth(system, tour).items() if more > LUCK} == {}
