"""On SQLite, the statements for many rows are made before the write lock is taken."""

from random import Random
from unittest.mock import Mock

import pytest
from django.db import connection, transaction

from campaigns.acts import acting, ahead, store
from campaigns.models import direct_writes
from retainers.actions import arrivals, places
from retainers.actions.engagements import Position
from retainers.models import Employer, Engagement, Entry, Retainer
from rules.terms import Terms
from tests.game import Game, new_user
from tests.travel import stored

LEVIES = 70
"""More than fit in one statement, of most kinds of row."""


@pytest.fixture
def made_ahead(committing, monkeypatch):
    """Twenty rows count as many. Notes each statement that is made ahead."""
    monkeypatch.setattr(store, "MANY", 20)
    monkeypatch.setattr(store, "worked_out_ahead", spy := Mock(wraps=ahead.worked_out_ahead))
    return spy


def host(gm):
    """Each levy has a wage of their own, so that no two rows change alike."""
    game = Game(gm=gm)
    captain = game.employer("Aldric")
    with acting(game.campaign.id, gm, rng=Random(1)) as act:
        act.overruling = True
        for number in range(LEVIES):
            post = Position(captain, captain, Terms(wage=100 + number))
            arrivals.enlist(act, f"Levy {number}", post)
    with direct_writes():
        for xp, levy in enumerate(Retainer.of(game.campaign)):
            levy.sheet["xp"] = xp
            levy.save()
        for model in (Retainer, Employer):  # Arms are drawn from a row's id.
            model.of(game.campaign).update(arms=0)
    return game


def books(game):
    sheets = Retainer.of(game.campaign).values_list("sheet")
    return [*sheets, *Engagement.of(game.campaign).values_list("earned", "paid", "owed")]


def test_a_big_act_stores_the_same_rows_either_way_and_can_be_undone(made_ahead, monkeypatch):
    gm = new_user()

    def settle(game):
        monkeypatch.setattr("campaigns.acts.lock.dice", Random(1))
        game.settle(name="The long march", days=7, coins="9000")

    with transaction.atomic():
        settle(plain := host(gm))
    assert not made_ahead.called

    game = host(gm)
    before = books(game)
    settle(game)
    assert made_ahead.called == (connection.vendor == "sqlite")
    assert Entry.of(game.campaign).filter(kind="wage").count() == LEVIES
    rows, plain_rows = stored(game.campaign), stored(plain.campaign)
    del rows["Act"], plain_rows["Act"]  # One row each time, with a time and a key of its own.
    assert rows == plain_rows

    game.undo()
    assert (books(game), game.faults) == (before, [])


def test_a_big_act_that_fails_at_its_end_stores_nothing(made_ahead):
    game = Game()
    before = stored(game.campaign)

    def pitch_camps():
        with acting(game.campaign.id, game.user) as act:
            for number in range(LEVIES):
                places.add_place(act, f"Camp {number}")
            act.also(Mock(side_effect=OSError("The disk is full")))

    with pytest.raises(OSError, match="full"):
        pitch_camps()
    assert stored(game.campaign) == before
