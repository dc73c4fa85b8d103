"""Two more kinds of ledger row. SQLite rebuilds the table for them, and drops its triggers."""

from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

append_only = import_module("retainers.migrations.0002_ledger_is_append_only")


def restore_triggers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "sqlite":
        append_only.create_triggers(apps, schema_editor)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_cache_table"),
        ("retainers", "0002_ledger_is_append_only"),
    ]

    operations = [
        migrations.RunPython(migrations.RunPython.noop, restore_triggers),
        migrations.RemoveConstraint(
            model_name="entry",
            name="entry_names_both_sides",
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "wage"), ("retainer__isnull", False)),
                    models.Q(("kind", "upkeep"), ("retainer__isnull", False)),
                    models.Q(("kind", "fee"), ("retainer__isnull", False)),
                    models.Q(("kind", "fee_back"), ("retainer__isnull", False)),
                    models.Q(("kind", "unearned"), ("retainer__isnull", False)),
                    models.Q(("kind", "forgiven"), ("retainer__isnull", False)),
                    models.Q(("kind", "payment"), ("retainer__isnull", False)),
                    models.Q(("kind", "repayment"), ("retainer__isnull", False)),
                    models.Q(("kind", "bonus"), ("retainer__isnull", False)),
                    models.Q(("kind", "bonus_back"), ("retainer__isnull", False)),
                    models.Q(("kind", "gear"), ("retainer__isnull", False)),
                    models.Q(("kind", "wergild"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "share"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(
                        ("kind", "retainer_share"),
                        models.Q(("outsider", ""), _negated=True),
                        ("retainer__isnull", False),
                    ),
                    models.Q(("kind", "share_back"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(
                        ("kind", "retainer_share_back"),
                        ("retainer__isnull", False),
                        models.Q(("outsider", ""), _negated=True),
                    ),
                    models.Q(("kind", "transfer"), ("payee__isnull", False)),
                    models.Q(("kind", "income"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "opening"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "correction_up"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "correction"), models.Q(("outsider", ""), _negated=True)),
                    models.Q(("kind", "expense"), models.Q(("outsider", ""), _negated=True)),
                    _connector="OR",
                ),
                name="entry_names_both_sides",
            ),
        ),
        migrations.RunPython(restore_triggers, migrations.RunPython.noop),
    ]
