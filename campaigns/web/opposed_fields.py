"""The fields for one side of an opposed check, which a campaign and the calculator share."""

from collections.abc import Callable
from typing import Any

from django import forms

from campaigns.web.fields import ParsedField, spec_field
from rules import limits
from rules.capabilities.opposition import Opposition, Side
from rules.field_specs import Sheet

LEGENDS: dict[Side, str] = {"first": "The side that starts it", "second": "The side that defends"}


def side_fields(opposition: Opposition, side: Side) -> dict[str, forms.Field]:
    """Named as in "first_ability", with "first_result" for real dice."""
    fields = {}
    for spec in opposition.pool_fields:
        field = fields[f"{side}_{spec.key}"] = spec_field(spec)
        field.initial = opposition.usual_pool.get(spec.key, spec.default)
    fields[f"{side}_result"] = ParsedField(
        opposition.read_dice,
        label=opposition.dice_label,
        max_length=limits.NAME,
        help_text=opposition.dice_hint if side == "first" else "",
        widget=forms.TextInput({"placeholder": "Leave empty to roll", "class": "starts-row"}),
    )
    return fields


def pool_of(opposition: Opposition, side: Side, typed: Callable[[str], Any]) -> Sheet:
    return {spec.key: typed(f"{side}_{spec.key}") or 0 for spec in opposition.pool_fields}
