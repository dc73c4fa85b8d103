"""The two machines with fresh seeds, taking turns for STRESS_MINUTES a game.

STRESS_SEED plays the runs of one seed again.
"""

import os
import secrets
from time import monotonic

import pytest

from rules.games import system_names
from tests.machine.anything import Anything
from tests.machine.wages import Wages

STEPS = {Wages: 80, Anything: 120}


def seeds():
    if seed := os.environ.get("STRESS_SEED"):
        yield int(seed)
        return
    deadline = monotonic() + 60 * float(os.environ.get("STRESS_MINUTES", "10"))
    while monotonic() < deadline:
        yield secrets.randbelow(10**9)


@pytest.mark.parametrize("system", system_names())
def test_long_runs_of_acts_keep_the_books_and_earn_what_they_should(db, capsys, system):
    runs = 0
    for seed in seeds():
        for machine, steps in STEPS.items():
            capsys.readouterr()
            try:
                assert machine(system, seed).run(steps)
            except Exception as failure:
                only = f"-k 'long_runs and {system}'"
                failure.add_note(f'To replay: STRESS_SEED={seed} make stress ARGS="{only}"')
                raise
            runs += 1
    with capsys.disabled():
        print(f"\n{system}: {runs} runs")
