from datetime import timedelta
from typing import Any, ClassVar, Self
from unicodedata import normalize

from django.contrib.auth import models as auth
from django.db import models
from django.utils import timezone

from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Text

RECEIPT_KEPT_FOR = timedelta(minutes=5)


def fold_name(name: str) -> str:
    """A user name as it is compared. The databases disagree on the case of letters like É."""
    return normalize("NFKC", normalize("NFKC", name).casefold())


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def named(self, name: str) -> list["User"]:
        """The accounts that a typed name can mean. One spelt exactly so is the only one."""
        alike = list(self.filter(folded_name=fold_name(name)).order_by("namesake"))
        return [user for user in alike if user.username == name] or alike

    def lock(self, pk: int) -> "User | None":
        """The account as it is once locked. Lock an account before any of its campaigns."""
        return self.select_for_update(no_key=True).filter(pk=pk).first()


class User(auth.AbstractUser):
    is_operator = models.BooleanField(default=False)
    times_disabled = models.PositiveIntegerField(default=0)
    folded_name = models.TextField(default="", editable=False)
    namesake = models.PositiveIntegerField(
        default=0, help_text="Tells apart upgraded accounts whose names fold alike. Otherwise 0."
    )
    email_confirmed = models.BooleanField(default=False)
    came_by_table_link = models.BooleanField(
        default=False, help_text="Nobody invited them by name, so a seat is what vouches for them."
    )

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["folded_name", "namesake"], name="one_of_each_name"),
            models.UniqueConstraint(
                fields=["email"], condition=models.Q(email_confirmed=True), name="one_per_address"
            ),
        ]

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name = fold_name(self.username)
        super().save(*args, **options)

    def get_session_auth_hash(self) -> str:
        """Disabling an account ends its sessions for good, as a new password does."""
        return f"{super().get_session_auth_hash()}:{self.times_disabled}"


class SignInLinkQuerySet(models.QuerySet["SignInLink"]):
    def expired(self) -> Self:
        return self.filter(expires__lte=timezone.now())

    def unexpired(self, purpose: str) -> Self:
        return self.filter(purpose=purpose, expires__gt=timezone.now())

    def unspent(self, purpose: str) -> Self:
        return self.unexpired(purpose).filter(spent=False)


class SignInLink(models.Model):
    """A link that works once. Its user is whom it signs in, or else who made it or spent it."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign in"
        SIGN_UP = "sign up"
        SET_UP = "set up", "make the operator’s account"

    token_hash = models.CharField(primary_key=True, max_length=64)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()
    spent = models.BooleanField(default=False)

    objects = SignInLinkQuerySet.as_manager()


class ReceiptQuerySet(models.QuerySet["Receipt"]):
    def expired(self) -> Self:
        return self.filter(created__lt=timezone.now() - RECEIPT_KEPT_FOR)


class Receipt(models.Model):
    """The answer to a form that is not an act, kept for a few minutes in case it is sent again."""

    digest = models.CharField(primary_key=True, max_length=64)
    created = models.DateTimeField(default=timezone.now)
    location = models.TextField(default="", help_text="Where it led. Empty while it is running.")
    notices = TypedJSONField(list[Text], default=list)
    signed_in = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    session = TypedJSONField(dict[str, Any], default=dict, help_text="What that sign-in noted.")

    objects = ReceiptQuerySet.as_manager()
