"""Rulings get the answers that the journal tells of."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from retainers.upgrades import ruling_answers

BATCH = 500
COLUMNS = ("id", "retainer_id", "retainer__name", "text", "day", "open", "voided")


def upgrade(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Act, Ruling = apps.get_model("campaigns", "Act"), apps.get_model("retainers", "Ruling")
    stored = Ruling._base_manager
    for campaign in set(stored.values_list("campaign", flat=True)):
        rulings = list(stored.filter(campaign=campaign).order_by("rank").values(*COLUMNS))
        names = {row["retainer_id"]: row["retainer__name"] for row in rulings}
        acts = Act._base_manager.filter(campaign=campaign).order_by("-number")
        ruling_answers.fill_in(
            rulings, names, acts.values("day", "story", "undone").iterator(BATCH)
        )
        answered = [
            Ruling(id=row["id"], answer=row["answer"]) for row in rulings if "answer" in row
        ]
        stored.bulk_update(answered, ["answer"], BATCH)


class Migration(migrations.Migration):
    dependencies = [("retainers", "0019_arms_from_ids")]
    operations = [migrations.RunPython(upgrade)]
