from importlib import import_module

from django.apps import AppConfig


class RetinueConfig(AppConfig):
    name = "retinue"

    def ready(self) -> None:
        """`exchange` has no models, and so is not an installed app that could do this itself."""
        import_module("exchange.campaign_file.checks")
