"""What the forms about items share."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django import forms

from campaigns.models import Campaign, Place
from campaigns.models.rows import GameQuerySet
from campaigns.web.fields import NumberField, ParsedField
from campaigns.web.forms import ActForm
from retainers.models import Employer, Retainer
from rules import limits
from rules.capabilities.equipment import Equipment
from rules.items import parse_weight, show_weight
from rules.wording import signed

Choices = list[tuple[str, Any]]
LENT, GIVEN = "lent", "given"


class TableRow(NamedTuple):
    """A row of gear/table.html, about the item with this `key`, or a line to fill in."""

    fields: list[forms.BoundField]
    heading: str = ""
    note: str = ""
    key: str = ""


class ItemTableForm(ActForm):
    """A form with a table of fields, each of which is named for screen readers by its label."""

    table_template = "gear/table.html"
    columns: list[str]

    def add_row(self, **fields: forms.Field) -> None:
        for field in fields.values():
            field.widget.attrs["aria-label"] = field.label
        self.fields |= fields

    def rows(self) -> Iterator[TableRow]:
        raise NotImplementedError


def count_field(label: str, least: int = 1, most: int = limits.ITEM_COUNT, **options: Any) -> Any:
    messages = {"min_value": f"The least is {least}.", "max_value": f"The most is {most:,}."}
    options.setdefault("required", False)
    return NumberField(
        label=label, min_value=least, max_value=most, error_messages=messages, **options
    )


def weight_field(equipment: Equipment, label: str = "Weight of each") -> ParsedField:
    widget = forms.TextInput({"placeholder": equipment.unit, "inputmode": "decimal"})
    return ParsedField(parse_weight, show_weight, label=label, widget=widget)


def ask_about_reward(form: ActForm, retainer: Retainer | None = None) -> None:
    """Offer a GM the book's shift for a gift of gear, to this retainer or to any."""
    scores = form.system.scores
    if not form.request.member.is_gm or (retainer and not retainer.makes_checks):
        return
    for track in (scores.tracks_for(retainer.kind) if retainer else scores.tracks).values():
        if reason := track.reasons.get("gear"):
            label = f"{track.label} {signed(reason.by)}, if it is a gift"
            form.ask_for(reward=forms.BooleanField(label=label, initial=True, required=False))


def takers(campaign: Campaign, besides: UUID) -> Choices:
    """All who can be handed something, in groups. Every one of them is known to the players."""
    groups: dict[str, GameQuerySet[Any]] = {
        "Characters": Employer.of(campaign).in_play(),
        "Retainers": Retainer.of(campaign).in_service(),
        "Places": Place.of(campaign),
    }
    named = {
        label: [(str(pk), name) for pk, name in rows.public("id", "name") if pk != besides]
        for label, rows in groups.items()
    }
    return [(label, choices) for label, choices in named.items() if choices]


def taker_field(label: str, choices: Choices, **options: Any) -> forms.ChoiceField:
    messages = {"invalid_choice": "Choose one from the list."}
    return forms.ChoiceField(label=label, choices=choices, error_messages=messages, **options)
