from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_operator = models.BooleanField(default=False)
    times_disabled = models.PositiveIntegerField(default=0)

    def get_session_auth_hash(self) -> str:
        """Disabling an account ends its sessions for good, as a new password does."""
        return f"{super().get_session_auth_hash()}:{self.times_disabled}"


class SignInLink(models.Model):
    """A link that works once."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign in"
        SIGN_UP = "sign up"
        SET_UP = "set up", "make the operator’s account"

    token_hash = models.CharField(primary_key=True, max_length=64)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()
