from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from campaigns.web.links import absolute


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP == "open")

    def add_message(self, request: HttpRequest, level: int, template: str, *args: Any) -> None:
        """Being signed in or out is plain from the page, and needs no notice."""
        if "logged_" not in template:
            super().add_message(request, level, template, *args)

    def get_reset_password_from_key_url(self, key: str) -> str:
        """At the public address, whatever host the request claimed."""
        return absolute(urlsplit(super().get_reset_password_from_key_url(key)).path, self.request)
