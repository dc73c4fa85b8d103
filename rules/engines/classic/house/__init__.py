"""What a GM can change in a classic game."""

from collections.abc import Iterator

from rules.engines.classic.house import checks, classes, experience, leadership, recruiting
from rules.house import common
from rules.house.cells import Data
from rules.house.sections import Section


def sections(data: Data) -> Iterator[Section]:
    yield common.name()
    yield from checks.sections(data)
    yield from leadership.sections(data)
    yield from common.tracks(data)
    yield experience.shares()
    yield common.coins()
    yield from recruiting.sections(data)
    yield classes.classes(data)
    yield from common.candidates(trades=True)
