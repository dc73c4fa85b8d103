from collections import Counter
from typing import Any
from unicodedata import normalize

from django.db import migrations


def fold_names(apps: Any, schema_editor: Any) -> None:
    """Accounts whose names fold alike all stay, numbered from the oldest."""
    taken = Counter[str]()
    for user in apps.get_model("campaigns", "User").objects.order_by("pk"):
        user.folded_name = normalize("NFKC", normalize("NFKC", user.username).casefold())
        user.namesake = taken[user.folded_name]
        taken[user.folded_name] += 1
        user.save(update_fields=["folded_name", "namesake"])


def record_sightings(apps: Any, schema_editor: Any) -> None:
    """Any GM may have seen the links that are open. A disabled owner's are revoked."""
    members = apps.get_model("campaigns", "Membership").objects
    sightings = apps.get_model("campaigns", "Sighting").objects
    disabled_owners = members.filter(role="owner", user__is_active=False)
    members.filter(user=None, campaign__in=disabled_owners.values("campaign")).delete()
    for gm in members.filter(role="gm").exclude(user=None):
        for link in members.filter(campaign=gm.campaign_id, user=None):
            sightings.create(link=link, gm=gm)
    operator = apps.get_model("campaigns", "User").objects.filter(is_operator=True).first()
    invitations = apps.get_model("campaigns", "SignInLink").objects.filter(purpose="sign up")
    invitations.update(user=operator)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_accounts_and_links"), ("retainers", "0001_initial")]

    operations = [
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.RunPython(record_sightings, migrations.RunPython.noop),
    ]
