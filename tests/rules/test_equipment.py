"""Price lists, what is worn and wielded, and animals."""

from random import Random

import pytest

from rules.capabilities.equipment import Carrier
from rules.capabilities.recruiting import Search
from rules.games import load_system, open_rulebook, system_names
from rules.items import Stack, Traits, wielded

WITH_DAMAGE = [
    key for key in system_names() if load_system(key).sheets.retainer_layout.damage_field
]


class Person:
    """Takes things up and puts them away, as the actions do."""

    def __init__(self, game="ose", kind="retainer", **values):
        self.system, self.kind, self.in_use = load_system(game), kind, []
        self.equipment, self.sheet = (
            self.system.equipment,
            self.system.sheets.retainer_sheet(values),
        )

    def takes_up(self, text):
        for new in self.equipment.read(text):
            self._uses([*(s for s in self.in_use if not self.equipment.clash(new, s)), new])
        return self

    def puts_away(self, name):
        return self._uses([stack for stack in self.in_use if stack.name != name])

    def has_place_for(self, name):
        (new,) = self.equipment.read(name)
        return self.equipment.has_place_for(Carrier(self.sheet, self.kind), self.in_use, new)

    def _uses(self, after):
        sheet = self.equipment.sheet_with(Carrier(self.sheet, self.kind), self.in_use, after)
        self.sheet, self.in_use = self.system.sheets.retainer_sheet(sheet), after
        return self

    @property
    def line(self):
        return self.system.sheets.retainer_profile(self.sheet, self.kind).line


def fighter(**values):
    return Person(**{"class": "fighter", "level": 1}, **values)


def test_chainmail_a_shield_and_a_sword_cost_60_gp_and_give_ac_4_and_d8():
    equipment = load_system("ose").equipment
    assert sum(equipment.find(name).price for name in ("CHAINMAIL", "shield", "Sword")) == 6_000
    assert fighter().takes_up("chainmail, shield, sword").line == "AC 4 · THAC0 19 · d8"


def test_a_two_handed_sword_rules_out_the_shield():
    armed = fighter().takes_up("chainmail, shield, sword, two-handed sword")
    assert armed.line == "AC 5 · THAC0 19 · d10"
    assert fighter(shield=True).takes_up("two-handed sword").line == "AC 9 · THAC0 19 · d10"


def test_a_magic_bonus_counts_until_the_thing_is_put_away():
    armed = fighter(str=13).takes_up("plate +1, +2 shield, sword +1")
    assert armed.line == "AC −1 · THAC0 18 · d8+2"
    sword = wielded(each._replace(in_use=True) for each in armed.in_use)
    swing = load_system("ose").rolls.attack(armed.sheet, "retainer", sword)
    assert swing.to_hit(None, {}).resolve([15]).label == "Hits AC 2"
    armed.puts_away("plate +1").puts_away("+2 shield").puts_away("sword +1")
    assert armed.sheet == fighter(str=13).sheet


def test_what_the_gm_typed_stands_while_something_else_changes():
    armed = fighter().takes_up("chainmail, sword")
    armed.sheet |= {"damage": "d12", "ac_bonus": 3}
    assert armed.takes_up("shield").line == "AC 1 · THAC0 19 · d12"


def test_armour_that_only_the_sheet_knows_of_is_neither_displaced_nor_counted_twice():
    assert not fighter(armour="plate").has_place_for("leather armour")
    heavy_foot = Person(
        kind="mercenary", **load_system("ose").recruiting.troops["Heavy foot"].sheet
    )
    assert not heavy_foot.has_place_for("leather armour")
    assert heavy_foot.takes_up("plate mail").line.startswith("AC 3 ")


@pytest.mark.parametrize("game", system_names())
@pytest.mark.parametrize("sort", ["weapon", "armour", "gear"])
def test_an_item_with_no_effect_changes_nothing(game, sort):
    person = Person(game)
    before = person.sheet
    assert person._uses([Stack("Heirloom", traits=Traits(sort=sort))]).sheet == before


def test_cairns_armor_adds_up_to_three():
    guard = Person("cairn").takes_up("chainmail, helmet, shield")
    assert guard.sheet["armor"] == 3
    assert guard.puts_away("shield").sheet["armor"] == 3
    assert guard.takes_up("brigandine").sheet["armor"] == 2


def test_a_mouse_has_one_suit_of_armour_and_a_knave_a_helmet_besides():
    assert Person("mausritter").takes_up("light armour, heavy armour").sheet["armor"] == 1
    assert Person("knave").takes_up("brigandine, helm, shield").line.startswith("Armor 15 ")


@pytest.mark.parametrize(
    ("name", "trade"), [("Mule", ""), ("Bess the mule", ""), ("Bess", "Mules")]
)
def test_a_mule_has_its_own_figures(name, trade):
    system = load_system("ose")
    typed = system.sheets.retainer_sheet({"trade": trade})
    mule = system.equipment.as_creature(Carrier(typed, "animal", name=name))
    profile = system.sheets.retainer_profile(mule.sheet, "animal")
    tables = {
        each.heading: each.pairs for each in system.sheets.retainer_tables(mule.sheet, "animal")
    }
    assert (profile.line, profile.hp_max, mule.scores) == (
        "AC 7 · THAC0 18 · d4",
        9,
        {"loyalty": 8},
    )
    assert [target for _, target in tables["Saves"]] == ["14", "15", "16", "17", "18"]


def test_what_is_said_of_an_animal_outranks_the_list_and_a_person_is_no_animal():
    equipment = load_system("ose").equipment
    runt = equipment.as_creature(Carrier({"hp_max": 3}, "animal", name="Mule"), stated=["hp_max"])
    assert (runt.sheet["hp_max"], runt.sheet["ac_bonus"]) == (3, 2)
    assert equipment.as_creature(Carrier({}, "hireling", name="Mule")).sheet == {}


def test_only_an_animal_wears_barding_and_it_wields_nothing():
    horse = Person(kind="animal", **load_system("ose").equipment.find("warhorse").creature.sheet)
    assert horse.takes_up("barding, sword").line == "AC 5 · THAC0 17 · d6"
    assert not fighter().has_place_for("barding")
    assert not Person(kind="vehicle").has_place_for("shield")


@pytest.mark.parametrize("game", system_names())
def test_every_ware_is_found_by_its_name_and_a_kit_holds_only_listed_things(game):
    system = load_system(game)
    for ware in system.equipment.wares:
        assert system.equipment.find(ware.name.upper()) == ware
        assert all(stack.traits.sort != "unknown" for stack in ware.stacks), ware.name
        if ware.creature:
            sheet = system.sheets.retainer_sheet(ware.creature.sheet)
            assert system.sheets.retainer_profile(sheet, ware.creature.kind).title == ware.name
    assert not system.scores.tracks_for("vehicle")


@pytest.mark.parametrize("game", WITH_DAMAGE)
def test_what_candidates_and_troops_have_in_use_gives_their_ac_and_damage(game):
    system = load_system(game)
    recruiting, equipment = system.recruiting, system.equipment
    people = [(troop.sheet, troop.gear) for troop in recruiting.troops.values() if troop.gear]
    for job in recruiting.jobs:
        search = Search(next(iter(recruiting.sources)), next(iter(recruiting.sizes)), job)
        found = recruiting.applicants(search, 8, recruiting.generator(Random(1)))
        people += [(each.sheet, each.personality.gear) for each in found]
    for values, gear in people:
        sheet, stacks = equipment.outfit(Carrier(values, "hireling"), equipment.read(gear))
        stripped = {
            k: v for k, v in sheet.items() if k not in ("armour", "armor", "shield", "damage")
        }
        in_use = [stack for stack in stacks if stack.in_use]
        assert Person(game, **stripped)._uses(in_use).sheet == sheet, gear


def test_a_sheet_picks_what_is_in_use_and_follows_the_rest():
    equipment = load_system("ose").equipment
    stacks = equipment.read("dagger, plate mail, chain mail, sword, shield")
    sheet, held = equipment.outfit(Carrier({"armour": "chain", "damage": "1d8"}), stacks)
    assert [each.name for each in held if each.in_use] == ["chain mail", "sword", "shield"]
    assert (sheet["armour"], sheet["shield"], sheet["damage"]) == ("chain", True, "1d8")
    _, held = equipment.outfit(Carrier({}), stacks, stated=["armour", "shield"])
    assert [each.name for each in held if each.in_use] == ["dagger"]


def test_eight_hours_of_light_take_8_torches_or_2_flasks():
    equipment = load_system("ose").equipment
    torch, lantern, oil, wine = equipment.read("torch, hooded lantern, 2 flasks of oil, wine")
    turns = 8 * equipment.turns_an_hour
    assert (turns / torch.traits.light, turns / lantern.traits.light) == (8, 2)
    assert equipment.burns(lantern, oil)
    assert not equipment.burns(lantern, wine)
    assert not equipment.burns(torch, oil)


def test_a_gm_can_give_a_blank_game_a_price_list_and_loads():
    book = open_rulebook("plain")
    typed = {
        "price_list_gear": {
            "rows": [{"label": "Candle", "price": "3", "number": 4, "weight": "0.5"}]
        },
        "weighing": {"unit": "kg"},
        "loads": {"rows": [{"up_to": 1, "move": "12"}, {"up_to": 2, "move": "6"}]},
    }
    equipment = book.system(frozenset(), book.amended({}, typed)).equipment
    load = equipment.load(Carrier({}, "retainer"), equipment.read("12 candles"))
    assert (equipment.find("candle").name, load.shown, load.movement) == (
        "Candles (4)",
        "1.5 kg",
        6,
    )


def test_the_price_list_outlives_the_armour_and_the_attribute_that_it_names():
    book = open_rulebook("bfrpg")
    armour, fields = (book.table({}, key) for key in ("armour", "fields"))
    typed = {
        "armour": armour | {"rows": armour["rows"][:2]},
        "fields": fields | {"rows": [row for row in fields["rows"] if row["key"] != "str"]},
    }
    equipment = book.system(frozenset(), book.amended({}, typed)).equipment
    assert equipment.find("plate mail").stacks[0].traits.armour == ""
    assert equipment.load(Carrier({}, "retainer"), []).limit == 150
