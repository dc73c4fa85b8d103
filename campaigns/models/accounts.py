from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_operator = models.BooleanField(default=False)


class SignInLink(models.Model):
    """A link that works once. With no user, it makes the operator's account."""

    token_hash = models.CharField(primary_key=True, max_length=64)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()
