"""The fields on a sheet or a check. A system declares them, and pages draw what it declares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules import limits
from rules.refusal import Refusal
from rules.wording import format_number

Sheet = dict[str, Any]


@dataclass(frozen=True)
class FieldSpec:
    """One field of a sheet or a form. Its default gives its type, and `choices` narrows it."""

    key: str
    label: str
    default: bool | int | str
    least: int = 0
    most: int = 0
    choices: tuple[tuple[int | str, str], ...] = ()
    hint: str = ""
    long: bool = False
    digits: bool = False
    suggestions: tuple[str, ...] = ()
    starts_row: bool = False
    by_the_rules: bool = False
    """Whether only play changes it, so that no form shows it."""

    def validate(self, value: object) -> None:
        if fault := self.fault(value):
            raise Refusal(f"{self.label} must be {fault}.", self.key)

    def fault(self, value: object) -> str | None:
        fits = type(value) is type(self.default)
        if self.choices:
            options = [option for option, _ in self.choices]
            return None if fits and value in options else f"one of {', '.join(map(str, options))}"
        if isinstance(self.default, bool):
            return None if fits else "true or false"
        if isinstance(self.default, str):
            longest = limits.NOTE if self.long else limits.NAME
            short = isinstance(value, str) and len(value) <= longest
            return None if short else f"a text of at most {longest:,} characters"
        if fits and isinstance(value, int) and self.least <= value <= self.most:
            return None
        return f"a whole number from {format_number(self.least)} to {format_number(self.most)}"


def fill(field_specs: Iterable[FieldSpec], values: Mapping[str, Any]) -> Sheet:
    """A whole, valid sheet. Fields that are left out take their defaults."""
    sheet = {}
    for spec in field_specs:
        value = values.get(spec.key)
        sheet[spec.key] = spec.default if value in (None, "") else value
        spec.validate(sheet[spec.key])
    return sheet
