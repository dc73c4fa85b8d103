"""One way to write."""

import re

import pytest
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.acts import acting
from campaigns.models import Act, Campaign, DirectWriteError, Place, direct_writes
from campaigns.models.rows import Shown
from prep.actions import add_clock
from retainers.actions.places import add_place
from retainers.models import Employer, Entry


def test_an_act_records_who_did_what_on_which_day(ose):
    ose.advance(3)
    ose.employer("Aldric")
    act = ose.last_act
    assert (act.actor, act.day, act.story) == (ose.user.username, 3, ["Aldric joined the party"])
    assert "Aldric joined the party" in ose.page("journal")


def test_an_act_that_fails_halfway_leaves_nothing(ose):
    def add_a_place_and_a_broken_employer():
        with acting(ose.campaign.id, ose.user) as act:
            add_place(act, "Nowhere", large=False)
            act.add(Employer(name=None, sheet={}))
            act.tell("Half of this can be written")

    with ose.writing_nothing(), pytest.raises(Exception, match=r"(?i)null"):
        add_a_place_and_a_broken_employer()


def test_saving_a_form_unchanged_is_not_an_act(ose):
    aldric = ose.employer()
    with ose.writing_nothing():
        ose.send("edit_employer", aldric)


def test_changing_a_second_copy_of_a_row_is_caught(ose):
    aldric = ose.employer()
    with acting(ose.campaign.id, ose.user) as act:
        act.change(aldric, purse=0)
        with pytest.raises(RuntimeError, match="another copy"):
            act.change(ose.now(aldric), purse=1)


@pytest.mark.parametrize("method", ["pin", "rely_on"])
def test_leaning_on_a_misspelt_field_is_an_error(ose, method):
    complaint = pytest.raises(FieldDoesNotExist, match="Employer has no field named 'nonsense'")
    with acting(ose.campaign.id, ose.user) as act, complaint:
        getattr(act, method)(ose.party, "nonsense")


def test_changing_or_asking_after_a_misspelt_field_is_an_error(ose):
    with acting(ose.campaign.id, ose.user) as act:
        with pytest.raises(FieldDoesNotExist, match="nonsense"):
            act.change(ose.party, nonsense=1)
        with pytest.raises(FieldDoesNotExist, match="nonsense"):
            act.changed(Employer, "nonsense")


def test_relying_on_a_foreign_key_by_its_short_name_holds_back_an_undo(ose):
    ose.post("travel", ose.place("Mere"))
    journey = ose.last_act
    with acting(ose.campaign.id, ose.user) as act:
        act.rely_on(act.campaign, "place")
        add_clock(act, name="The mere rises", segments=4)
    with ose.writing_nothing():
        assert "The mere rises" in ose.post("undo", journey)


def _unsaved(place):
    return Place(campaign_id=place.campaign_id, name="Mere")


DIRECT_WRITES = {
    "save": lambda place: place.save(),
    "save a new row": lambda place: _unsaved(place).save(),
    "delete": lambda place: place.delete(),
    "create": lambda place: Place.objects.create(campaign_id=place.campaign_id, name="Mere"),
    "get_or_create": lambda place: Place.objects.get_or_create(name="Mere"),
    "update": lambda place: Place.objects.update(name="Mere"),
    "update the voided": lambda place: Place.with_voided.update(name="Mere"),
    "update by the base manager": lambda place: Place._base_manager.update(name="Mere"),
    "delete many": lambda place: Place.objects.all().delete(),
    "bulk_create": lambda place: Place.objects.bulk_create([_unsaved(place)]),
    "bulk_update": lambda place: Place.objects.bulk_update([place], ["name"]),
    "move the clock": lambda place: Campaign.objects.update(today=9),
    "move it beside what is no act": lambda place: Campaign.objects.update(today=9, archived=True),
    "rewrite the journal": lambda place: Act.objects.update(story=["Nothing happened"]),
}


@pytest.mark.parametrize("write", DIRECT_WRITES.values(), ids=DIRECT_WRITES)
def test_any_other_way_to_write_is_an_error_inside_an_act_or_out(ose, write):
    with ose.writing_nothing():
        for block in (transaction.atomic(), acting(ose.campaign.id, ose.user)):
            with pytest.raises(DirectWriteError, match="game state"), block:
                write(ose.town)


def test_every_manager_of_every_model_of_game_state_is_guarded(db):
    models = [model for model in apps.get_models() if issubclass(model, Shown)]
    assert {Campaign, Act, Employer, Entry} < set(models)
    for model in models:
        for manager in (model._base_manager, *model._meta.managers):
            with pytest.raises(DirectWriteError):
                manager.all().delete()


def test_the_guard_is_back_once_a_direct_write_has_failed(ose):
    with pytest.raises(ZeroDivisionError), direct_writes():
        Place.objects.update(name=1 / 0)
    with pytest.raises(DirectWriteError):
        ose.town.save()


@pytest.mark.parametrize("deferred", [(), ("large",)])
@pytest.mark.parametrize("names", [["Mere", "Fen", "Tor"], ["Mere", "Mere", "Mere"]])
def test_many_changed_rows_are_written_by_one_statement(ose, names, deferred):
    ose.place("Second", large=True)
    ose.place("Third")
    with CaptureQueriesContext(connection) as queries, acting(ose.campaign.id, ose.user) as act:
        act.record.kind = Act.Kind.SETUP
        for place, name in zip(Place.of(ose.campaign).defer(*deferred), names, strict=True):
            act.change(place, name=name)
        act.tell("The map was redrawn")
    stored = Place.of(ose.campaign).values_list("name", "large")
    assert list(stored) == list(zip(names, [False, True, False], strict=True))
    write = re.compile('(UPDATE|INSERT INTO) "campaigns_place"')
    assert len([query for query in queries if write.match(query["sql"])]) == 1
