"""No page or act runs more queries for a larger campaign."""

import pytest
from django import test
from django.core.cache import caches
from django.db import connection

from tests.game import ONE_OF_EACH_ENGINE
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


def acts(stage):
    if stage.campaign.system_key == "ose":
        return [*steps.acts(stage), *steps.api_calls(stage)]
    return [step for step in steps.acts(stage) if step.route in ACTS_THAT_DIFFER_BY_GAME]


def growth(stages, tour, beyond):
    """The steps that run more queries for 31 retainers than for 15, and how many more."""
    few, many = ({step.name: step.take() for step in tour(stage)} for stage in stages)
    return {name: many[name] - count for name, count in few.items() if many[name] - count > beyond}


@pytest.mark.parametrize("system", ONE_OF_EACH_ENGINE)
def test_no_page_or_act_runs_a_query_for_each_retainer(db, system):
    stages = [stage_of(system, guards) for guards in (2, 10)]
    assert growth(stages, steps.pages, beyond=0) == {}
    assert growth(stages, acts, beyond=LUCK) == {}
