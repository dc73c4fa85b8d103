from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_guarded_managers")]
    operations = [
        migrations.AddField(
            model_name="act",
            name="kind",
            field=models.CharField(
                choices=[
                    ("hiring", "Candidates and offers"),
                    ("service", "Joining, terms and leaving"),
                    ("sheet", "Sheets, wounds and XP"),
                    ("check", "Checks and loyalty"),
                    ("order", "Orders to a company"),
                    ("ruling", "Rulings"),
                    ("money", "Pay and purses"),
                    ("time", "Time and travel"),
                    ("expedition", "Expeditions"),
                    ("prep", "Clocks and prep"),
                    ("setup", "Settings, rules and places"),
                    ("undo", "Undoing"),
                ],
                default="service",
                max_length=20,
            ),
            preserve_default=False,
        ),
    ]
