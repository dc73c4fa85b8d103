import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_kinds_from_stories"),
        ("retainers", "0006_guarded_managers"),
    ]

    operations = [
        migrations.AddField(
            model_name="ruling",
            name="asker",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.membership",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="employer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="retainers.employer",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="expedition",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="retainers.expedition",
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="engagement",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="retainers.engagement",
            ),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="retainer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="retainers.retainer",
            ),
        ),
    ]
