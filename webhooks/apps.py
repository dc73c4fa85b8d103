from importlib import import_module

from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "webhooks"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        """Acts, which can't import this app, learn of its outbox here."""
        import_module(f"{self.name}.outbox")
