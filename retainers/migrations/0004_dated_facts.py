import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_cache_table"),
        ("retainers", "0003_opening_balances"),
    ]

    operations = [
        migrations.AddField(
            model_name="employer",
            name="history",
            field=models.JSONField(
                default=list, help_text="Their absences, as `rules.history.Fact`."
            ),
        ),
        migrations.AddField(
            model_name="expedition",
            name="differences",
            field=models.JSONField(default=list, help_text="Each amendment's day and its lines."),
        ),
        migrations.AddField(
            model_name="expedition",
            name="house_json",
            field=models.TextField(default="{}", help_text="The campaign's, when it was settled."),
        ),
        migrations.AddField(
            model_name="expedition",
            name="switches",
            field=models.JSONField(default=list, help_text="The campaign's, when it was settled."),
        ),
        migrations.AddField(
            model_name="participant",
            name="earns_xp",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="participant",
            name="from_cut",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="participant",
            name="ordinary_fee",
            field=models.BigIntegerField(default=0, help_text="For the adventure, at no rate."),
        ),
        migrations.AddField(
            model_name="participant",
            name="pay_percent",
            field=models.IntegerField(default=100, help_text="Their own rate, hazards aside."),
        ),
        migrations.AddField(
            model_name="retainer",
            name="history",
            field=models.JSONField(default=list, help_text="A list of `rules.history.Fact`."),
        ),
        migrations.CreateModel(
            name="Award",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "rank",
                    models.BigIntegerField(
                        default=0, help_text="The order in which rows were added."
                    ),
                ),
                ("voided", models.BooleanField(default=False)),
                (
                    "sheet_before",
                    models.JSONField(default=dict, help_text="Unless the participant has it."),
                ),
                (
                    "offered",
                    models.BigIntegerField(default=0, help_text="Before any bonus or cap."),
                ),
                (
                    "took_class",
                    models.CharField(default="", help_text="If that was the step.", max_length=200),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "employer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.employer",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.participant",
                    ),
                ),
                (
                    "retainer",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="retainers.retainer",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "indexes": [models.Index(fields=["campaign", "rank"], name="award_in_order")],
            },
        ),
    ]
