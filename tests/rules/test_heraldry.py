from rules import heraldry
from rules.heraldry import Blazon

EVERY = [heraldry.blazon(arms) for arms in range(heraldry.ARMS)]


def test_a_metal_always_lies_on_a_colour_or_a_colour_on_a_metal():
    for each in EVERY:
        assert len({each.field, each.tincture} & {"or", "argent"}) == 1


def test_no_two_numbers_have_the_same_arms():
    assert len(set(EVERY)) == len(EVERY) == 1580


def test_stored_numbers_keep_their_meaning():
    assert EVERY[0] == Blazon("or", "gules", division="per pale")
    assert EVERY[283] == Blazon("azure", "or", ordinary="chevron")
    assert EVERY[1579] == Blazon("sable", "argent", "", "flaunches", "crosslet", 1)


def test_redrawn_arms_have_another_field_and_another_design():
    for old, was in enumerate(EVERY):
        new = EVERY[heraldry.redrawn_for("Wenna", 1, old)]
        assert new.field != was.field
        assert new[2:] != was[2:]
