"""The ledger of a campaign that is half imported or being purged can be deleted, bit by bit.

As in 0002, a later migration that rebuilds the ledger on SQLite must create the triggers again.
"""

from functools import partial

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

MESSAGE = "'Ledger rows are never edited or deleted.'"


def protect_ledgers(
    apps: Apps, schema_editor: BaseDatabaseSchemaEditor, of_campaigns: str = "incomplete IS NULL"
) -> None:
    is_protected = (
        f"EXISTS (SELECT 1 FROM campaigns_campaign WHERE id = OLD.campaign_id AND {of_campaigns})"  # noqa: S608
    )
    statements = {
        "sqlite": [
            "DROP TRIGGER IF EXISTS ledger_no_delete",
            f"""CREATE TRIGGER ledger_no_delete BEFORE DELETE ON retainers_entry
                WHEN {is_protected} BEGIN SELECT RAISE(ABORT, {MESSAGE}); END""",
        ],
        "postgresql": [
            f"""CREATE OR REPLACE FUNCTION ledger_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
                BEGIN
                    IF TG_OP = 'UPDATE' OR {is_protected} THEN
                        RAISE integrity_constraint_violation USING MESSAGE = {MESSAGE};
                    END IF;
                    RETURN OLD;
                END $$"""
        ],
    }
    for statement in statements[schema_editor.connection.vendor]:
        schema_editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0010_jobs_and_incomplete_campaigns"),
        ("retainers", "0007_rulings_about_any_subject"),
    ]
    operations = [
        migrations.RunPython(protect_ledgers, partial(protect_ledgers, of_campaigns="TRUE"))
    ]
