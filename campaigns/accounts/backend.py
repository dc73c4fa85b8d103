from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from campaigns.models import User


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's backend, with names compared alike on both databases.

    Each stored session names this class by its path, so moving it would sign everyone out.
    """

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        """A disabled account is returned too, for allauth to tell its holder so."""
        password = credentials.get("password", "")
        if not (users := User.objects.named(credentials.get("username", ""))):
            make_password(password)  # An unknown name must take as long as a known one.
        return next((user for user in users if user.check_password(password)), None)
