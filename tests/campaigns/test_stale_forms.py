"""A form says what it has shown, or that nothing it shows can go stale."""

import pytest

from campaigns.web.forms import ActForm, EditForm


def a_form(base=ActForm, **members):
    return type(base)("NewForm", (base,), {"build": lambda form: None, **members})


def test_a_form_that_says_nothing_about_going_stale_fails_to_load():
    with pytest.raises(TypeError, match=r"NewForm must define seen\(\)"):
        a_form()
    assert a_form(seen=lambda form: "3").can_go_stale
    assert a_form(EditForm).can_go_stale
    assert not a_form(can_go_stale=False).can_go_stale


def test_a_dismissal_is_refused_if_they_have_changed_employer_since(ose):
    wenna = ose.retainer("Wenna", ose.employer("Aldric"))
    dismissal = ose.form("dismiss", wenna)
    ose.send("transfer", wenna, employer=ose.employer("Brida"))
    assert "has changed since you opened it" in ose.refused(dismissal)


def test_marking_a_group_dead_is_refused_if_it_has_grown_since(ose):
    levy = ose.retainer("The Levy", ose.party, kind="mercenary", heads=5)
    all_five = ose.form("mark_dead", levy)
    ose.send("reinforce", levy, heads=20)
    assert "Mark all 25 dead" in ose.refused(all_five)


def test_stepping_out_is_refused_if_the_groups_terms_have_changed_since(ose):
    levy = ose.retainer("The Levy", ose.party, kind="mercenary", heads=5, wage="1")
    at_the_old_wage = ose.form("step_out", levy)
    ose.send("terms", levy, wage="3")
    assert "has changed since you opened it" in ose.refused(at_the_old_wage, name="Bran")
