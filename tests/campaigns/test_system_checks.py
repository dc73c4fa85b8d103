"""A model that forgets or misspells a declaration fails Django's system checks."""

import pytest
from django.core import checks
from django.db import models
from django.test.utils import isolate_apps

from campaigns.checks import OWN_CHECKS
from campaigns.models import Act, Campaign, Clock, Tracked
from exchange.campaign_file import format, schemas
from retainers.models import Entry, Retainer
from tests.travel import assert_it_travels_whole


def complaints(app_configs=None):
    found = checks.run_checks(app_configs, tags=[OWN_CHECKS])
    return sorted((each.id, getattr(each.obj, "__name__", None) or each.obj.name) for each in found)


def test_the_project_passes_its_checks(db):
    assert checks.run_checks() == []


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (Campaign, "place"),
        (Retainer, "nonsense"),
        (Entry, "retainer__nonsense"),
        (Entry, "nonsense__name"),
        (Entry, "retainer__gm_notes"),
        (Act, "member__live_token"),
    ],
)
def test_a_public_name_must_be_a_column_and_public_where_it_lives(monkeypatch, model, name):
    monkeypatch.setattr(model, "PUBLIC", (*model.PUBLIC, name))
    assert complaints() == [("campaigns.E001", model.__name__)]


@pytest.mark.parametrize("name", ["nonsense", "name"])
def test_the_flag_that_makes_a_row_public_must_be_one(monkeypatch, name):
    monkeypatch.setattr(Clock, "PUBLIC_IF", name)
    assert complaints() == [("campaigns.E002", "Clock")]


def test_a_new_model_must_be_in_the_campaign_file_and_type_its_json():
    with isolate_apps("campaigns") as registry:

        class Dragon(Tracked):
            hoard = models.JSONField()

            class Meta:
                app_label = "campaigns"

        found = complaints(list(registry.get_app_configs()))
    assert found == [("campaigns.E003", "hoard"), ("exchange.E001", "Dragon")]


@pytest.fixture
def left_out():
    """What a campaign file leaves out, for a test to change."""
    before = dict(format.LEFT_OUT)
    format.fields.cache_clear()
    schemas.row_schema.cache_clear()
    yield format.LEFT_OUT
    format.LEFT_OUT.clear()
    format.LEFT_OUT.update(before)
    format.fields.cache_clear()
    schemas.row_schema.cache_clear()


def test_a_link_to_a_row_that_stays_behind_must_be_left_out_too(left_out):
    left_out[Act] = left_out[Act] - {"member"}
    assert complaints() == [("exchange.E002", "member")]


def test_a_field_left_out_of_the_campaign_file_fails_the_round_trip(ose, left_out):
    ose.retainer("Wenna", ose.party, goal="To see the sea")
    left_out[Retainer] = {"goal"}
    with pytest.raises(AssertionError, match="Retainer"):
        assert_it_travels_whole(ose)
