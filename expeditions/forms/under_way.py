"""The forms of an expedition under way."""

from typing import Any

from django import forms

from campaigns.web.fields import NumberField, ParsedField, RowField
from campaigns.web.forms import ActForm, EditForm
from expeditions.actions import marching, party
from expeditions.actions.party import Person, is_animal_or_vehicle
from expeditions.actions.report import Account
from retainers.actions import presence
from retainers.models import Employer, Expedition, Item
from retainers.models.items import holder_id_of, stack_of
from rules import limits, loot, supplies
from rules.loot import Foe
from rules.marching import ROWS
from rules.refusal import Refusal

LONGEST_LIST = 2_000
FARTHEST_MOVE = 9_999


def _present(expedition: Expedition) -> list[Person]:
    went: list[Account] = [*presence.characters_on(expedition), *presence.retainers_on(expedition)]
    return [party.person_of(each) for each in went if not each.whereabouts]


def _carriers(expedition: Expedition) -> list[Person]:
    """Beasts and carts first, since they usually take the loot."""
    return sorted(_present(expedition), key=lambda e: not is_animal_or_vehicle(e))


class MarchForm(ActForm):
    verb = "Move"
    can_go_stale = False  # It says where they go, wherever they are now.

    def build(self, expedition: Expedition, person: Person) -> None:
        self.title, key = f"{person} in the marching order", self.carry("who").replace("-", "")
        order, names = (
            marching.order_of(expedition),
            {e.id.hex: e.name for e in _present(expedition)},
        )
        places, now = [], ""
        for row, keys in order.items():
            shown = [each for each in keys if each in names]
            ahead = [
                (f"{row} {e}", f"{row.capitalize()}, before {names[e]}") for e in shown if e != key
            ]
            places += [*ahead, (row, f"{row.capitalize()}, at the end")]
            if key in shown:
                now = " ".join([row, *shown[shown.index(key) + 1 :][:1]])
        gone = {"invalid_choice": f"Choose the {', '.join(ROWS)}, and someone who is in that row."}
        self.ask_for(
            to=forms.ChoiceField(label="Place", choices=places, initial=now, error_messages=gone)
        )

    def answers(self) -> dict[str, Any]:
        row, _, before = self.cleaned_data["to"].partition(" ")
        return {"row": row, "before": before}


class MovementForm(EditForm):
    intro = "Leave it empty, and their load says how far they move, if their gear is listed."

    def build(self, character: Employer) -> None:
        self.title, self.initial = f"{character}’s move", {"movement": character.movement}
        self.ask_for(
            movement=NumberField(label="Move", min_value=0, max_value=FARTHEST_MOVE, required=False)
        )


class TurnsForm(ActForm):
    title, verb = "Let turns pass", "Pass"
    can_go_stale = False  # It adds to whatever the count is.

    def build(self, expedition: Expedition) -> None:
        most = supplies.MOST_TURNS
        self.ask_for(turns=NumberField(label="Turns", min_value=1, max_value=most, initial=1))


class LightForm(ActForm):
    title = verb = "Light"
    can_go_stale = False  # What is picked is checked when it is sent.

    def build(self, expedition: Expedition) -> None:
        people, equipment = _present(expedition), self.system.equipment
        holders = {each.id: each for each in (*people, Employer.of(self.campaign).party())}
        held = (i for each in Item.of(self.campaign).by_holder(holders).values() for i in each)
        lights = [item for item in held if stack_of(equipment, item).traits.light]
        if not (lights and people):
            raise Refusal("Nobody here has a torch or a lamp.")
        field = RowField("What", lights, initial=str(lights[0].id))
        field.choices = [(str(e.id), f"{holders[holder_id_of(e)]}: {e}") for e in lights]
        self.people = people
        self.ask_for(
            item=field, bearer=RowField("Held by", people, "Whoever has it", required=False)
        )

    def answers(self) -> dict[str, Any]:
        item = self.cleaned_data["item"]
        owner = next((e for e in self.people if e.id == holder_id_of(item)), self.people[0])
        return {"item": item, "bearer": self.cleaned_data["bearer"] or owner}


class LootForm(ActForm):
    title, verb = "Found so far", "Add"
    can_go_stale = False  # It only adds.

    def build(self, expedition: Expedition) -> None:
        coinage, equipment = self.system.coinage, self.system.equipment
        carriers = [*_carriers(expedition), Employer.of(self.campaign).party()]
        self.ask_for(
            found=ParsedField(
                lambda text: loot.read(text, coinage, equipment),
                label="Loot or foes",
                help_text=f"Such as 200 {coinage.main}, a ruby 50 {coinage.main}, 4 ghouls 100 xp",
                required=True,
                max_length=LONGEST_LIST,
            ),
            carrier=RowField("Carried by", carriers, initial=str(carriers[0].id)),
        )

    def clean_found(self) -> object:
        if not (found := self.cleaned_data["found"]):
            raise forms.ValidationError("Say what was found.")
        return found


class FindForm(ActForm):
    """Gives a line of the loot to someone else, strikes it out, or lists it as foes."""

    verb = "Hand over"
    other_buttons = {"drop": "Strike it out"}

    def build(self, expedition: Expedition, item: Item) -> None:
        self.title, self.item = f"{item}, on {item.holder}", item
        self.carry("item")
        carriers = [*_carriers(expedition), Employer.of(self.campaign).party()]
        self.ask_for(to=RowField("Carried by", carriers, initial=str(carriers[0].id)))
        if item.count > 1:
            most = limits.ITEM_COUNT
            self.ask_for(
                count=NumberField(
                    label="How many", min_value=1, max_value=most, required=False, placeholder="All"
                )
            )
        if item.traits.get("sort", "unknown") == "unknown":  # Such as "3 goblins", with no XP.
            self.other_buttons = {"foes": "They were foes", **self.other_buttons}
            self.ask_for(
                xp=NumberField(
                    label="XP, if they were foes", min_value=0, max_value=limits.XP, required=False
                )
            )

    def seen(self) -> str:
        return f"{holder_id_of(self.item).hex}.{self.item.count}"

    def answers(self) -> dict[str, Any]:
        typed = self.cleaned_data
        xp = (typed.get("xp") or 0) if self.data.get("foes") else typed.get("xp")
        to = None if self.data.get("drop") or xp is not None else typed["to"]
        return {"to": to, "count": typed.get("count"), "xp": None if self.data.get("drop") else xp}


class FoeForm(ActForm):
    title = verb = "Strike out"
    can_go_stale = False  # It names what it strikes out.

    def build(self, expedition: Expedition) -> None:
        self.foes = {f"{xp} {name}": Foe(name, xp) for name, xp in expedition.foes}
        if not self.foes:
            raise Refusal("No foes are listed.")
        choices = [(key, f"{foe.name}, {foe.xp:,} XP") for key, foe in self.foes.items()]
        gone = {"invalid_choice": "Those foes are not on the list."}
        self.ask_for(foe=forms.ChoiceField(label="Foes", choices=choices, error_messages=gone))

    def answers(self) -> dict[str, Any]:
        return {"foe": self.foes[self.cleaned_data["foe"]]}
