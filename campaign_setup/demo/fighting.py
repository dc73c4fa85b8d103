"""The sample's last fight: a blow, a condition and a caster's spells."""

from uuid import UUID

from campaign_setup.demo.game import DemoGame
from retainers.actions import conditions, spells, table_rolls

TURNS = 6
SPELL = "Light"


def skirmish(table: DemoGame, hired: list[UUID]) -> None:
    """Each in a game that has such a thing."""
    with table.act() as act:
        rolls, people = act.system.rolls, [table.serving(act, pk).retainer for pk in hired]
        for name in act.system.conditions[:1]:
            conditions.tag(act, people[-1:], name, TURNS)
        for caster in (each for each in people if any(rolls.spell_slots(each.sheet) or ())):
            spells.prepare(act, caster, {1: [SPELL]})
    with table.act() as act:
        first = table.serving(act, hired[0]).retainer
        if attack := rolls.attack(first.sheet, first.kind, None):
            table_rolls.attack(act, first, attack)
