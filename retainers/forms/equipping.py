"""Equipping someone, from the price list or with anything else."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from django import forms

from campaigns.acts import rehearsing
from campaigns.fingerprints import fingerprint
from campaigns.web.fields import RowField, money_field
from retainers.actions import items
from retainers.actions.equipping import Purchase
from retainers.display.items import load_of
from retainers.display.player_pages import played_by
from retainers.forms import gear_fields
from retainers.forms.gear_fields import GIVEN, LENT, ItemTableForm, TableRow
from retainers.models import Employer, Retainer
from retainers.models.items import Holder, service_of
from rules import limits
from rules.capabilities.equipment import Ware
from rules.items import counted, split_list
from rules.refusal import Refusal

LINES = 6
SUFFIXES = ("", *(f"_{line}" for line in range(2, LINES + 1)))
LONGEST_LINE = 1_000
PRICE_LIST = "price-list"
"""The id of the list that the boxes suggest from."""


class EquipForm(ItemTableForm):
    verb = "Equip"
    table_template = "gear/equip.html"
    table_is_first = True
    preview_template = "gear/equip_preview.html"
    preview_renews_seen = False
    stale_message = "The prices or the group have changed, so nothing was bought. Look it over."

    def build(self, holder: Holder) -> None:
        self.holder, self.equipment = holder, self.system.equipment
        self.heads: int = getattr(holder, "heads", 1)
        self.title = f"Equip {holder}"
        self.intro = "Type anything, or a list with commas."
        if self.equipment.wares:
            self.intro = (
                "Choose from the price list, or type anything: one to a line, or a list with "
                "commas. Figures are for one."
            )
        if self.heads > 1:
            self.intro += f" It is so much a head, for {self.heads:,}."
        is_paid_for = self.system.pay and (not isinstance(holder, Retainer) or holder.in_service)
        self.columns = ["Item", "How many"]
        self.columns += ["Price"] if is_paid_for else []
        self.columns += ["Weight"] if self.equipment.unit else []
        for line, suffix in enumerate(SUFFIXES, start=1):
            self._add_line(line, suffix, bool(is_paid_for))
        self._ask_about_terms(bool(is_paid_for))

    def _add_line(self, line: int, suffix: str, has_price: bool) -> None:
        suggested = {"list": PRICE_LIST} if self.equipment.wares else {}
        box = forms.TextInput({"placeholder": "Item", "data-enter-moves-on": True} | suggested)
        fields = {
            "item": forms.CharField(
                label=f"Item {line}", max_length=LONGEST_LINE, required=False, widget=box
            ),
            "count": gear_fields.count_field(f"How many of item {line}", placeholder="1"),
        }
        if has_price:
            fields["price"] = money_field(self.campaign, f"Price of item {line}")
            fields["price"].widget.attrs["placeholder"] = self.system.coinage.main
        if self.equipment.unit:
            fields["weight"] = gear_fields.weight_field(self.equipment, f"Weight of item {line}")
        self.add_row(**{name + suffix: field for name, field in fields.items()})

    def _ask_about_terms(self, is_paid_for: bool) -> None:
        service, member = service_of(self.holder), self.request.member
        terms: dict[str, Any] = {}
        if is_paid_for:
            payers = list(Employer.of(self.campaign).in_play())
            usual = service.employer if service else self.holder
            if not member.is_gm:
                mine = played_by(member)
                payers = [each for each in payers if each.id in mine]
            terms["payer"] = RowField(
                "Who pays",
                payers,
                none="Nobody: it is free" if member.is_gm else "",
                required=not member.is_gm,
                initial=next((str(e.id) for e in (usual, *payers[-1:]) if e in payers), ""),
            )
        if service:
            choices = [(LENT, "Lent: it comes back"), (GIVEN, "Given: it is theirs")]
            terms["terms"] = forms.ChoiceField(label="It is", choices=choices, initial=LENT)
        self.ask_for(**terms)
        if service:
            gear_fields.ask_about_reward(self, service.retainer)

    def rows(self) -> Iterator[TableRow]:
        for suffix in SUFFIXES:
            names = (name + suffix for name in ("item", "count", "price", "weight"))
            yield TableRow([self[name] for name in names if name in self.fields])

    def seen(self) -> str:
        return fingerprint(self.campaign.house_json, self.campaign.switches, self.heads)

    def answers(self) -> dict[str, Any]:
        purchases = [each for suffix in SUFFIXES for each in self._purchases(suffix)]
        if not purchases:
            raise Refusal("Type or choose something.", "item")
        lent = self.cleaned_data.get("terms") == LENT
        return self.picked("payer", "reward") | {"purchases": purchases, "lent": lent}

    def _purchases(self, suffix: str) -> Iterator[Purchase]:
        """A line with no price or weight of its own may list several things."""
        text, count, price, weight = (
            self.cleaned_data.get(name + suffix) for name in ("item", "count", "price", "weight")
        )
        text, has_figures = " ".join(str(text).split()), (price, weight) != (None, None)
        if not text and (count or has_figures):
            raise Refusal("Say what it is.", f"item{suffix}")
        for part in [text] if has_figures or self.equipment.find(text) else split_list(text):
            if len(part) > limits.NAME:
                raise Refusal(f"A name can have {limits.NAME} characters.", f"item{suffix}")
            ware, number = self._ware(part)
            heads = 1 if ware.creature else self.heads
            yield Purchase(_with(ware, price, weight), number * (count or 1) * heads)

    def _ware(self, text: str) -> Purchase:
        """In "12 torches", the number is of torches, and not of the bundles that they come in."""
        if ware := self.equipment.find(text):
            return Purchase(ware, 1)
        stack = counted(text)
        if ware := self.equipment.find(stack.name):
            in_a_bundle = ware.stacks[0].number if len(ware.stacks) == 1 else 1
            return Purchase(ware, -(-stack.number // in_a_bundle))
        one = self.equipment.identified(stack._replace(number=1))
        return Purchase(Ware(one.name, 0, (one,)), stack.number)

    def preview(self) -> dict[str, Any]:
        if not self.is_bound or not any(self.data.get(f"item{each}") for each in SUFFIXES):
            return {}
        for name, errors in self.errors.items():
            label = name in self.fields and self.fields[name].label
            raise Refusal(f"{label}: {errors[0]}" if label else str(errors[0]))
        answers, holder = self.answers(), self.holder
        purchases, show = answers["purchases"], self.system.coinage.show
        is_paid = bool(answers.get("payer"))
        costs = [show(each.cost) if each.cost else "no price" for each in purchases]
        with rehearsing(self.request.member) as act:
            self.rehearse(act)
            return {
                "bought": [
                    (str(each), cost if is_paid else "")
                    for each, cost in zip(purchases, costs, strict=True)
                ],
                "total": show(sum(each.cost for each in purchases)) if is_paid else "",
                "line": isinstance(holder, Retainer)
                and self.system.sheets.retainer_profile(holder.sheet, holder.kind).line,
                "load": load_of(self.system, holder, items.held_by(act, holder)),
            }


def _with(ware: Ware, price: int | None, weight: Fraction | None) -> Ware:
    if weight is not None:
        ware = ware._replace(stacks=tuple(each._replace(weight=weight) for each in ware.stacks))
    return ware if price is None else ware._replace(price=price)
