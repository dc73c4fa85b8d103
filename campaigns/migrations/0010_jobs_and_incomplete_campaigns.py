import uuid

import django.db.models.deletion
import django.db.models.manager
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_campaign_revised"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="campaign",
            options={"base_manager_name": "with_incomplete"},
        ),
        migrations.AlterModelManagers(
            name="campaign",
            managers=[
                ("objects", django.db.models.manager.Manager()),
                ("with_incomplete", django.db.models.manager.Manager()),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="incomplete",
            field=models.DateTimeField(
                help_text="While it is being imported or purged: the latest sign of that work.",
                null=True,
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="The same for requests for the same work.", max_length=64
                    ),
                ),
                ("title", models.CharField(max_length=300)),
                (
                    "task",
                    models.CharField(help_text="The dotted path of its function.", max_length=200),
                ),
                ("arguments", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting for its turn"),
                            ("running", "Under way"),
                            ("done", "Done"),
                            ("failed", "Not done"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                (
                    "message",
                    models.TextField(default="", help_text="What it is doing, or why it failed."),
                ),
                (
                    "filename",
                    models.CharField(default="", help_text="If it makes a file.", max_length=300),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JobChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="campaigns.job",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["failed", "cancelled"]), _negated=True),
                fields=("user", "key"),
                name="job_started_once",
            ),
        ),
    ]
