import json
import secrets
import uuid
from collections.abc import Iterable
from datetime import timedelta
from functools import lru_cache
from typing import ClassVar, NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import Case, F, Q, When
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.aggregates import texts
from campaigns.models.batches import in_batches
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Text
from campaigns.models.rows import ShownQuerySet, Tracked
from campaigns.models.write_guard import GuardedManager, M
from rules import limits
from rules.calendar import Calendar
from rules.games import load_system
from rules.house.sections import HouseRules
from rules.system import System

INVITATION_LASTS = timedelta(days=14)
RESTORABLE_FOR = timedelta(days=30)
IMPORT_ABANDONED_AFTER = timedelta(minutes=10)

_read_calendar = lru_cache(maxsize=128)(Calendar.model_validate_json)


class CampaignQuerySet(ShownQuerySet["Campaign"]):
    def owned_by(self, user: User) -> Self:
        return self.filter(members__user=user, members__role=Membership.Role.OWNER)

    def restorable(self) -> Self:
        """Those that were deleted lately."""
        return self.filter(deleted__gt=timezone.now() - RESTORABLE_FOR)

    def past_restoring(self) -> Self:
        return self.filter(deleted__lte=timezone.now() - RESTORABLE_FOR)

    def revised_within(self, span: timedelta) -> dict[str, int]:
        """Their revisions by their ids, going by the database's clock, which all machines share."""
        rows = texts(self.filter(revised__gt=Now() - span), F("pk"), F("revision"))
        return {campaign: int(revision) for campaign, revision in rows}

    def being_imported(self) -> Self:
        return self.filter(incomplete__isnull=False, deleted=None)

    def note_progress(self) -> int:
        """Keep those that are being made from counting as abandoned."""
        return self.being_imported().update(incomplete=timezone.now())

    def abandoned(self) -> Self:
        """Those whose import has given no sign of life for a long while."""
        return self.being_imported().filter(incomplete__lt=timezone.now() - IMPORT_ABANDONED_AFTER)

    def discarded(self) -> Self:
        """Those that only wait to be purged."""
        return self.filter(incomplete__isnull=False, deleted__isnull=False)

    def with_owner_and_size(self) -> Self:
        """Adds the `owner`'s name, and as `size` the number of members who have an account."""
        owners = Membership.objects.filter(
            campaign=models.OuterRef("pk"), role=Membership.Role.OWNER
        )
        return self.annotate(
            owner=models.Subquery(owners.values("user__username")),
            size=models.Count("members", filter=models.Q(members__user__isnull=False)),
        )


class CompleteCampaignManager(GuardedManager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(incomplete=None)


CampaignManager = CompleteCampaignManager.from_queryset(CampaignQuerySet)


class Campaign(Tracked):
    class LoyaltyShown(models.TextChoices):
        HIDDEN = "hidden", "Not at all"
        WORDS = "words", "In words, such as “wavering”"
        EXACT = "exact", "The exact score"

    PUBLIC = (
        *("id", "name", "system_key", "switches", "house_json", "calendar_json"),
        *("today", "place_id", "tracks_purses", "players_manage"),
    )
    NOT_GAME_STATE = ("archived", "deleted", "incomplete", "revision", "public_revision", "revised")

    name = models.CharField(max_length=limits.NAME)
    system_key = models.CharField(max_length=40)
    switches = TypedJSONField(list[Text], default=list)
    house_json = models.TextField(default="{}")
    calendar_json = models.TextField(default="{}")
    today = models.IntegerField(default=1)
    place = models.ForeignKey("campaigns.Place", models.SET_NULL, null=True, related_name="+")
    loyalty_shown = models.CharField(
        max_length=10, choices=LoyaltyShown, default=LoyaltyShown.HIDDEN
    )
    tracks_purses = models.BooleanField(default=False)
    players_manage = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    deleted = models.DateTimeField(null=True)
    incomplete = models.DateTimeField(
        null=True, help_text="While it is being imported or purged: the latest sign of that work."
    )
    revision = models.BigIntegerField(default=0)
    public_revision = models.BigIntegerField(default=0)
    revised = models.DateTimeField(null=True, db_index=True)

    objects: ClassVar[CampaignManager[Self]] = CampaignManager()
    with_incomplete = CampaignQuerySet.as_manager()

    class Meta:
        base_manager_name = "with_incomplete"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("roster", args=[self.pk])

    @property
    def system(self) -> System:
        return load_system(self.system_key, frozenset(self.switches), self.house_json)

    @property
    def house_rules(self) -> HouseRules:
        house: HouseRules = json.loads(self.house_json)
        return house

    @property
    def calendar(self) -> Calendar:
        return _read_calendar(self.calendar_json)

    @property
    def date(self) -> str:
        return self.calendar.date(self.today)


def new_live_token() -> str:
    return secrets.token_urlsafe(24)


class LiveRevision(NamedTuple):
    campaign: str
    revision: int


class MembershipQuerySet(models.QuerySet["Membership"]):
    def without_deleted_campaigns(self) -> Self:
        return self.filter(campaign__deleted=None)

    def live_revisions(self, tokens: Iterable[str]) -> dict[str, LiveRevision]:
        """`Membership.revision` for each of these live tokens that still works."""
        role = Membership.Role
        members = self.without_deleted_campaigns().filter(
            Q(user__is_active=True) | Q(role=role.WATCHER)
        )
        seen = Case(
            When(role__in=[role.OWNER, role.GM], then="campaign__revision"),
            default=F("campaign__public_revision") + F("private_revision"),
        )
        return {
            token: LiveRevision(campaign, int(revision))
            for batch in in_batches(tokens)
            for token, campaign, revision in texts(
                members.filter(live_token__in=batch), F("live_token"), F("campaign"), seen
            )
        }


class Membership(models.Model):
    """A user's role in a campaign. Until someone follows its invitation, it has no user."""

    class Role(models.TextChoices):
        OWNER = "owner", "owner"
        GM = "gm", "co-GM"
        PLAYER = "player", "player"
        WATCHER = "watcher", "the holder of a read-only link"
        TABLE = "table", "the whole table’s link"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="memberships"
    )
    role = models.CharField(max_length=10, choices=Role)
    live_token = models.CharField(max_length=40, unique=True, default=new_live_token)
    created = models.DateTimeField(default=timezone.now)
    read_to = models.BigIntegerField(
        default=0, help_text="The number of the last act seen as news."
    )
    private_revision = models.BigIntegerField(
        default=0, help_text="Counts the changes to what is between this player and the GM."
    )

    looking_at: uuid.UUID | None = None
    """For one who only looks: the employer whose player they see the campaign as."""
    looked_at_before: tuple[uuid.UUID, ...] = ()
    """For the holder of a read-only link: the characters whom that employer has succeeded."""
    is_pretending = False
    """Whether this is a GM, viewing as a player."""

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(role="owner"), name="one_owner"
            ),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(role="table"), name="one_table_link"
            ),
        ]

    @property
    def is_gm(self) -> bool:
        return self.role in {self.Role.OWNER, self.Role.GM}

    @property
    def is_owner(self) -> bool:
        return self.role == self.Role.OWNER

    @property
    def is_watcher(self) -> bool:
        return self.role == self.Role.WATCHER

    @property
    def is_table_link(self) -> bool:
        return self.role == self.Role.TABLE

    @property
    def is_open_invitation(self) -> bool:
        """The table's link is one too."""
        is_unclaimed = self.user_id is None and not self.is_watcher
        return is_unclaimed and self.created > timezone.now() - INVITATION_LASTS

    @property
    def is_working_link(self) -> bool:
        """Whether this is a read-only link or an open invitation."""
        return self.is_watcher or self.is_open_invitation

    def preview_as_player(self, employer: uuid.UUID) -> "Membership":
        """A player's seat, never saved, through which this GM can look."""
        seat = Membership(
            id=uuid.uuid5(self.id, employer.hex),
            campaign=self.campaign,
            role=self.Role.PLAYER,
            live_token=self.live_token,
        )
        seat.looking_at, seat.is_pretending = employer, True
        return seat

    @property
    def as_player(self) -> str:
        """The query that keeps a link within a pretence."""
        return f"?as={self.looking_at}" if self.is_pretending else ""

    @property
    def revision(self) -> int:
        """A number that moves whenever something that this member can see does."""
        return (
            self.campaign.revision
            if self.is_gm or self.is_pretending
            else self.campaign.public_revision + self.private_revision
        )


class Sighting(models.Model):
    """A GM has been shown an invitation or a read-only link, and so could have kept it."""

    link = models.ForeignKey(Membership, models.CASCADE, related_name="sightings")
    gm = models.ForeignKey(Membership, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "gm"], name="seen_once")]
