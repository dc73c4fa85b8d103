"""Any member can ask the GM about any subject, and only the GM sees the question."""

import json

import pytest

from campaigns.accounts.closing import delete_account
from campaigns.acts import acting
from retainers.actions.answers import ask_for_ruling
from retainers.models import Expedition, Ruling
from tests.campaigns.test_secrecy import all_a_player_can_get
from tests.game import state
from tests.travel import assert_it_travels_whole, upload

NAMES = ["Wenna", "Pell", "Aldric", "The first barrow", "Greyford", "Hallowmere"]


def ask(member, subject, text="may be cursed. Is it so?"):
    with acting(member.campaign.id, member.user) as act:
        return ask_for_ruling(act, subject, text)


@pytest.fixture
def subjects(ose):
    """A retainer, a candidate, an employer, an expedition, a place and the campaign, by name."""
    aldric = ose.employer()
    rows = [ose.retainer("Wenna", aldric), ose.candidate("Pell"), aldric]
    ose.send("set_out", name="The first barrow")
    return {row.name: row for row in (*rows, ose.newest(Expedition), ose.town, ose.campaign)}


@pytest.mark.parametrize("name", NAMES)
def test_a_question_is_shown_answered_and_undone(ose, subjects, name):
    player, before = ose.player(), state(ose.campaign)
    ruling = ask(player, subjects[name])
    page = ose.page("rulings")
    assert f"{name} may be cursed. Is it so? Asked by {player.user.username}" in page
    assert ose.open(page.soup.select_one(f"#ruling-{ruling.id.hex} a")["href"]).status == 200
    assert f"{name} may be cursed" in ose.page("answer", ruling)
    page.button("Yes").send()
    assert ose.last_act.story == [f"Ruling: {name} may be cursed. Is it so? Answer: Yes."]
    assert ose.rulings == []
    ose.undo()
    assert ose.rulings == [(name, "")]
    ose.undo()
    assert state(ose.campaign) == before


def test_the_same_question_about_several_subjects_is_answered_at_once(ose, subjects):
    first, *_ = (ask(ose, subjects[name]) for name in ("Wenna", "Aldric", "Greyford"))
    ose.send("answer_alike", first, choice=1)
    assert ose.last_act.story == ["Ruling on Wenna, Aldric and Greyford: No"]
    assert ose.rulings == []


def test_the_api_lists_and_answers_a_question_about_no_retainer(ose, subjects):
    ruling, bot = ask(ose, ose.town), ose.bot()
    (listed,) = bot.get("/rulings")["items"]
    assert (listed["subject"], listed["retainer"]) == ("Greyford", None)
    bot.post(f"/rulings/{ruling.id}/answer", choice=0)
    assert ose.rulings == []


def test_no_player_learns_of_a_question_or_its_answer(ose, subjects):
    asker, other = ose.player(), ose.player(subjects["Aldric"])
    before = all_a_player_can_get(other)
    rulings = [ask(asker, subject) for subject in subjects.values()]
    assert asker.post("answer", rulings[0], choice=0).status == 403
    ose.send("answer", rulings[0], choice=0)
    assert all_a_player_can_get(other) == before


def test_a_subject_cannot_be_undone_from_under_its_question(ose):
    mere = ose.place("Mere")
    mapping = ose.last_act
    ask(ose, mere)
    with ose.writing_nothing():
        assert "Needs a ruling: Mere" in ose.post("undo", mapping)


def test_a_question_about_a_retainer_outlasts_a_transfer_but_not_their_service(ose):
    wenna = ose.retainer("Wenna", ose.employer())
    ask(ose, wenna)
    ose.send("transfer", wenna, employer=ose.employer("Mirel"))
    assert ose.rulings == [("Wenna", "")]
    ose.send("dismiss", wenna)
    assert ose.rulings == []


@pytest.mark.parametrize("closes_the_account", [False, True])
def test_a_question_stays_when_its_asker_goes_and_forgets_their_name(ose, closes_the_account):
    player = ose.player()
    ruling = ask(player, ose.town)
    assert "Asked by" in ose.page("rulings")
    if closes_the_account:
        delete_account(player.user)
    else:
        ose.post("remove_member", player.user.memberships.get())
    page = ose.page("rulings")
    assert ("Greyford may be cursed" in page, "Asked by" in page) == (True, False)
    ose.undo()
    assert ose.now(ruling).voided


def test_questions_travel_in_a_campaign_file_without_their_askers(ose, subjects):
    for subject in subjects.values():
        ask(ose, subject)
    copy = assert_it_travels_whole(ose)
    assert [name for name, _ in copy.rulings] == NAMES
    assert not Ruling.of(copy.campaign).exclude(asker=None)


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ({"employer": "employers/1", "retainer": "retainers/1"}, "only one subject"),
        ({"engagement": "engagements/1"}, "names its retainer"),
        ({"topic": "masterless"}, "needs an engagement"),
        ({"answers": [{"label": "Pay", "effects": [{"do": "pay_owed"}]}]}, "needs an engagement"),
        ({"answers": [{"label": "Pay"}]}, "An answer is not whole"),
    ],
)
def test_a_file_with_a_ruling_that_could_not_be_answered_is_refused(ose, fault, complaint):
    ose.retainer("Wenna", ose.party)
    ask(ose, ose.campaign)
    document = json.loads(ose.download("export_campaign"))
    document["rulings"][0] |= fault
    assert complaint in upload(ose, json.dumps(document))
