from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.SIGNUP == "open")

    def add_message(self, request: HttpRequest, level: int, template: str, *args: Any) -> None:
        """Being signed in or out is plain from the page, and needs no notice."""
        if "logged_" not in template:
            super().add_message(request, level, template, *args)
