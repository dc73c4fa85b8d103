"""The game's limits hold on every path, with the same overrule. CHA 4 gives two slots."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.acts import acting
from retainers.actions import departures, limits, sheets
from retainers.models import Engagement, Expedition, Retainer
from tests.game import cells
from tests.visitor import Page

FULL = "Aldric has no free slot: 2 of 2 are filled."


@pytest.fixture
def aldric(ose):
    return ose.employer(cha=4)


@pytest.fixture
def dismissal(ose, aldric):
    """Ann's, whose slot Cy has since taken."""
    ann, _ = (ose.retainer(name, aldric) for name in ("Ann", "Bo"))
    ose.send("dismiss", ann)
    act = ose.last_act
    ose.retainer("Cy", aldric)
    return act


def serving(game):
    return sorted(
        Engagement.of(game.campaign).filter(ended=None).values_list("retainer__name", flat=True)
    )


@pytest.mark.parametrize("htmx", [False, True])
def test_an_undo_that_meets_a_limit_offers_the_overrule(ose, dismissal, htmx):
    journal = ose.url("journal")
    headers = {"Referer": journal} | ({"HX-Request": "true"} if htmx else {})
    with ose.writing_nothing():
        reply = ose.client.post(ose.url("undo", dismissal), {"key": "once"}, headers=headers)
    page = Page(ose, reply)
    assert (page.status, FULL in page) == (422, True)
    assert page.button("Overrule").send().response.url == journal
    assert serving(ose) == ["Ann", "Bo", "Cy"]
    assert f"Overruled by the GM: {FULL}" in ose.page("journal")


def test_the_api_overrules_an_undo_as_it_does_anything_else(ose, dismissal):
    bot, path = ose.bot(), f"/journal/{dismissal.id}/undo"
    with ose.writing_nothing():
        assert bot.call("post", path).json() == {"error": FULL, "field": "", "can_overrule": True}
    assert f"Overruled by the GM: {FULL}" in bot.post(path, overrule=True)["act"]["lines"]
    assert serving(ose) == ["Ann", "Bo", "Cy"]


def test_a_player_cannot_overrule_an_undo(blitz):
    aldric = blitz.employer(**{"class": "warden"})
    player, hob = blitz.player(aldric), blitz.retainer("Hob", aldric)
    player.press("Start a fight")
    player.form("order", aldric, order="struck", about=hob.id.hex).send(hits=2)
    fall = blitz.last_act
    blitz.send("enlist", name="Tam", employer=blitz.employer("Mirel"))
    blitz.send("transfer", blitz.newest(Retainer), employer=aldric)
    with blitz.writing_nothing():
        page = player.post("undo", fall, overrule="on")
    assert (page.status, "no free slot" in page, "Overrule" in page) == (422, True, False)


def test_a_refusal_that_is_no_limit_offers_no_overrule(ose, aldric):
    joining = ose.last_act
    ose.retainer("Ann", aldric)
    page = ose.post("undo", joining, overrule="on")
    assert (page.status, "Overrule" in page) == (422, False)


def test_a_limit_is_overruled_once(ose, aldric):
    ann, _ = (ose.retainer(name, aldric) for name in ("Ann", "Bo"))
    cy = ose.retainer("Cy", aldric, level=3, overrule=True, **{"class": "fighter"})
    ose.send("edit_employer", aldric, cha=5)
    ose.send("edit_retainer", cy, hp_max=20)
    ose.send("dismiss", ann)
    ose.undo()
    assert serving(ose) == ["Ann", "Bo", "Cy"]


def test_two_undos_that_each_fit_cannot_pass_a_limit_together(ose, dismissal):
    ose.send("dismiss", Retainer.objects.get(name="Bo"))
    second = ose.last_act
    ose.undo(dismissal)
    assert FULL in ose.post("undo", second)


def test_lowering_cha_under_a_full_retinue_is_put_to_the_gm(ose, aldric, dismissal):
    page = ose.refused(ose.form("edit_employer", aldric), cha=3, name="Aldric")
    assert page.error() == "Aldric’s capacity would be 1, with 2 in the slots."
    page.form.send(overrule=True)
    assert "2 of 1 retainers" in ose.page()


@pytest.mark.parametrize(
    ("raised", "objection"),
    [({"cha": 10}, "capacity would be 2, with 3"), ({"level": 3}, "level 2 won’t follow")],
)
def test_undoing_a_better_sheet_meets_those_whom_it_let_in(ose, aldric, raised, objection):
    ose.send("edit_employer", aldric, **raised)
    edit = ose.last_act
    if "cha" in raised:
        for name in ("Ann", "Bo", "Cy"):
            ose.retainer(name, aldric)
    else:
        ose.retainer("Ann", aldric, level=2, **{"class": "fighter"})
    with ose.writing_nothing():
        assert objection in ose.post("undo", edit)


def test_outgrowing_an_employer_is_a_ruling_and_no_objection(ose, aldric):
    ann = ose.retainer("Ann", aldric, level=1, **{"class": "fighter"})
    ose.send("give_xp", ann, xp=2500)
    assert ose.rulings == [("Ann", "rank")]


def test_undoing_a_transfer_needs_the_old_slot(ose, aldric):
    ann, _ = (ose.retainer(name, aldric) for name in ("Ann", "Bo"))
    ose.send("transfer", ann, employer=ose.employer("Mirel"))
    transfer = ose.last_act
    ose.retainer("Cy", aldric)
    assert FULL in ose.post("undo", transfer)


def test_a_revival_by_amending_needs_the_slot_and_keeps_what_was_typed(ose, aldric):
    ann, _ = (ose.retainer(name, aldric) for name in ("Ann", "Bo"))
    ose.settle(days=3, **cells("died", 2, ann))
    ose.retainer("Cy", aldric)
    form = ose.form("settle", ose.newest(Expedition))
    form.preview(name="The Barrow", **cells("died", "", ann))
    page = ose.refused(form)
    assert (page.error(), page.form.values["name"]) == (FULL, "The Barrow")
    form = page.form
    form.preview(overrule=True)
    form.send()
    assert serving(ose) == ["Ann", "Bo", "Cy"]


def test_the_gm_hears_every_objection_before_overruling_any(ose, aldric, dismissal):
    pell = ose.candidate("Pell")
    ose.offer(pell, "2 2", employer=ose.employer("Mirel"))
    error = ose.refused(ose.form("offer", pell), employer=aldric).error()
    assert (error.count(FULL), error.count("said no already")) == (1, 1)


def test_an_act_that_fills_no_slot_and_edits_no_sheet_costs_no_query(ose, aldric):
    ann, bo = (ose.retainer(name, aldric) for name in ("Ann", "Bo"))
    with acting(ose.campaign.id, ose.user) as act:
        sheets.edit_notes(act, ose.now(ann), "Rope", "")
        departures.leave(act, ose.service(bo))
        with CaptureQueriesContext(connection) as queries:
            limits.hold_to_limits(act)
    assert len(queries) == 0
