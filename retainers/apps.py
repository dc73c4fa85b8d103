from importlib import import_module

from django.apps import AppConfig


class RetainersConfig(AppConfig):
    name = "retainers"

    def ready(self) -> None:
        """Acts and undo, which can't import this app, learn its rights, limits and sums here."""
        for module in (
            "permissions",
            "actions.limits",
            "actions.factors",
            "actions.new_day",
            "actions.belongings",
            "actions.level_days",
            "actions.written_entries",
            "actions.requests",
        ):
            import_module(f"{self.name}.{module}")
