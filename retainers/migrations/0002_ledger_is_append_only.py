"""Triggers that refuse to edit a ledger row, or to delete one while its campaign exists.

SQLite drops a table's triggers when a migration rebuilds the table. A later migration that
alters the ledger must create them again; the ledger's tests fail until it does.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

MESSAGE = "'Ledger rows are never edited or deleted.'"
CAMPAIGN_EXISTS = "EXISTS (SELECT 1 FROM campaigns_campaign WHERE id = OLD.campaign_id)"

STATEMENTS = {
    "sqlite": [
        f"""CREATE TRIGGER ledger_no_{verb} BEFORE {verb} ON retainers_entry
            WHEN {CAMPAIGN_EXISTS} BEGIN SELECT RAISE(ABORT, {MESSAGE}); END"""
        for verb in ("update", "delete")
    ],
    "postgresql": [
        f"""CREATE OR REPLACE FUNCTION ledger_is_append_only() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                IF {CAMPAIGN_EXISTS} THEN
                    RAISE integrity_constraint_violation USING MESSAGE = {MESSAGE};
                END IF;
                RETURN OLD;
            END $$""",
        """CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE ON retainers_entry
            FOR EACH ROW EXECUTE FUNCTION ledger_is_append_only()""",
    ],
}


def create_triggers(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement, params=None)


class Migration(migrations.Migration):
    dependencies = [("retainers", "0001_initial")]
    operations = [migrations.RunPython(create_triggers)]
