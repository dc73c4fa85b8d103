from collections import defaultdict
from collections.abc import Collection, Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import GameRow, Place
from campaigns.models.batches import BATCH
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.employers import Employer
from retainers.models.engagements import Engagement
from retainers.models.expeditions import Expedition
from retainers.models.fraction_field import FractionField
from retainers.models.json_types import StoredTraits
from retainers.models.retainers import Retainer
from rules.capabilities.equipment import Carrier, Equipment
from rules.items import Stack, Traits, with_number

Holder = Retainer | Employer | Place
HOLDER_FIELDS: dict[type[Holder], str] = {
    Retainer: "retainer",
    Employer: "employer",
    Place: "place",
}


class ItemQuerySet(GameQuerySet["Item"]):
    def held(self) -> Self:
        """Without the stacks of which nothing is left."""
        return self.filter(count__gt=0)

    def in_play(self) -> Self:
        """Without those of candidates."""
        return self.exclude(retainer__isnull=False, retainer__engagement=None)

    def rations(self) -> Self:
        """Those stored as food, which leaves out words that have never been looked up."""
        return self.held().filter(traits__has_key="food")

    def loot(self, expedition: UUID) -> Self:
        """What was found on it, and has been neither lost nor settled."""
        return self.held().filter(found_on=expedition)

    def _held_by(self, holders: Collection[UUID] | None) -> Self:
        """With no `holders`, or too many for one statement, it is everything that is held."""
        if holders is None or len(holders) * len(HOLDER_FIELDS) > BATCH:
            return self.held()
        theirs = models.Q()
        for name in HOLDER_FIELDS.values():
            theirs |= models.Q(**{f"{name}__in": holders})
        return self.held().filter(theirs) if holders else self.none()

    def by_holder(self, holders: Collection[UUID] | None = None) -> dict[UUID, list["Item"]]:
        """What these hold, or everyone, in one query. One who holds nothing has an empty list."""
        return _by_holder(self._held_by(holders), holders)

    def public_by_holder(self, holders: Collection[UUID] | None = None) -> dict[UUID, list[Any]]:
        """As `by_holder`, but only what players may see."""
        return _by_holder(self._held_by(holders).public(), holders)


def _by_holder(rows: Iterable[Any], holders: Collection[UUID] | None) -> dict[UUID, list[Any]]:
    found, wanted = defaultdict(list), set(holders or ())
    for row in rows:
        if holders is None or holder_id_of(row) in wanted:
            found[holder_id_of(row)].append(row)
    return found


ItemManager = NotVoidedManager.from_queryset(ItemQuerySet)


def _held_by_only(holder: str) -> models.Q:
    return models.Q(**{f"{name}__isnull": name != holder for name in HOLDER_FIELDS.values()})


class Item(GameRow):
    """A stack of like things in one holder's hands. It stays, empty, when nothing is left of it.

    Over a campaign, all that was `gained` is either in a `count` or `spent`.
    """

    PUBLIC = (
        *("id", "name", "count", "weight", "traits", "in_use"),
        *("retainer_id", "employer_id", "place_id", "lender_id", "found_on_id"),
    )
    PUBLIC_IF = "revealed"

    name = models.TextField()
    count = models.PositiveBigIntegerField()
    weight = FractionField(default=Fraction, help_text="Of each, in the game's unit.")
    traits = TypedJSONField(StoredTraits, default=dict, help_text="A `rules.items.Traits`.")
    in_use = models.BooleanField(default=False, help_text="Worn or wielded.")

    retainer = models.ForeignKey(Retainer, models.CASCADE, null=True, related_name="+")
    employer = models.ForeignKey(Employer, models.CASCADE, null=True, related_name="+")
    place = models.ForeignKey(Place, models.CASCADE, null=True, related_name="+")
    revealed = models.BooleanField(default=True, help_text="As its holder is.")

    lender = models.ForeignKey(Employer, models.SET_NULL, null=True, related_name="+")
    found_on = models.ForeignKey(
        Expedition, models.SET_NULL, null=True, related_name="+", help_text="For loot."
    )

    gained = models.PositiveBigIntegerField(
        default=0, help_text="How many came into the campaign through this stack."
    )
    spent = models.PositiveBigIntegerField(
        default=0, help_text="How many left through it: used up, lost or sold."
    )

    objects: ClassVar[ItemManager[Self]] = ItemManager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "rank"], name="item_in_order")]
        constraints = [
            models.CheckConstraint(
                condition=_held_by_only("retainer")
                | _held_by_only("employer")
                | _held_by_only("place"),
                name="item_has_one_holder",
            )
        ]

    def __str__(self) -> str:
        return with_number(self.name, self.count)

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> ItemQuerySet:
        return cls.objects.of(campaign)

    @property
    def holder(self) -> Holder:
        holder = self.retainer or self.employer or self.place
        assert holder
        return holder


def is_someone(holder: Any) -> bool:
    """Whether they can wear things and bear a load, as a place and the party can't."""
    return not (isinstance(holder, Place) or getattr(holder, "is_party", False))


def service_of(holder: Holder) -> Engagement | None:
    """That of a retainer who serves."""
    return holder.engagement if isinstance(holder, Retainer) and holder.in_service else None


def mid_sentence(holder: Holder) -> str:
    return holder.mid_sentence if isinstance(holder, Employer) else holder.name


def public_name(holder: Holder) -> str:
    """What opens a line of the players' journal, which must not name a hidden candidate."""
    return holder.name if holder.is_public() else "Someone"


def holder_id_of(row: Any) -> UUID:
    """`row` is an item, or its public fields."""
    holder: UUID = row.retainer_id or row.employer_id or row.place_id
    return holder


def stack_of(equipment: Equipment, row: Any) -> Stack:
    """An item, or its public fields, as the rules see it. Bare words are looked up by name."""
    stack = Stack(row.name, row.count, row.weight, Traits(**row.traits), row.in_use)
    return equipment.identified(stack)


def carrier_of(row: Any) -> Carrier:
    """`row` is a retainer or a character, or their public fields."""
    return Carrier(row.sheet, getattr(row, "kind", ""), getattr(row, "heads", 1), row.name)


def find_holders(campaign: Tracked, ids: set[UUID]) -> dict[UUID, Holder]:
    retainers = Retainer.of(campaign).select_related("engagement__employer", "engagement__leader")
    found: dict[UUID, Holder] = {}
    for rows in (retainers, Employer.of(campaign), Place.of(campaign)):
        if missing := ids - found.keys():
            found |= {each.id: each for each in rows.filter(pk__in=missing)}
    for holder in found.values():
        if isinstance(holder, Retainer) and holder.engagement:
            holder.engagement.retainer = holder
    return found
