"""The party's light, pace and food, as the top of its page shows them."""

from typing import NamedTuple

from expeditions.actions import food
from expeditions.display.roll_call import RollCall
from retainers.models import Expedition, Item
from rules import supplies
from rules.supplies import Light
from rules.wording import join_names, pluralize


class Gauge(NamedTuple):
    figure: str
    note: str
    is_low: bool = False
    is_running: bool = True
    left: int = 0
    full: int = 0


def time_spent(turns: int, turns_an_hour: int) -> str:
    """Nothing before the first turn, or where the game doesn't say how long one is."""
    if not (turns and turns_an_hour):
        return ""
    hours, minutes = divmod(turns * 60 // turns_an_hour, 60)
    parts = [pluralize(n, unit) for n, unit in ((hours, "hour"), (minutes, "minute")) if n]
    return " and ".join(parts)


def lights(call: RollCall) -> list[Light]:
    """Those in the hands of someone who is present."""
    here = {each.key for each in call.present}
    return [Light(*each) for each in call.expedition.lights if each[0] in here]


def light(call: RollCall) -> Gauge | None:
    """None for a party with nothing to light."""
    if not (burning := lights(call)):
        if call.expedition.lights:
            return Gauge("None", "In the dark: its bearer is gone", is_low=True, is_running=False)
        has_any = any(each.traits.light for each in call.packed)
        return Gauge("None", "Nothing is lit", is_running=False) if has_any else None
    best = max(burning, key=lambda each: each.left)
    feeds = supplies.feeding(call.equipment, best, call.packed)
    spare = sum(each.number for each in call.packed if feeds(each))
    whose = join_names([call.everyone[each.bearer].person.name for each in burning], 3)
    more = f"{spare:,} more {'is' if spare == 1 else 'are'} packed" if spare else "It is the last"
    is_failing = best.left <= supplies.FAILING
    note = f"{'Failing, with' if is_failing else 'With'} {whose}. {more}"
    return Gauge(pluralize(best.left, "turn"), note, is_failing, True, best.left, best.full)


def pace(call: RollCall) -> Gauge | None:
    """None where nobody's move is known."""
    moves = [(each.person.name, each.movement) for each in call.present]
    if not (known := [(name, move) for name, move in moves if move is not None]):
        return None
    least = min(move for _, move in known)
    slowest = [name for name, move in known if move == least]
    if len(slowest) == len(known) > 1:
        return Gauge(f"{least:,}′", "Nobody slows it", not least)
    verb = "is" if len(slowest) == 1 else "are"
    return Gauge(f"{least:,}′", f"{join_names(slowest, 3)} {verb} slowest", not least)


def rations(call: RollCall) -> Gauge | None:
    """None for a party that has never packed any."""
    expedition, mouths = call.expedition, sum(food.mouths(each.person) for each in call.present)
    days = supplies.days_of_food(call.packed) + expedition.leftovers
    if not mouths or not (days or expedition.food == Expedition.Food.COUNTED):
        return None
    holders = [call.common.id, *(each.person.id for each in call.present)]
    bought = Item.of(call.campaign).rations().public_by_holder(holders).values()
    is_counted = food.is_counted(expedition, [item for held in bought for item in held])
    note = f"{pluralize(days, 'ration')} among {mouths:,}" + ("" if is_counted else ", not counted")
    return Gauge(pluralize(days // mouths, "day"), note, is_counted and days < mouths, is_counted)
