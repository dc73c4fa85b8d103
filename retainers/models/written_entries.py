from typing import ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import Act, GameRow, Membership
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Text
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.expeditions import Expedition
from rules import limits
from rules.wording import fold_for_search


class WrittenEntryQuerySet(GameQuerySet["WrittenEntry"]):
    def kept(self) -> Self:
        return self.filter(removed=False)

    def readable_by(self, member: Membership) -> Self:
        """A player reads the public ones, and the secret ones that they wrote as a player."""
        if member.is_gm:
            return self.kept()
        return self.kept().filter(
            models.Q(public=True) | models.Q(by_player=True, act__member=member.id)
        )

    def about(self, person: UUID) -> Self:
        return self.filter(about__icontains=person.hex)


WrittenEntryManager = NotVoidedManager.from_queryset(WrittenEntryQuerySet)


class WrittenEntry(GameRow):
    """What a member wrote in the journal, in Markdown. With an `expedition`, it is a report.

    The `act` that wrote it gives its author, its day and its place in the journal. No act's lines
    quote it, so nothing of it stays in sight once it is removed or made secret.
    """

    PUBLIC = ("id", "act_id", "title", "text", "about", "expedition_id", "removed")
    PUBLIC_IF = "public"

    act = models.ForeignKey(Act, models.CASCADE, related_name="+")
    expedition = models.ForeignKey(Expedition, models.CASCADE, null=True, related_name="+")
    title = models.CharField(max_length=limits.NAME, default="")
    text = models.TextField()
    words = models.TextField(help_text="The title and the text, as a search compares them.")
    about = TypedJSONField(
        list[Text], holds_ids=True, default=list, help_text="The ids of retainers and characters."
    )
    public = models.BooleanField()
    by_player = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    objects: ClassVar[WrittenEntryManager[Self]] = WrittenEntryManager()

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> WrittenEntryQuerySet:
        return cls.objects.of(campaign)

    @staticmethod
    def words_of(title: str, text: str) -> str:
        return fold_for_search(f"{title} {text}")
