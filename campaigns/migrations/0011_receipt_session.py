from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_jobs_and_incomplete_campaigns")]

    operations = [
        migrations.AddField(
            model_name="receipt",
            name="session",
            field=models.JSONField(default=dict, help_text="What that sign-in noted."),
        ),
    ]
