from collections import Counter
from collections.abc import Collection
from typing import ClassVar, Literal, NamedTuple, Self
from uuid import UUID

from django.db import models

from campaigns.models import Record
from campaigns.models.rows import RecordQuerySet, Tracked
from retainers.models.employers import Employer
from retainers.models.engagements import Engagement
from retainers.models.retainers import Retainer

Side = Literal["employer", "retainer", "payee", "outsider"]


class EntryKind(NamedTuple):
    """A kind of ledger entry: its two sides, and its sign in the purse and in the debt."""

    label: str
    source: Side
    target: Side
    purse: int = 0
    debt: int = 0
    is_earned: bool = True
    """For one that moves a debt and no coin: whether it changes what has been earned."""

    @property
    def earned(self) -> int:
        return self.debt if self.is_earned and not self.purse else 0


ENTRY_KINDS = {
    "wage": EntryKind("Wages earned", "employer", "retainer", debt=+1),
    "upkeep": EntryKind("Upkeep", "employer", "retainer", debt=+1),
    "fee": EntryKind("Fee earned", "employer", "retainer", debt=+1),
    "fee_back": EntryKind("Fee taken back", "retainer", "employer", debt=-1),
    "unearned": EntryKind("Not earned after all", "retainer", "employer", debt=-1),
    "forgiven": EntryKind("Debt forgiven", "retainer", "employer", debt=-1, is_earned=False),
    "payment": EntryKind("Payment", "employer", "retainer", purse=-1, debt=-1),
    "repayment": EntryKind("Paid back", "retainer", "employer", purse=+1, debt=+1),
    "bonus": EntryKind("Bonus", "employer", "retainer", purse=-1),
    "bonus_back": EntryKind("Bonus taken back", "retainer", "employer", purse=+1),
    "gear": EntryKind("Gear", "employer", "retainer", purse=-1),
    "wergild": EntryKind("Wergild", "employer", "outsider", purse=-1),
    "share": EntryKind("Share", "outsider", "employer", purse=+1),
    "retainer_share": EntryKind("Retainer’s share", "outsider", "retainer"),
    "share_back": EntryKind("Share taken back", "employer", "outsider", purse=-1),
    "retainer_share_back": EntryKind("Retainer’s share taken back", "retainer", "outsider"),
    "transfer": EntryKind("Between purses", "employer", "payee", purse=-1),
    "income": EntryKind("Income", "outsider", "employer", purse=+1),
    "opening": EntryKind("Opening balance", "outsider", "employer", purse=+1),
    "correction_up": EntryKind("Purse corrected upwards", "outsider", "employer", purse=+1),
    "correction": EntryKind("Purse corrected", "employer", "outsider", purse=-1),
    "expense": EntryKind("Expense", "employer", "outsider", purse=-1),
}


def _names_both_sides() -> models.Q:
    named = {
        "employer": models.Q(),
        "retainer": models.Q(retainer__isnull=False),
        "payee": models.Q(payee__isnull=False),
        "outsider": ~models.Q(outsider=""),
    }
    condition = models.Q()
    for kind, way in ENTRY_KINDS.items():
        condition |= models.Q(kind=kind) & named[way.source] & named[way.target]
    return condition


class EntryQuerySet(RecordQuerySet["Entry"]):
    def involving(self, employers: Collection[UUID]) -> Self:
        """Those with one of these employers on either side."""
        return self.filter(models.Q(employer__in=employers) | models.Q(payee__in=employers))

    def bonuses_kept(self, engagement: Engagement) -> int:
        """All that were given in one spell of service, less what was taken back."""
        theirs = self.filter(retainer=engagement.retainer_id, engagement=engagement)
        standing = theirs.filter(kind__in=("bonus", "bonus_back"), act__undone=False)
        totals = Counter(
            dict(standing.order_by().values_list("kind").annotate(models.Sum("amount")))
        )
        return max(totals["bonus"] - totals["bonus_back"], 0)

    def totals_by(self, side: Literal["employer", "payee"]) -> Counter[UUID]:
        return Counter(dict(self.order_by().values_list(side).annotate(models.Sum("amount"))))


EntryManager = models.Manager.from_queryset(EntryQuerySet)


class Entry(Record):
    """A row of the ledger. Database triggers refuse to edit it, or delete it from a campaign.

    The balances after it stay true: an act can't be undone once a later one has moved them.
    """

    PUBLIC = (
        *("id", "day", "kind", "amount", "memo", "outsider", "act__undone"),
        *("employer_id", "employer__name", "payee_id", "payee__name"),
        *("retainer_id", "retainer__name", "purse_after", "payee_purse_after", "owed_after"),
    )

    kind = models.CharField(max_length=20)
    amount = models.BigIntegerField()
    memo = models.CharField(max_length=300, default="")
    employer = models.ForeignKey(Employer, models.CASCADE, related_name="+", db_index=False)
    payee = models.ForeignKey(Employer, models.CASCADE, null=True, related_name="+", db_index=False)
    retainer = models.ForeignKey(
        Retainer, models.CASCADE, null=True, related_name="+", db_index=False
    )
    # No page looks rows up by this. A constraint would need an index, which slows each day's
    # writing by a third, so the audit proves it instead.
    engagement = models.ForeignKey(
        Engagement,
        models.DO_NOTHING,
        null=True,
        related_name="+",
        db_index=False,
        db_constraint=False,
    )
    outsider = models.CharField(max_length=200, default="", help_text="A side that has no books.")
    purse_after = models.BigIntegerField()
    payee_purse_after = models.BigIntegerField(null=True)
    owed_after = models.BigIntegerField(null=True)

    objects: ClassVar[EntryManager[Self]] = EntryManager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gt=0), name="entry_above_zero"),
            models.CheckConstraint(condition=_names_both_sides(), name="entry_names_both_sides"),
        ]
        indexes = [
            models.Index(fields=["campaign", "id"], name="ledger"),
            models.Index(fields=["campaign", "kind", "day", "id"], name="ledger_by_kind"),
            models.Index(fields=["campaign", "day", "id"], name="ledger_by_day"),
            models.Index(fields=["employer", "id"], name="ledger_by_employer"),
            models.Index(fields=["retainer", "id"], name="ledger_by_retainer"),
            models.Index(
                fields=["payee", "id"],
                name="ledger_by_payee",
                condition=models.Q(payee__isnull=False),
            ),
        ]

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> EntryQuerySet:
        return cls.objects.of(campaign)
