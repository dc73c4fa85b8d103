"""Give each stored act the kind that its story tells of."""

from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from campaigns.upgrades.act_kinds import kind_of

BATCH = 500


def give_kinds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    acts = apps.get_model("campaigns", "Act").objects
    by_kind = defaultdict(list)
    for pk, story in acts.values_list("id", "story").iterator(BATCH):
        by_kind[kind_of(story)].append(pk)
    for kind, ids in by_kind.items():
        for start in range(0, len(ids), BATCH):
            acts.filter(pk__in=ids[start : start + BATCH]).update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_act_kind")]
    operations = [migrations.RunPython(give_kinds, migrations.RunPython.noop)]
