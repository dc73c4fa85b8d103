"""The sample's loan of gear, and what the party keeps in town."""

from uuid import UUID

from campaign_setup.demo.game import DemoGame
from campaigns.models import Place
from retainers.actions import equipping
from retainers.actions.equipping import Purchase
from rules.capabilities.equipment import Ware

THINGS_EACH = 2


def stock_up(table: DemoGame, retainer: UUID, town: Place) -> None:
    """With the first things on the price list that are neither worn nor wielded."""
    with table.act() as act:
        engagement = table.serving(act, retainer)
        wares = [Purchase(each, 1) for each in act.system.equipment.wares if _is_plain_gear(each)]
        if lent := wares[:THINGS_EACH]:
            payer = engagement.employer
            equipping.equip(act, engagement.retainer, lent, payer, lent=True)
    if kept := wares[THINGS_EACH : 2 * THINGS_EACH]:
        with table.act() as act:
            equipping.equip(act, town, kept)


def _is_plain_gear(ware: Ware) -> bool:
    return [each.traits.sort for each in ware.stacks] == ["gear"] and not ware.creature
