"""A retainer as the table sees them in a fight, for templates/macros/people.html."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils.functional import cached_property

from campaigns.models import Membership
from retainers.display import roster_rows
from retainers.display.tags import condition_tag, tags
from retainers.models import Item, Retainer, TableRoll
from retainers.models.items import carrier_of, stack_of
from retainers.models.retainers import spells_of
from retainers.permissions import retinue_of
from rules.capabilities.equipment import Load
from rules.capabilities.rolls import AttackRoll
from rules.capabilities.sheets import Profile
from rules.checks import Check
from rules.items import Stack, as_text, wielded
from rules.spells import Spell
from rules.system import System
from rules.wording import percent


@dataclass
class PersonCard:
    """But for the GM's `checks`, it reads only the public fields of its rows."""

    system: System
    retainer: Any
    engagement: Any
    """Their latest, or None if they have never served."""
    stacks: list[Stack]
    may_act: bool
    may_ask: bool
    """Whether a player can put requests about them to the GM."""
    checks: Sequence[tuple[Check, str]]
    """Each that one click rolls, with the chance of passing it."""
    last_roll: Any
    """Their latest `TableRoll` of today, if any."""
    may_undo_rolls: bool

    @cached_property
    def profile(self) -> Profile:
        return self.system.sheets.retainer_profile(self.retainer.sheet, self.retainer.kind)

    @cached_property
    def load(self) -> Load | None:
        return self.system.equipment.load(carrier_of(self.retainer), self.stacks)

    @property
    def gear(self) -> str:
        return as_text(((each.name, each.number) for each in self.stacks), self.retainer.heads)

    @property
    def is_serving(self) -> bool:
        return bool(self.engagement and not self.engagement.ending)

    @property
    def figures(self) -> list[tuple[str, str]]:
        """What is shown large beside their hit points, such as AC and Move."""
        found = self.system.sheets.defences(self.retainer.sheet)
        if self.load and self.load.movement_shown:
            found.append(("Move", self.load.movement_shown))
        return found

    @property
    def tags(self) -> list[str]:
        retainer, served = self.retainer, self.engagement
        if served and served.ending:
            return [served.ending]
        state = (retainer.status, retainer.absence, retainer.hp, self.profile.hp_max)
        found = tags(*state, bool(served and served.late), retainer.heads)
        return [*found, self.load.overload] if self.load and self.load.overload else found

    @property
    def attack(self) -> AttackRoll | None:
        retainer = self.retainer
        return self.system.rolls.attack(retainer.sheet, retainer.kind, wielded(self.stacks))

    @property
    def has_checks(self) -> bool:
        return bool(self.system.rolls.checks(self.retainer.sheet, self.retainer.kind))

    @property
    def save_due(self) -> tuple[str, str, str] | None:
        """The key, title and odds of a save that a wound has called for."""
        rolls, sheet = self.system.rolls, self.retainer.sheet
        if not (save := rolls.wound_save) or save.due not in dict(self.retainer.conditions):
            return None
        if not (check := rolls.checks(sheet, self.retainer.kind).get(save.check)):
            return None
        return check.key, check.title, percent(check.prepare_for(sheet, {}).chance_of_passing)

    @property
    def conditions(self) -> list[tuple[str, str]]:
        """Each one's name, and its tag."""
        stored = self.retainer.conditions if self.is_serving else ()
        return [(name, condition_tag(name, turns)) for name, turns in stored]

    @property
    def spells(self) -> list[Spell]:
        return spells_of(self.system, self.retainer) if self.is_serving else []

    @property
    def to_restore(self) -> str:
        """What wounds have lowered, as it was: "STR 12"."""
        values = self.system.rolls.to_restore(self.retainer.sheet, self.retainer.unwounded)
        fields = self.system.sheets.retainer_layout.by_key
        return ", ".join(f"{fields[key].label} {value}" for key, value in values.items())


def person_cards(member: Membership, engagements: Collection[Any]) -> dict[UUID, PersonCard]:
    """By the engagement's id, for engagements or their public fields. The queries are few."""
    ids = (each.retainer_id for each in engagements)
    retainers = Retainer.of(member.campaign).public_by_id(ids)
    pairs = [(retainers[e.retainer_id], e) for e in engagements if e.retainer_id in retainers]
    return {card.engagement.id: card for card in _cards(member, pairs)}


def person_card(gm: Membership, retainer: Retainer) -> PersonCard:
    """For a GM, who may be looking at someone whom the players have not met."""
    (card,) = _cards(gm, [(retainer, retainer.engagement)])
    return card


def _cards(member: Membership, pairs: Sequence[tuple[Any, Any]]) -> Iterable[PersonCard]:
    campaign, ids = member.campaign, [retainer.id for retainer, _ in pairs]
    system, items, led = campaign.system, Item.of(campaign), _led_by(member)
    held = items.by_holder(ids) if member.is_gm else items.public_by_holder(ids)
    rolled, checks = TableRoll.of(campaign).latest_of(ids, campaign.today), {}
    if member.is_gm and system.scores.checks:
        checks = {row.id: row.odds for row in roster_rows.rows(campaign, Q(retainer__in=ids))}
    for retainer, served in pairs:
        is_led = bool(served and not served.ending and served.id in led)
        yield PersonCard(
            system=system,
            retainer=retainer,
            engagement=served,
            stacks=[stack_of(system.equipment, row) for row in held[retainer.id]],
            may_act=member.is_gm or (is_led and campaign.players_manage),
            may_ask=is_led,
            checks=checks.get(served.id, ()) if served else (),
            last_roll=rolled.get(retainer.id),
            may_undo_rolls=member.is_gm,
        )


def _led_by(member: Membership) -> set[UUID]:
    """The engagements of a player's retinue."""
    if member.is_gm or member.looking_at:
        return set()
    return set(retinue_of(member).running().values_list("id", flat=True))
