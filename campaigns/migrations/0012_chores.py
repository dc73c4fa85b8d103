from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_receipt_session"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                (
                    "name",
                    models.CharField(
                        choices=[("clearing", "Clearing"), ("backup", "Backup")],
                        max_length=20,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("began", models.DateTimeField(help_text="When the latest try began.", null=True)),
                (
                    "done",
                    models.DateTimeField(
                        help_text="When the latest try that succeeded began.", null=True
                    ),
                ),
                ("result", models.TextField(default="", help_text="What that one made.")),
                (
                    "fault",
                    models.TextField(default="", help_text="Why a try has failed since then."),
                ),
            ],
        ),
    ]
