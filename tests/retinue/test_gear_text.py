"""Release 0.1's gear text becomes items."""

import json
import re

import pytest

from retainers.models import Item, Retainer
from retainers.upgrades import gear_text
from tests import released
from tests.game import new_user
from tests.travel import imported
from tests.visitor import Visitor

WENNA = {"id": "wenna", "heads": 1, "revealed": True, "voided": False}


def listed(items):
    return [(item["name"], item["count"]) for item in items if item["count"] and not item["voided"]]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Spear, 6 torches\r\nOil x2", [("Spear", 1), ("torches", 6), ("Oil", 2)]),
        ("Sack (rope, chalk), 1,200 gp", [("Sack (rope, chalk)", 1), ("gp", 1_200)]),
        ("10 foot pole, 50' rope, 1 egg", [("10 foot pole", 1), ("50' rope", 1), ("1 egg", 1)]),
        ("Map (torn\nKey,, 0 luck, 7", [("Map (torn", 1), ("Key", 1), ("0 luck", 1), ("7", 1)]),
    ],
)
def test_no_word_is_lost(text, items):
    assert listed(gear_text.items_of(WENNA, text)) == items


def test_each_act_that_wrote_the_text_still_takes_back_what_it_wrote():
    texts = ["Spear, Rope", "Spear, Rope, Rope", "Axe", ""]
    acts = [{"added": {"retainers.Retainer": ["wenna"]}, "before": {}}] + [
        {"added": {}, "before": {"retainers.Retainer": {"wenna": {"gear": text}}}} for text in texts
    ]
    rows = gear_text.follow_acts_back([WENNA | {"gear": "Axe, Lamp"}], reversed(acts))
    by_id = {row["id"]: row for row in rows}
    for act, text in zip(reversed(acts), ["Axe, Lamp", *reversed(texts)], strict=True):
        assert sorted(name for name, _ in listed(rows)) == sorted(re.findall(r"\w+", text))
        assert all(row["gained"] == row["count"] + row["spent"] for row in rows)
        assert "gear" not in str(act)
        for pk, before in act["before"].get("retainers.Item", {}).items():
            by_id[pk] |= before
        for pk in act["added"].get("retainers.Item", ()):
            by_id[pk]["voided"] = True
    assert listed(rows) == []


def test_a_released_export_keeps_its_words_and_its_sheets(db):
    text = released.unpacked("ix.json").decode()
    game = imported(Visitor(new_user()), text)
    filed = [each for each in json.loads(text)["retainers"] if not each["voided"]]
    assert any(each["gear"] and each["heads"] > 1 for each in filed)
    for was, now in zip(filed, Retainer.of(game.campaign), strict=True):
        assert (game.gear(now), now.sheet) == (was["gear"], was["sheet"])
    assert not Item.of(game.campaign).filter(in_use=True)
