"""Taking a campaign out as a file, and bringing one in."""

import json
import re
from collections import Counter
from uuid import uuid4

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Act, Campaign
from campaigns.models.rows import Shown
from retainers.models import Ruling
from tests.game import Game
from tests.visitor import Page

AN_ID = re.compile("[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")


def upload(visitor, text):
    file = SimpleUploadedFile("campaign.json", text.encode())
    return Page(visitor, visitor.client.post("/import/", {"file": file, "key": uuid4().hex}))


def imported(visitor, text):
    page = upload(visitor, text)
    assert page.status == 302, page
    return Game(campaign=Campaign.objects.get(pk=page.response.url.split("/")[2]), gm=visitor.user)


def assert_it_travels_whole(game):
    text = game.download("export_campaign")
    copy = imported(game, text)
    assert copy.download("export_campaign") == text
    assert stored(copy.campaign) == stored(game.campaign)
    return copy


STAYS_BEHIND = {
    Campaign: {"archived", "deleted", "incomplete", "revision", "public_revision", "revised"},
    Act: {"number", "member_id", "key", "digest", "footprint", "undoable"},
    Ruling: {"asker_id"},
}


def stored(campaign):
    """Every column of every row of game state, read apart from the file's own list of them."""
    tables = {}
    for model in apps.get_models():
        if issubclass(model, Shown):
            columns = model.columns().keys() - {"id", "rank", *STAYS_BEHIND.get(model, ())}
            rows = model._base_manager.filter(
                **{"pk" if model is Campaign else "campaign": campaign.pk}
            )
            tables[model.__name__] = Counter(map(_without_ids, rows.values(*sorted(columns))))
    return tables


def _without_ids(row):
    for column in row.keys() & {"house_json", "calendar_json"}:
        row[column] = json.loads(row[column])
    return tuple((column, _words(value)) for column, value in row.items())


def _words(value):
    """In no order, since keys that are ids sort by chance."""
    text = AN_ID.sub("id", json.dumps(value, default=str))
    return tuple(sorted(re.findall(r"[\w.-]+", text)))
