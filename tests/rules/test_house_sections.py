"""House rules laid over a book, with no campaign."""

import pytest

from rules.games import open_rulebook, system_names
from rules.house.differences import differences
from rules.refusal import Refusal
from rules.throws import Throw

CLASSIC = [game for game in system_names() if hasattr(open_rulebook(game).book, "fields")]
LUCK = {"label": "Luck", "type": "number", "least": 0, "most": 6, "default": 2, "roll": "d6"}


class House:
    def __init__(self, game):
        self.book, self.rules, self.told = open_rulebook(game), {}, []

    def rows(self, section):
        return [dict(row) for row in self.book.table(self.rules, section)["rows"]]

    def write(self, section, **table):
        before, self.rules = self.rules, self.book.amended(self.rules, {section: table})
        self.told = differences(self.book.edition(before), self.book.edition(self.rules))
        return self

    def remove(self, section, *keys):
        return self.write(section, rows=[r for r in self.rows(section) if r["key"] not in keys])

    def change(self, section, key, **typed):
        rows = [row | typed if row["key"] == key else row for row in self.rows(section)]
        return self.write(section, rows=rows)

    @property
    def system(self):
        return self.book.system(frozenset(), self.rules)

    def retainer(self, **values):
        sheets = self.system.sheets
        sheet = sheets.retainer_sheet(values)
        tables = dict(sheets.retainer_tables(sheet, "retainer"))
        return sheets.retainer_profile(sheet, "retainer").line, dict(tables.get("Saves", ()))


def test_a_new_field_keeps_its_key_when_it_is_renamed():
    house = House("plain").write("fields", rows=[LUCK])
    house.change("fields", "luck", label="Fortune")
    assert house.retainer(luck=5)[0] == "Fortune 5"
    assert house.told == ["Attributes and other fields: Luck is now Fortune."]


def test_removing_cha_drops_what_was_read_by_it_and_says_so():
    house = House("ose").remove("fields", "cha")
    employer = house.system.sheets.employer_sheet({})
    assert house.system.leadership.capacity(employer) == 4
    assert house.system.scores.starting_scores(employer)["loyalty"] == 7
    assert "What attributes do: “Leads by” is now None (was CHA)." in house.told


def test_a_field_that_a_check_rolls_under_cannot_go():
    with pytest.raises(Refusal, match="Morale needs a number “wil”"):
        House("cairn").remove("fields", "wil")


@pytest.mark.parametrize("game", CLASSIC)
def test_any_field_can_go_or_change_its_type_unless_a_check_rolls_under_it(game):
    book = open_rulebook(game).book
    rules = [rule for rule in (book.hiring, *book.checks.values()) if rule and rule.roll_under]
    needed = {number.field for rule in rules for number in rule.from_sheet}
    for key in book.fields.keys() - needed:
        for house in (
            House(game).remove("fields", key),
            House(game).change("fields", key, type="tick"),
        ):
            house.retainer()
            assert house.system.usual_odds().keys() == House(game).system.usual_odds().keys()


def test_a_new_class_has_attacks_and_saves_of_its_own():
    house = House("ose")
    bard = house.book.edition({}).new_row("classes") | {"label": "Bard"}
    house.write("classes", rows=[*house.rows("classes"), bard])
    house.change("attacks", "bard", attack="1: 0; 3: 5")
    house.change("saves", "bard", saves="3: 1 2 3 4 5\n1: 9, 9, 9, 9, 9")
    line, saves = house.retainer(level=3, **{"class": "bard"})
    assert ("THAC0 14" in line, list(saves.values())) == (True, ["1", "2", "3", "4", "5"])
    with pytest.raises(Refusal, match="bard’s line for level 1 needs one number for each save"):
        house.change("saves", "bard", saves="1: 9 9")


def test_a_table_by_class_follows_the_list_of_classes():
    house = House("ose").change("attacks", "thief", attack="1: 3")
    house.change("classes", "thief", label="Rogue").remove("classes", "cleric")
    assert {"key": "thief", "label": "Rogue", "attack": "1: 3"} in house.rows("attacks")
    assert house.told == ["Classes: removed Cleric."]


def test_a_gms_own_classes_follow_a_field_that_is_renamed_or_removed():
    house = House("ose").change("classes", "thief", primes="DEX, WIS")
    house.change("fields", "dex", label="Agility").remove("fields", "wis")
    assert next(r["primes"] for r in house.rows("classes") if r["key"] == "thief") == "Agility"


def test_armour_attacks_and_saves_can_all_go():
    house = House("ose").write("armour", rows=[]).write("saves", saves="")
    assert house.write("combat", attacks=False, damage="").retainer() == ("", {})


def test_a_stored_table_that_lacks_a_column_has_the_books():
    rows = [{"key": "plate", "label": "Harness"}, {"key": "none", "label": "Shirt"}]
    armour = open_rulebook("ose").system(frozenset(), {"armour": {"rows": rows}}).book.combat.armour
    assert [(each.label, each.ac) for each in armour.values()] == [("Harness", 16), ("Shirt", 10)]


def test_a_row_sorts_itself_in_and_is_told_as_one_row():
    house = House("ose")
    house.write("modifiers", rows=[*house.rows("modifiers"), {"from": 11, "value": 7}])
    assert [row["from"] for row in house.rows("modifiers")] == [3, 4, 6, 9, 11, 13, 16, 18]
    assert house.told == ["Attribute modifiers: added the row “From score 11” (Modifier: 7)."]


def test_a_threshold_that_moves_is_still_the_same_row():
    house = House("ose")
    rows = [row | {"from": 5} if row["from"] == 6 else row for row in house.rows("modifiers")]
    assert house.write("modifiers", rows=rows).told == [
        "Attribute modifiers: the row “From score 6” is now the row “From score 5”."
    ]


def test_a_list_says_what_it_gains_and_loses():
    house = House("plain").write("rulings", rulings="No dogs.\nNo singing.")
    assert house.write("rulings", rulings="No dogs.\nNo boats.").told == [
        "Rulings: “Where the book is unclear” gains “No boats.”, and loses “No singing.”."
    ]


def test_an_ix_role_can_be_added_but_no_template_left_without_one():
    house = House("ix")
    smith = {"label": "Smith", "characteristics": "Might, savvy", "skills": "Forge, Lore, Haggle"}
    house.write("roles", rows=[*house.rows("roles"), house.rows("roles")[0] | smith | {"key": ""}])
    built = house.system.recruiting.build({"role": "smith", "template": "skilled"}, "retainer")
    assert (built.sheet["role"], built.sheet["skills"][:5]) == ("Smith", "Forge")
    with pytest.raises(Refusal, match="needs at least one role"):
        house.remove("roles", "physician", "engineer", "scholar")


def test_the_gms_own_tables_by_cha_keep_only_the_usual_row_when_it_goes():
    rows = [{"from": 3, "value": 2}, {"from": 9, "value": 5}, {"from": 15, "value": 9}]
    house = House("ose").write("capacity", rows=rows).write("loyalty_start", rows=rows)
    house.remove("fields", "cha")
    assert house.rows("capacity") == house.rows("loyalty_start") == [{"from": 0, "value": 5}]
    assert house.system.leadership.capacity(house.system.sheets.employer_sheet({})) == 5


def test_a_save_that_is_removed_takes_its_numbers_with_it():
    house = House("ose")
    saves = house.retainer(**{"class": "fighter", "level": 4})[1]
    for gone in ("Wands", "Death"):
        del saves[gone]
        house.write("saves", saves="\n".join(saves), rows=house.rows("saves"))
        assert house.retainer(**{"class": "fighter", "level": 4})[1] == saves


@pytest.mark.parametrize(
    ("short", "long"), [("4d6kh3", "highest 3 of 4d6"), ("3d6kl+1", "lowest of 3d6+1")]
)
def test_dice_can_be_written_as_dice_rollers_write_them(short, long):
    assert Throw.parse(short) == Throw.parse(long)
