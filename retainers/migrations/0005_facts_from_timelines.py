"""Work out the new columns from what release 0.1 stored. No sum changes, and undo still works."""

from copy import deepcopy
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from retainers.upgrades import release_0_1

MODELS = {
    "employers": "Employer",
    "retainers": "Retainer",
    "engagements": "Engagement",
    "expeditions": "Expedition",
    "participants": "Participant",
}
BATCH = 500


def in_hex(row: dict[str, Any]) -> dict[str, Any]:
    """As footprints write ids."""
    return {name: value.hex if isinstance(value, UUID) else value for name, value in row.items()}


def upgrade_campaign(apps: Apps, campaign: dict[str, Any]) -> None:
    models = {table: apps.get_model("retainers", name) for table, name in MODELS.items()}
    tables = {
        table: list(
            map(in_hex, model.objects.filter(campaign=campaign["id"]).order_by("rank").values())
        )
        for table, model in models.items()
    }
    release_0_1.fill_in(campaign, tables)

    Act = apps.get_model("campaigns", "Act")
    standing = Act.objects.filter(campaign=campaign["id"], undoable=True, undone=False)
    acts = list(standing.order_by("-number").only("footprint"))
    stored = [deepcopy(act.footprint) for act in acts]
    release_0_1.follow_acts_back(campaign, tables, (act.footprint for act in acts))
    changed = [act for act, was in zip(acts, stored, strict=True) if act.footprint != was]
    Act.objects.bulk_update(changed, ["footprint"], BATCH)

    for table, columns in release_0_1.NEW_COLUMNS.items():
        model = models[table]
        rows = [
            model(id=row["id"], **{name: row[name] for name in columns}) for row in tables[table]
        ]
        model.objects.bulk_update(rows, list(columns), BATCH)
    Award = apps.get_model("retainers", "Award")
    Award.objects.bulk_create(Award(campaign_id=campaign["id"], **row) for row in tables["awards"])


def upgrade(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.values():
        upgrade_campaign(apps, in_hex(campaign))


class Migration(migrations.Migration):
    dependencies = [("retainers", "0004_dated_facts")]
    operations = [migrations.RunPython(upgrade)]
