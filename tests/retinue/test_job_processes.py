"""Jobs in their own processes, on a real server. tests/stress has them at full size."""

import json
import re

from tests.large_files import fetch, padded, send
from tests.server import Session


def test_a_program_gets_a_large_import_and_export_as_if_they_were_small(instance):
    demo = instance.demo()
    with instance.serving():
        gm = Session(demo["gm"])
        file = padded(fetch(gm, demo["roster"] + "export/campaign.json"), 3_500_000)
        roster = send(gm, instance.url, file)
        assert re.fullmatch(rf"{instance.url}/c/[\w-]{{36}}/", roster)
        again = fetch(gm, roster + "export/campaign.json")
        assert json.loads(again) == json.loads(file)
        assert gm.get(instance.url).count('href="/jobs/') == 2
    assert "Traceback" not in instance.log
    assert list((instance.folder / "data" / "uploads").iterdir()) == []
