from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate

from retinue.pooler import adapt_connection


class RetinueConfig(AppConfig):
    name = "retinue"

    def ready(self) -> None:
        connection_created.connect(adapt_connection)
        pre_migrate.connect(_refuse_to_migrate_under_a_server, sender=self)
        # `exchange` has no models, and so is not an installed app that could do this itself.
        import_module("exchange.campaign_file.checks")


def _refuse_to_migrate_under_a_server(plan: list[Any], **signal: Any) -> None:
    """For Django's own `migrate`, which doesn't pass through `upgrade`."""
    from retinue import servers  # noqa: PLC0415 - it needs the models

    if plan:
        servers.refuse_if_serving("migrate the database")
