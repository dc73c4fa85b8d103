from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("retainers", "0021_requests"),
    ]

    operations = [
        migrations.AddField(
            model_name="expedition",
            name="eaten",
            field=models.JSONField(
                default=list,
                help_text="The rations that have gone: their holder's id, their name and how many.",
            ),
        ),
        migrations.AddField(
            model_name="expedition",
            name="unfed",
            field=models.PositiveBigIntegerField(
                default=0,
                help_text="Days' food for one that it has lacked since it last ate its fill.",
            ),
        ),
    ]
