from urllib.parse import urlencode

import pytest
from django.core.cache import caches

from tests.visitor import Visitor

ADA, TAM = {"name": "Ada"}, {"name": "Tam", "share": "1/2", "retainer": True}
DEDICATION = {"system": "ix", "check": "dedication"}
POOL = {"system": "blitz", "check": "pool"}


@pytest.fixture
def ask(client):
    """With no database, since the calculators must need none."""
    caches["requests"].clear()
    return lambda tool, **sent: client.post(f"/api/v1/tools/{tool}", sent, "application/json")


def test_a_split(ask):
    assert ask("split", system="ose", amount="2,750 gp", parties=[ADA, TAM]).json() == {
        "payouts": [
            {"name": "Ada", "minor": 183333, "text": "1,833 gp 3 sp 3 cp"},
            {"name": "Tam", "minor": 91666, "text": "916 gp 6 sp 6 cp"},
        ],
        "remainder": {"minor": 1, "text": "1 cp"},
    }


@pytest.mark.parametrize(
    ("system", "xp", "lost"), [("ose", [3000, 1500], 1500), ("acks", [4000, 2000], 0)]
)
def test_xp(ask, system, xp, lost):
    answer = ask("xp", system=system, xp=6000, parties=[ADA, TAM]).json()
    assert ([each["xp"] for each in answer["awards"]], answer["lost"]) == (xp, lost)


def test_checks_in_each_engine(ask):
    sheets = {"employer": {"cha": 13}, "retainer": {"loyalty": 8}}
    answer = ask("check", system="ose", check="loyalty", modifier=0, dice=[3, 4], **sheets).json()
    assert (answer["outcome"], answer["dice"]) == ("pass", [3, 4])
    assert answer["odds"] == {"pass": "13/18", "fail": "5/18"}

    answer = ask("check", system="acks", check="hiring", employer={"cha": 18}).json()
    assert list(answer["odds"].values()) == ["0", "1/36", "1/4", "4/9", "5/18"]

    retainer = {"willpower": 2, "dedication": 1, "morale": 0}
    answer = ask("check", **DEDICATION, retainer=retainer, difficulty=2).json()
    assert answer["pool"] == {"ability": 1, "mastery": 1, "trial": 2}
    assert answer["odds"]["success"] == "257/512"

    company = [{"role": "blade", "bond": 2}, {"role": "blade"}, {"role": "archer"}]
    answer = ask("check", **POOL, company=company, dice=[3, 4, 4, 5]).json()
    assert answer["odds"] == {"set": "1/216", "straight": "5/18"}
    assert (answer["hits"], answer["set"], answer["straight"]) == (1, False, True)


@pytest.mark.parametrize(
    ("tool", "sent", "field"),
    [
        ("split", {"system": "chess", "amount": "1", "parties": [ADA]}, "system"),
        ("split", {"amount": "lots", "parties": [ADA]}, "amount"),
        ("split", {"amount": "1", "parties": [ADA, ADA | {"share": "1/0"}]}, "parties.1.share"),
        ("split", {"amount": "1", "parties": [ADA] * 501}, "parties"),
        ("xp", {"xp": -1, "parties": [ADA]}, "xp"),
        ("xp", {"system": "ix", "xp": 1, "parties": [ADA]}, "system"),
        ("check", {"check": "luck"}, "check"),
        ("check", {"check": "loyalty", "dice": [7, 1]}, "dice"),
        ("check", {"check": "loyalty", "modifer": 1}, "modifer"),
        ("check", {"check": "loyalty", "modifier": [1]}, "modifier"),
        ("check", {"check": "loyalty", "employer": {"cha": 99}}, "employer.cha"),
        ("check", {"check": "loyalty", "retainer": {"loyalty": "x"}}, "retainer.loyalty"),
        ("check", DEDICATION | {"difficulty": 99}, "difficulty"),
        ("check", POOL | {"company": [{"picks": "x"}]}, "company.picks"),
        ("check", POOL | {"company": [{}] * 40}, "dice"),
    ],
)
def test_bad_input_names_its_field(ask, tool, sent, field):
    reply = ask(tool, **{"system": "ose"} | sent)
    assert (reply.status_code, reply.json()["field"]) == (422, field)


def test_a_client_past_the_limit_is_told_when_to_come_back(ask, monkeypatch):
    monkeypatch.setattr("rules.limits.CALCULATIONS_A_MINUTE", 2)
    monkeypatch.setattr("time.time", lambda: 6_015)
    replies = [ask("xp", system="ose", xp=1, parties=[ADA]) for _ in range(3)]
    assert [each.status_code for each in replies] == [200, 200, 429]
    assert replies[-1]["Retry-After"] == "45"


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("split/?amount=300&parties=Ada%0ATam: half", "Ada 200 gp Tam 100 gp"),
        ("split/?system=ose&game=ix&parties=Ada", "Who shares Ada"),
        ("split/?amount=300&parties=Ada: lots", "“lots” is not a share"),
        ("xp/?xp=6,000&characters=Ada&retainers=Tam", "Tam 1,500 XP Lost 1,500 XP"),
        ("check/?check=loyalty&loyalty=8&dice=3 4", "Stays true 72% (13/18)"),
        ("check/?system=ix&check=dedication&willpower=2&dedication=1&morale=0", "(257/512)"),
        ("check/?system=blitz&company=Blade 2%0Ablade%0Aarcher", "(5/18)"),
    ],
)
def test_the_pages(address, shown):
    assert shown in Visitor(None).open(f"/tools/{address}&go=1")


def split_page(amount, parties):
    caches["requests"].clear()
    query = urlencode({"go": 1, "system": "ose", "amount": amount, "parties": parties})
    return Visitor(None).open(f"/tools/split/?{query}")


@pytest.mark.parametrize(
    "line",
    ["Tam 1/2", "Tam: 1/2", "Tam ½", "Tam half", "Tam (50%)", "Tam, 0.5", "Tam - half share"],
)
def test_a_share_is_read_with_or_without_a_colon(line):
    assert "Ada 200 gp Tam 100 gp" in split_page("3 x 50 gp + 150", f"Ada\n{line}")


def test_a_share_of_one_and_a_half_and_a_name_with_a_number():
    assert "Tam 150 gp Guard 2 100 gp" in split_page("250", "Tam 1 1/2\nGuard 2: 1")


@pytest.mark.parametrize("line", ["Guard 2", "1/2 Tam", "Guards x3", "Tam Half"])
def test_what_may_be_a_name_or_a_share_is_asked_about(line):
    page = split_page("300", f"Ada\n{line}")
    assert (page.status, f"Is all of “{line}” a name?" in page) == (422, True)


def test_a_hoard_that_may_be_twelve_hundred_is_asked_about(ask):
    assert "Write 1200 or 1.2" in split_page("1.200 gp", "Ada")
    assert ask("split", system="ose", amount="1.200 gp", parties=[ADA]).json()["field"] == "amount"


def test_a_share_beside_a_name_is_not_passed_over_in_splitting_xp():
    query = urlencode({"go": 1, "xp": "60+175", "characters": "Ada\nTam 1/2"})
    assert "“Tam 1/2” has a share" in Visitor(None).open(f"/tools/xp/?{query}")


def test_a_save_against_an_attribute(ask):
    save = {"system": "mausritter", "check": "morale", "retainer": {"wil": 7}}
    answer = ask("check", **save, advantage=True, dice=[20, 7]).json()
    assert (answer["outcome"], answer["odds"]) == ("hold", {"hold": "231/400", "break": "169/400"})


def test_the_page_asks_for_both_the_groups_wil_and_its_leaders(client, db):
    typed = {"system": "cairn", "wil": 4, "employer_wil": 15, "dice": 15, "go": 1}
    assert "against WIL 4" in client.get("/tools/check/", typed).text
    assert "against leader’s WIL 15" in client.get("/tools/check/", typed | {"by_leader": 1}).text


def test_a_game_with_no_checks_says_so(ask):
    assert "This game has no checks." in ask("check", system="dnd5e", check="morale").text
