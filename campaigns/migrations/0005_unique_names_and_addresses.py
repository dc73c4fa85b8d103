from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_fold_names_and_record_sightings")]

    operations = [
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("folded_name", "namesake"), name="one_of_each_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("email_confirmed", True)),
                fields=("email",),
                name="one_per_address",
            ),
        ),
    ]
