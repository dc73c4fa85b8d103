"""Fitting a stored sheet to the fields that the rules have now."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.capabilities.sheets import SheetLayout
from rules.field_specs import FieldSpec, Sheet
from rules.numerals import read_whole
from rules.refusal import Refusal
from rules.wording import format_number


class Loss(NamedTuple):
    """A value that a sheet can't keep: what happens, its particulars, and a note of the value."""

    what: str
    detail: str
    note: str


def refitted(sheet: Sheet, old: SheetLayout, new: SheetLayout) -> Sheet:
    """A new field has its usual value. Where classes have gone, a class becomes the trade."""
    fitted = {key: _fitted(sheet.get(key, spec.default), spec) for key, spec in new.by_key.items()}
    was = old.class_field
    if (
        was.key in sheet
        and was.key not in fitted
        and new.trade_field
        and not fitted[new.trade_field.key]
    ):
        is_classless = old.trade_field and sheet[was.key] == was.default
        fitted[new.trade_field.key] = "" if is_classless else _said(sheet[was.key], was)
    return fitted


def losses(before: Sheet, after: Sheet, old: SheetLayout, new: SheetLayout) -> Iterator[Loss]:
    """The usual value of a field that has gone is no loss."""
    for key, was in old.by_key.items():
        had = _said(before[key], was)
        note = f"{was.label}: {had}"
        if key not in after:
            if before[key] != was.default:
                yield Loss(f"{was.label} leaves the sheet, and is kept in your notes", had, note)
        elif before[key] != after[key] and before[key] != "":
            has = _said(after[key], new.by_key[key])
            if was.choices:
                yield Loss(f"{had} becomes {has}", "", note)
            elif has != had:
                yield Loss(f"{was.label} changes", f"{had} to {has or 'nothing'}", note)


def _fitted(value: bool | int | str, spec: FieldSpec) -> bool | int | str:
    if not spec.fault(value):
        return value
    if spec.choices:
        return spec.default
    if isinstance(spec.default, bool):
        return bool(value)
    if isinstance(spec.default, str):
        return "" if value is False else _said(value, spec)
    try:
        number = read_whole(value) if isinstance(value, str) else int(value)
    except Refusal:
        number = None
    return spec.default if number is None else max(spec.least, min(spec.most, number))


def _said(value: bool | int | str, spec: FieldSpec) -> str:
    if spec.choices:
        return dict(spec.choices).get(value, str(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return format_number(value) if isinstance(value, int) else value
