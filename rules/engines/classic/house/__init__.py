"""What a GM can change in a classic game."""

from collections.abc import Iterator

from rules.engines.classic.house import (
    checks,
    classes,
    combat,
    equipment,
    experience,
    fields,
    hiring,
    leadership,
    levels,
    recruiting,
    rolls,
    scores,
)
from rules.house import common, events
from rules.house.cells import Data
from rules.house.sections import Group, Section, in_group


def sections(data: Data) -> Iterator[Section]:
    yield common.name()
    yield common.rulings()
    yield common.conditions()
    yield from in_group(Group.SHEETS, *fields.sections(data))
    yield from in_group(Group.CHECKS, *checks.sections(data))
    yield from in_group(Group.HIRING, *hiring.sections(data), *leadership.sections(data))
    yield from in_group(Group.SCORES, *scores.sections(data))
    yield from in_group(Group.PAY, experience.shares(data))
    yield common.coins()
    yield from in_group(Group.PAY, *recruiting.sections(data))
    yield from in_group(Group.LEVELS, classes.classes(data), *levels.sections(data))
    yield from in_group(Group.COMBAT, *combat.sections(data), *rolls.sections(data))
    yield from equipment.sections(data)
    yield from events.sections(data, without=() if data["levels"]["highest"] else ("level_gained",))
    yield from in_group(Group.CANDIDATES, *common.candidates(data, trades=True))
