import django.db.models.manager
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_unique_names_and_addresses"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="clock",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="mark",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="place",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="preparation",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelOptions(
            name="roll",
            options={"base_manager_name": "with_voided"},
        ),
        migrations.AlterModelManagers(
            name="clock",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="mark",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="place",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="preparation",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AlterModelManagers(
            name="roll",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_voided", django.db.models.manager.Manager()),
            ],
        ),
    ]
