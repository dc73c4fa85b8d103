"""An animal has its own figures, however it comes."""

import pytest

from retainers.models import Retainer


@pytest.mark.parametrize("is_bought", [True, False])
def test_a_mule_has_a_mules_ac_hit_points_and_morale(ose, is_bought):
    aldric = ose.employer(cha=18)
    if is_bought:
        ose.send("equip", aldric, item="mule")
    else:
        ose.retainer("Mule", aldric, kind="animal")
    mule = Retainer.of(ose.campaign).get()
    line = ose.campaign.system.sheets.retainer_profile(mule.sheet, mule.kind).line
    assert (line, mule.hp, ose.loyalty(mule)) == ("AC 7 · THAC0 18 · d4", 9, 8)
