"""Taking a campaign out as a file, and bringing one in."""

from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign
from tests.game import Game
from tests.visitor import Page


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
    return copy
