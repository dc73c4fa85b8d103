from types import SimpleNamespace

import pytest

from retainers.models import Expedition


@pytest.fixture
def barrow(ose):
    """Aldric is out with Orla, Tam and a mule. Mirel and Pell are in town."""
    aldric, mirel = ose.employer(level=3, cha=18), ose.employer("Mirel", level=3)
    orla = ose.retainer("Orla", aldric, **{"class": "fighter"})
    tam = ose.retainer("Tam", aldric, kind="hireling")
    mule = ose.retainer("Mule", aldric, kind="animal")
    pell = ose.retainer("Pell", mirel)
    ose.send("set_out", name="The Barrow", going=[aldric, orla, tam, mule])
    return SimpleNamespace(
        trip=ose.newest(Expedition),
        aldric=aldric,
        mirel=mirel,
        orla=orla,
        tam=tam,
        mule=mule,
        pell=pell,
    )
