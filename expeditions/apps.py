from importlib import import_module

from django.apps import AppConfig


class ExpeditionsConfig(AppConfig):
    name = "expeditions"

    def ready(self) -> None:
        """Days pass and people fall in acts that know nothing of expeditions."""
        for module in ("actions.food", "actions.morale"):
            import_module(f"{self.name}.{module}")
