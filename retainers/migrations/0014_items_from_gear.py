"""Each retainer's gear text becomes items. No sheet changes, and undo still works."""

from copy import deepcopy
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from retainers.upgrades import gear_text

BATCH = 500


def upgrade_campaign(apps: Apps, campaign: Any) -> None:
    Act, Item = apps.get_model("campaigns", "Act"), apps.get_model("retainers", "Item")
    stored = apps.get_model("retainers", "Retainer")._base_manager.filter(campaign=campaign)
    rows = stored.order_by("rank").values("id", "gear", "heads", "revealed", "voided")
    retainers = [row | {"id": row["id"].hex} for row in rows]

    standing = Act._base_manager.filter(campaign=campaign, undoable=True, undone=False)
    acts = list(standing.order_by("-number").only("footprint"))
    were = [deepcopy(act.footprint) for act in acts]
    items = gear_text.follow_acts_back(retainers, (act.footprint for act in acts))
    changed = [act for act, was in zip(acts, were, strict=True) if act.footprint != was]
    Act._base_manager.bulk_update(changed, ["footprint"], BATCH)

    for rank, item in enumerate(items):
        item |= {"campaign_id": campaign, "rank": rank, "retainer_id": item.pop("retainer")}
    Item._base_manager.bulk_create((Item(**item) for item in items), BATCH)


def upgrade(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    campaigns = apps.get_model("campaigns", "Campaign")._base_manager
    for campaign in campaigns.values_list("id", flat=True):
        upgrade_campaign(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [("retainers", "0013_items")]
    operations = [migrations.RunPython(upgrade)]
