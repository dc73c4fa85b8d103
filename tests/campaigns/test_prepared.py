from uuid import uuid4

import pytest

from campaigns.prepared import among, prepared
from retainers.models import Engagement, Retainer


def serving(campaign, name, least, *, shape):
    rows = Engagement.of(campaign).filter(retainer__name__gte=name, wage__gte=least, ended=None)
    return {
        "instances": rows.select_related("retainer"),
        "tuples": rows.values_list("id", "share", "retainer__sheet", "autopay", named=True)[:2],
        "plain": rows.values_list("id", "timeline"),
        "flat": rows.values_list("leader", flat=True),
    }[shape]


@pytest.mark.parametrize("shape", ["instances", "tuples", "plain", "flat"])
def test_a_prepared_query_gives_what_the_orm_does_for_any_arguments(play, shape):
    games, quick = (play(), play()), prepared(serving)
    for game in games:
        for wage, name in enumerate(("Ann", "Bo", "Cy")):
            game.retainer(name, game.party, wage=wage)
    for game in games:
        for name, least, count in (("A", 0, 3), ("B", 0, 2), ("A", 200, 1), ("'; --", 999, 0)):
            arguments = (game.campaign.id, name, least)
            assert quick(*arguments, shape=shape) == list(serving(*arguments, shape=shape))
            assert len(quick(*arguments, shape="instances")) == count


def test_every_field_of_a_prepared_row_is_as_the_orm_reads_it(ose):
    for name in ("Ann", "Zoë"):
        ose.retainer(name, ose.party, wage=2**35, share="1/3")
    ose.candidate()
    for model in (Engagement, Retainer):
        names = [field.attname for field in model._meta.concrete_fields]
        rows = prepared(lambda campaign, model=model: model.of(campaign))(ose.campaign.id)
        quick = [{name: getattr(row, name) for name in names} for row in rows]
        assert repr(quick) == repr(list(model.of(ose.campaign).values(*names)))


@pytest.mark.parametrize("count", [0, 1, 3, 70])
def test_among_finds_each_row_once(ose, count):
    wanted = [ose.retainer(name, ose.party).id for name in ("Ann", "Bo")]
    ids = [*wanted, *(uuid4() for _ in range(count))][::-1]
    query = prepared(lambda campaign, *ids: Retainer.of(campaign).filter(id__in=ids))
    assert sorted(row.name for row in among(query, ose.campaign.id, ids)) == ["Ann", "Bo"]


def test_an_argument_that_is_altered_on_its_way_to_the_sql_is_an_error(db):
    with pytest.raises(TypeError, match="did not reach"):
        prepared(lambda name: Retainer.objects.filter(name__contains=name))("Ann")


def test_a_quickly_made_row_is_as_the_constructor_makes_it():
    given = {"id": uuid4(), "name": "Ann", "place_id": uuid4()}
    quick, usual = Retainer.new(**given), Retainer(**given)
    assert vars(quick) | {"_state": None} == vars(usual) | {"_state": None}
    assert quick._state.adding
    assert Retainer.new().id != Retainer.new().id
    assert Retainer.new().scores is not Retainer.new().scores
    with pytest.raises(TypeError, match="place"):
        Retainer.new(place=None)
