import pytest

from campaigns.prepared import prepared
from retainers.models import Engagement, Retainer


def serving(campaign, name, least, *, shape):
    rows = Engagement.of(campaign).filter(retainer__name__gte=name, wage__gte=least, ended=None)
    return {
        "instances": rows.select_related("retainer"),
        "tuples": rows.values_list("id", "share", "retainer__sheet", "autopay", named=True)[:2],
    }[shape]


@pytest.mark.parametrize("shape", ["instances", "tuples"])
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


def test_an_argument_that_is_altered_on_its_way_to_the_sql_is_an_error(db):
    with pytest.raises(TypeError, match="did not reach"):
        prepared(lambda name: Retainer.objects.filter(name__contains=name))("Ann")
