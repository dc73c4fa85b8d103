"""Everyone gets the coat of arms that follows from their id."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from rules import heraldry

BATCH = 500


def draw_arms(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name in ("Employer", "Retainer"):
        stored = apps.get_model("retainers", name)._base_manager
        people = list(stored.only("id"))
        for person in people:
            person.arms = heraldry.drawn_for(person.id)
        stored.bulk_update(people, ["arms"], BATCH)


class Migration(migrations.Migration):
    dependencies = [("retainers", "0018_story")]
    operations = [migrations.RunPython(draw_arms)]
