"""The rows of valuables on the form that settles an expedition."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaigns.models import Campaign
from campaigns.web.fields import (
    NameField,
    money_field,
)
from expeditions.actions.loot import MOST_VALUABLES as MOST
from expeditions.actions.report import Valuable


class ValuableRow(NamedTuple):
    """The inputs for one valuable, as typed."""

    name: str = ""
    worth: str = ""
    taker: str = ""
    error: str = ""


def as_rows(campaign: Campaign, found: Iterable[Valuable]) -> list[ValuableRow]:
    show = campaign.system.coinage.show
    return [
        ValuableRow(name, show(worth) if worth or not taker else "", taker)
        for name, worth, taker in found
    ]


def read(campaign: Campaign, posted: QueryDict) -> tuple[list[Valuable], list[ValuableRow]]:
    """Those that are valid, and every row that was typed into, with its error."""
    valid: list[Valuable] = []
    rows, columns = [], (posted.getlist(name) for name in ("valuable", "worth", "taker"))
    for name, worth, taker in zip_longest(*columns, fillvalue=""):
        if name.strip() or worth.strip():
            error = ""
            try:
                if len(valid) == MOST:
                    raise forms.ValidationError(f"The limit is {MOST} valuables.")
                valid.append(_valuable(campaign, name, worth, taker))
            except forms.ValidationError as fault:
                error = " ".join(fault.messages)
            rows.append(ValuableRow(name, worth, taker, error))
    return valid, rows


def _valuable(campaign: Campaign, name: str, worth: str, taker: str) -> Valuable:
    if not (worth.strip() or taker):
        raise forms.ValidationError("Say what it is worth. If it has no price, say who keeps it.")
    name = NameField(required=False).clean(name) or "A valuable"
    return Valuable(name, money_field(campaign, "").clean(worth) or 0, taker)
