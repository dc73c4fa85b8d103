from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("retainers", "0014_items_from_gear")]
    operations = [migrations.RemoveField(model_name="retainer", name="gear")]
