"""Handing over, editing and selling items, and saying which are recovered."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any
from uuid import UUID

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import NameField, NumberField, RowField, money_field
from campaigns.web.forms import ActForm, EditForm
from retainers.actions import belongings
from retainers.actions.belongings import Fate
from retainers.display.items import item_notes
from retainers.display.player_pages import played_by
from retainers.forms import gear_fields
from retainers.forms.gear_fields import GIVEN, LENT, ItemTableForm, TableRow, count_field
from retainers.models import Employer, Item, Ruling
from retainers.models.items import Holder, find_holders, service_of, stack_of
from rules import limits
from rules.items import Traits, with_number
from rules.refusal import Refusal

LOST, STAYS = "lost", "stays"
SORTS = [
    *[("unknown", "Whatever its name says"), ("gear", "Gear"), ("weapon", "A weapon")],
    *[("armour", "Armour"), ("shield", "A shield"), ("treasure", "Treasure")],
]
MOVED = "What they hold has changed since you opened this, so nothing was moved. Look it over."


def _names(form: ActForm) -> dict[UUID, str]:
    return dict(Employer.of(form.campaign).public("id", "name"))


def _require_own_loan(form: ActForm, item: Item, field: str) -> None:
    member = form.request.member
    if item.lender_id and not member.is_gm and item.lender_id not in played_by(member):
        raise Refusal(f"{item.name} is lent by {item.lender}, so it isn’t yours to give.", field)


class HandOverForm(ItemTableForm):
    verb = "Hand over"
    table_template = "gear/hand_over.html"
    stale_message = MOVED

    def build(self, giver: Holder) -> None:
        self.title, self.lenders = f"{giver} hands over", _names(self)
        held = Item.of(self.campaign).by_holder([giver.id])[giver.id]
        self.held = {item.id.hex: item for item in held}
        choices = [("", "Choose one"), *gear_fields.takers(self.campaign, giver.id)]
        terms = [(LENT, "Lent or carried"), (GIVEN, "Given to keep")]
        self.ask_for(
            to=gear_fields.taker_field("To", choices),
            terms=forms.ChoiceField(label="It is", choices=terms, initial=LENT),
        )
        gear_fields.ask_about_reward(self)
        self.fields["items"] = forms.MultipleChoiceField(
            choices=[(key, key) for key in self.held],
            required=False,
            error_messages={"invalid_choice": f"{giver} doesn’t hold all of that any more."},
        )
        self.ticked = self.sent.getlist("items") if self.is_bound else self.query.getlist("item")
        for key, item in self.held.items():
            field = count_field(f"How many of {item.name}", most=item.count, placeholder="All")
            self.add_row(**{f"count_{key}": field})

    def rows(self) -> Iterator[TableRow]:
        for key, item in self.held.items():
            note = ", ".join(item_notes(self.system, item, self.lenders))
            yield TableRow([self[f"count_{key}"]], str(item), note, key)

    def seen(self) -> str:
        return fingerprint([str(item) for item in self.held.values()])

    def answers(self) -> dict[str, Any]:
        """A number beside an item is as good as a tick."""
        typed, to = self.cleaned_data, UUID(self.cleaned_data["to"])
        counts = {
            item: typed[f"count_{key}"]
            for key, item in self.held.items()
            if key in typed["items"] or typed[f"count_{key}"]
        }
        for item in counts if typed["terms"] == GIVEN else ():
            _require_own_loan(self, item, "terms")
        taker = find_holders(self.campaign, {to})[to]
        return self.picked("reward") | {
            "counts": counts,
            "to": taker,
            "lent": typed["terms"] == LENT,
        }


class ItemForm(EditForm):
    """What it does is the GM's to say."""

    def build(self, item: Item) -> None:
        equipment, self.item, self.title = self.system.equipment, item, f"Edit {item.name}"
        self.stack = stack = stack_of(equipment, item)
        self.initial = {"name": item.name, "count": item.count, "weight": stack.weight}
        self.initial |= stack.traits.model_dump() | {"lender": item.lender_id}
        # Words from a list of gear may be longer than any that could be typed as a name.
        name = forms.CharField(max_length=max(limits.NAME, len(item.name)))
        weight: dict[str, Any] = {}
        if equipment.unit:
            weight["weight"] = gear_fields.weight_field(equipment)
        self.ask_for(name=name, count=count_field("How many", least=0, required=True), **weight)
        if self.request.member.is_gm:
            self._ask_about_the_loan(item)
            self.ask_for("What it does", folded=True, **self._trait_fields())

    def _ask_about_the_loan(self, item: Item) -> None:
        lenders = [e for e in Employer.of(self.campaign).party_last() if e.id != item.employer_id]
        self.ask_for(lender=RowField("Lent by", lenders, none="Nobody", required=False))
        if item.lender_id and (service := service_of(item.holder)):
            gear_fields.ask_about_reward(self, service.retainer)

    def _trait_fields(self) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {"sort": forms.ChoiceField(label="It is", choices=SORTS)}
        if armours := self.system.equipment.armours:
            choices = [("", "None"), *armours]
            fields["armour"] = forms.ChoiceField(label="Counts as", choices=choices, required=False)
        return fields | {
            "damage": NameField("Damage", required=False),
            "hands": NumberField(min_value=0, max_value=2),
            "adds": NumberField(label="Adds to armour", min_value=0, max_value=20),
            "bonus": NumberField(label="Magic bonus", min_value=-10, max_value=10),
            "light": count_field("Turns of light", least=0, required=True),
            "food": count_field("Days of food", least=0, required=True),
            "worth": money_field(self.campaign, "Worth of each", required=True),
            "missile": forms.BooleanField(label="A missile weapon", required=False),
        }

    def answers(self) -> dict[str, Any]:
        typed, was = self.cleaned_data, self.stack
        if self.item.found_on_id and typed["count"] > was.number and not self.request.member.is_gm:
            raise Refusal("Only the GM can add to the loot.", "count")
        traits = Traits(**was.traits.model_dump() | self.picked(*Traits.model_fields))
        if traits.sort == "unknown" and traits != was.traits and traits.as_json():
            traits = traits.model_copy(update={"sort": _sort_implied(traits)})
        weight = (typed["weight"] or 0) if "weight" in typed else was.weight
        stack = was._replace(
            name=" ".join(typed["name"].split()),
            number=typed["count"],
            weight=Fraction(weight),
            traits=traits,
        )
        lender = typed.get("lender", self.item.lender)
        return self.picked("reward") | {"stack": stack, "lender": lender}


def _sort_implied(traits: Traits) -> str:
    return "armour" if traits.armour or traits.adds else "weapon" if traits.damage else "gear"


class SellForm(ActForm):
    verb = "Sell"
    stale_message = MOVED

    def build(self, item: Item) -> None:
        self.item, self.title = item, f"Sell {item}"
        self.ask_for(
            count=count_field("How many", most=item.count, placeholder="All"),
            amount=money_field(self.campaign, "For, in all", required=True),
        )
        in_play = list(Employer.of(self.campaign).in_play())
        service = service_of(item.holder)
        owner = item.lender_id or item.employer_id or (service and service.employer_id)
        usual = (each for each in in_play if each.id == owner and not item.found_on_id)
        self.payee = next(usual, in_play[-1])
        if self.request.member.is_gm:
            self.ask_for(payee=RowField("Who gets the money", in_play, initial=self.payee.id))
        else:
            self.intro = f"The money goes to {self.payee.mid_sentence}."

    def seen(self) -> str:
        return fingerprint(self.item.count, self.item.holder.name, self.payee.name)

    def answers(self) -> dict[str, Any]:
        _require_own_loan(self, self.item, "")
        return {"payee": self.payee} | self.picked("count", "amount", "payee")


class RecoverForm(ItemTableForm):
    verb = "Rule"
    columns = ["Item", "Goes to", "How many"]
    stale_message = MOVED

    def build(self, ruling: Ruling) -> None:
        if not (ruling.topic in belongings.TOPICS and ruling.retainer and ruling.engagement):
            raise Refusal("That ruling is not about anyone’s gear.")
        retainer, fallen = ruling.retainer, belongings.fallen_in(ruling)
        self.title, self.lenders = f"{retainer}’s gear", _names(self)
        self.intro = f"{retainer} {ruling.text} Whatever of a stack is not recovered is lost."
        held = Item.of(self.campaign).by_holder([retainer.id])[retainer.id]
        self.stakes = belongings.at_stake(retainer, held, fallen)
        in_play = list(Employer.of(self.campaign).in_play())
        choices = [(LOST, "Lost"), (STAYS, "Stays with them")]
        choices += gear_fields.takers(self.campaign, retainer.id)
        is_all = belongings.is_about_everything(retainer, fallen)
        for item, count in self.stakes:
            finder = belongings.usual_finder(item, ruling.engagement, in_play)
            usual = str(finder.id) if is_all or belongings.is_owed(item) else STAYS
            to = gear_fields.taker_field(f"Who gets {item.name}", choices, initial=usual)
            number = count_field(f"How many of {item.name}", most=count, placeholder="All")
            self.add_row(**{f"to_{item.id.hex}": to, f"count_{item.id.hex}": number})

    def rows(self) -> Iterator[TableRow]:
        for item, count in self.stakes:
            note, key = ", ".join(item_notes(self.system, item, self.lenders)), item.id.hex
            fields = [self[f"to_{key}"], self[f"count_{key}"]]
            yield TableRow(fields, with_number(item.name, count), note, key)

    def seen(self) -> str:
        return fingerprint([(item.id, count) for item, count in self.stakes])

    def answers(self) -> dict[str, Any]:
        chosen = {item: self.cleaned_data[f"to_{item.id.hex}"] for item, _ in self.stakes}
        ids = {UUID(each) for each in chosen.values() if each not in (LOST, STAYS)}
        finders = {str(pk): each for pk, each in find_holders(self.campaign, ids).items()}
        fates = [
            Fate(
                item,
                stake,
                finders.get(chosen[item]),
                self.cleaned_data[f"count_{item.id.hex}"] or stake,
            )
            for item, stake in self.stakes
            if chosen[item] != STAYS
        ]
        return {"fates": fates}
