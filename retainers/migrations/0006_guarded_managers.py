import django.db.models.manager
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("retainers", "0005_facts_from_timelines"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="award",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="employer",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="engagement",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="expedition",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="retainer",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelManagers(
            name="award",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="employer",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="engagement",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="expedition",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="participant",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="retainer",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="ruling",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
    ]
