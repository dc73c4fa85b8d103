from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from campaigns.accounts import proxies
from campaigns.models import User
from campaigns.models.accounts import fold_name
from campaigns.web.links import absolute

NAME_TAKEN = "A user with that username already exists."


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP == "open")

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.named(username):
            raise ValidationError(NAME_TAKEN)
        return username

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """The account is made and its link is spent together, after the slow hashing."""
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            user.save()
            if form.admit:
                form.admit(user)
        return user

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """Wrong passwords count against a name however it is spelt."""
        super().pre_authenticate(request, username=fold_name(credentials.get("username", "")))

    def get_client_ip(self, request: HttpRequest) -> str:
        try:
            return str(super().get_client_ip(request))
        except ImproperlyConfigured:
            return proxies.address_behind_too_few(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def add_message(self, request: HttpRequest, level: int, template: str, *args: Any) -> None:
        """Being signed in or out is plain from the page, and needs no notice."""
        if "logged_" not in template:
            super().add_message(request, level, template, *args)

    def get_reset_password_from_key_url(self, key: str) -> str:
        """At the public address, whatever host the request claimed."""
        return absolute(urlsplit(super().get_reset_password_from_key_url(key)).path, self.request)
