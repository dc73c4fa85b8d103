"""Short seeded runs of the machines. `make stress` runs them at length."""

import pytest

from tests.game import EVERY_GAME, ONE_OF_EACH_ENGINE
from tests.machine.anything import Anything
from tests.machine.gear import Gear
from tests.machine.wages import Wages


@pytest.mark.parametrize("system", EVERY_GAME)
def test_any_run_of_acts_keeps_the_books(db, system):
    assert len(Anything(system, seed=system).run(steps=35)) >= 8


@pytest.mark.parametrize("system", EVERY_GAME)
def test_facts_in_any_order_earn_what_a_count_of_the_days_gives(db, system):
    assert len(Wages(system, seed=system).run(steps=18)) >= 5


@pytest.mark.parametrize("system", ONE_OF_EACH_ENGINE)
def test_items_are_where_a_tally_by_hand_has_them_through_every_act_and_undo(db, system):
    assert len(Gear(system, seed=system).run(steps=40)) >= 8


@pytest.mark.parametrize(
    ("system", "move", "route"),
    [
        ("ose", "forgive_a_debt", "forgive"),
        ("ose", "act_in_bulk", "bulk_"),
        ("osreign", "upload_rules", "upload_rules"),
        ("blitz", "give_orders", "order"),
    ],
)
def test_the_machine_carries_out_acts_that_need_more_than_a_form(db, system, move, route):
    machine = Anything(system, seed=system)
    machine.moves = {move: 3, "pass_time": 1}
    assert [name for name in machine.run(steps=8) if name.startswith(route)]
