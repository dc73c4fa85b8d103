"""Those who are on an expedition, at some point of an act."""

from collections.abc import Iterable

from campaigns.acts import Draft
from expeditions.actions.report import Account
from retainers.actions import items, presence
from retainers.models import Employer, Expedition, Item, Retainer
from retainers.models.items import stack_of
from rules.items import Stack
from rules.kinds import NOT_PEOPLE
from rules.refusal import Refusal

Person = Employer | Retainer


def require_under_way(act: Draft, expedition: Expedition) -> Expedition:
    expedition = act.own(expedition)
    if expedition.ended is not None:
        raise Refusal(f"{expedition} is home already.")
    act.pin(expedition, "ended")
    return expedition


def under_way(act: Draft) -> list[Expedition]:
    """Those that were under way before the act, and still are."""
    return [each for each in act.keep(_were_under_way) if each.ended is None and not each.voided]


def _were_under_way(act: Draft) -> list[Expedition]:
    return [act.own(each) for each in Expedition.of(act.campaign).under_way()]


def went(act: Draft, expedition: Expedition) -> list[Account]:
    """With the dead and those who have fled, but without any who were sent home."""
    characters = map(act.own, presence.characters_on(expedition))
    return [*characters, *presence.as_they_stand(act, presence.retainers_on(expedition))]


def present(act: Draft, accounts: Iterable[Account]) -> list[Person]:
    return [act.own(person_of(each)) for each in accounts if not each.whereabouts]


def person_of(account: Account) -> Person:
    return account if isinstance(account, Employer) else account.retainer


def is_animal_or_vehicle(row: object) -> bool:
    """`row` is any holder of items, or their public fields."""
    return getattr(row, "kind", "") in NOT_PEOPLE


def packs(act: Draft, people: Iterable[Person]) -> list[tuple[Item, Stack]]:
    """What these hold, and then what the party holds in common."""
    holders = [*people, act.keep(common_stock)]
    items.load(act, holders)
    held = (item for holder in holders for item in items.held_by(act, holder))
    return [(item, stack_of(act.system.equipment, item)) for item in held]


def common_stock(act: Draft) -> Employer:
    return act.own(Employer.of(act.campaign).party())
