import pytest

from campaigns.models import Roll
from tests.game import GP, state


@pytest.fixture
def three(ose):
    aldric = ose.employer()
    hired = [ose.retainer(name, aldric, wage="2") for name in ("Tam", "Pell", "Wenna")]
    ose.advance(1)
    return hired


def ticking(game, label, *retainers):
    page = game.page()
    form = page.button(label, page.soup.select_one("#bulk-bar"))
    return form.fill(chosen=[game.service(each) for each in retainers])


def test_each_action_is_one_act_for_those_ticked_alone(ose, three):
    tam, pell, _ = three
    mirel = ose.employer("Mirel")
    before = state(ose.campaign)
    ticking(ose, "Pay", tam, pell).send()
    assert [ose.owed(each) for each in three] == [0, 0, 2 * GP]
    ticking(ose, "Loyalty", tam, pell).send()
    assert Roll.of(ose.campaign).count() == 2
    ticking(ose, "Shift", tam, pell).post().form.send(by=2, reason="A feast")
    assert [ose.loyalty(each) for each in three] == [9, 9, 7]
    ticking(ose, "Stay behind", tam, pell).send()
    assert ose.last_act.story[0] == "Tam and Pell stayed behind"
    ticking(ose, "Rejoin", *three).send()
    ticking(ose, "Transfer", tam, pell).post().form.send(employer=mirel)
    assert [ose.service(each).employer.name for each in three] == ["Mirel", "Mirel", "Aldric"]
    ticking(ose, "Dismiss", tam, pell).post().form.send(note="Winter")
    assert [ose.now(each).status for each in three] == ["gone", "gone", "serving"]
    for _ in range(7):
        ose.undo()
    assert state(ose.campaign) == before


def test_a_transfer_counts_those_who_arrive_together(ose, three):
    form = ticking(ose, "Transfer", *three).post().form
    assert "no free slot" in ose.refused(form, employer=ose.employer("Mirel", cha=4))


def test_paying_is_refused_once_if_the_debts_have_moved(ose, three):
    form = ticking(ose, "Pay", three[0])
    ose.advance(1)
    page = ose.refused(form)
    assert "4 gp is owed to Tam" in page
    page.form.send()
    assert [ose.owed(each) for each in three] == [0, 4 * GP, 4 * GP]


def test_another_campaigns_retainer_cannot_be_ticked(play, ose, three):
    other = play(gm=ose.user)
    with ose.writing_nothing():
        assert other.post("bulk_absence", chosen=ose.service(three[0]).id).status == 422


def test_the_journal_names_those_that_it_did_not_apply_to(ose, three):
    mule = ose.retainer("Bishop", ose.party, kind="animal")
    ose.send("mark_dead", three[1])
    ticking(ose, "Loyalty", three[0], three[1], mule).send()
    assert ose.last_act.story[1] == "It didn’t apply to Pell and Bishop."


def test_the_partys_new_hires_are_led_by_whoever_has_room(ose, three):
    ose.employer("Mirel")
    ose.send("edit_employer", ose.service(three[0]).employer, cha=3, overrule=True)
    ticking(ose, "Transfer", *three).post().form.send(employer=ose.party)
    assert {ose.service(each).leader.name for each in three} == {"Mirel"}


def test_real_dice_for_several_are_kept_beside_their_error(ose, three):
    form = ose.form("check_everyone", check="loyalty")
    boxes = [f"dice_{each.id.hex}" for each in three]
    page = ose.refused(form, **{boxes[0]: "1 1", boxes[1]: "7 1"})
    assert "can’t show 7" in page.error(boxes[1])
    assert page.soup.select_one("details[open]")
    page.form.send(**{boxes[1]: "6 6"})
    assert [roll.by_hand for roll in Roll.of(ose.campaign)] == [True, True, False]


@pytest.mark.parametrize("button", ["Dismiss", "Transfer", "Shift"])
def test_a_form_names_only_those_that_it_acts_on(ose, three, button):
    ose.send("mark_dead", three[1])
    assert "Tam and Wenna" in ticking(ose, button, *three).post().soup.select_one("form h2").text
    assert "has ended for Pell" in ticking(ose, button, three[1]).post()


def test_a_check_leaves_out_the_ticked_who_are_down_or_absent(ose, three):
    tam, pell, _ = three
    ose.send("hit_points", tam, hp="0")
    ose.post("stay_behind", pell)
    assert "down or absent" in ose.refused(ticking(ose, "Loyalty", tam, pell))
    ticking(ose, "Loyalty", *three).send()
    assert [roll.title for roll in Roll.of(ose.campaign)] == ["Wenna · loyalty"]
    assert "It didn’t apply to Tam and Pell." in ose.last_act.story
