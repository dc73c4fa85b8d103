"""Form fields for the game's values. The parsing itself is in `rules`."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

from django import forms

from campaigns.models import Campaign, GameRow
from rules import limits
from rules.checks import Check
from rules.dice import parse_faces
from rules.field_specs import FieldSpec
from rules.numerals import parse_whole, read_whole
from rules.refusal import Refusal
from rules.shares import parse_share, show_share

FITS_A_NARROW_BOX = 9_999


class DatalistInput(forms.TextInput):
    """A text input with suggestions, which may take up a whole line of the form."""

    template_name = "forms/suggesting_input.html"

    def __init__(self, suggestions: Sequence[str], starts_row: bool) -> None:
        super().__init__({"class": "starts-row"} if starts_row else None)
        self.suggestions = suggestions

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        widget = context["widget"]
        widget["suggestions"] = self.suggestions
        if self.suggestions:
            widget["attrs"] |= {"list": f"{widget['attrs']['id']}_list", "autocomplete": "off"}
        return context


class ParsedField(forms.CharField):
    """Text that is read by `parse`, and shown again by `show`. Left empty, it gives None."""

    def __init__(
        self, parse: Callable[[str], Any], show: Callable[[Any], str] = str, **options: Any
    ) -> None:
        options.setdefault("required", False)
        super().__init__(**options)
        self.parse, self.show = parse, show

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self.parse(text) if text else None
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def prepare_value(self, value: Any) -> Any:
        return self.show(value) if isinstance(value, int | Fraction) else value


class NumberWidget(forms.NumberInput):
    """A text input for a number. One of `type="number"` would not let a sum be typed."""

    input_type = "text"


class NumberField(forms.IntegerField):
    """A whole number, which may be typed as a sum: "60+175" or "3 x 50"."""

    widget = NumberWidget

    def __init__(self, *, placeholder: str = "", **options: Any) -> None:
        self.placeholder = placeholder
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attributes = {"autocomplete": "off"}
        if self.placeholder:
            attributes["placeholder"] = self.placeholder
        # Of a phone's keypads only the telephone's has + and *, and not every one has a minus.
        if isinstance(self.min_value, int) and self.min_value >= 0:
            attributes["inputmode"] = "tel"
        return attributes

    def to_python(self, value: Any) -> int | None:
        if value in self.empty_values or not str(value).strip():
            return None
        try:
            number = read_whole(str(value))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message, code="invalid") from None
        if number is None:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


def money_field(campaign: Campaign, label: str, **options: Any) -> ParsedField:
    coinage = campaign.system.coinage
    widget = forms.TextInput({"placeholder": f"0 {coinage.main}"})
    return ParsedField(coinage.parse, coinage.show, label=label, widget=widget, **options)


def share_field(label: str = "Share", **options: Any) -> ParsedField:
    return ParsedField(parse_share, show_share, label=label, **options)


def dice_field(label: str = "", check: Check | None = None, **options: Any) -> ParsedField:
    """The faces of real dice, or whatever else `check` takes in their place."""
    widget = forms.TextInput({"placeholder": "Leave empty to roll"})
    if check:
        return ParsedField(
            check.read_dice, label=label or check.dice_label, widget=widget, **options
        )
    return ParsedField(parse_faces, label=label or "Real dice", widget=widget, **options)


def day_field(campaign: Campaign, label: str) -> NumberField:
    """Today, or a day in the past."""
    return NumberField(
        label=label,
        required=False,
        min_value=0,
        max_value=campaign.today,
        placeholder=f"Today, day {campaign.today}",
        error_messages={"max_value": f"That day hasn’t come yet. Today is day {campaign.today}."},
    )


def heads_field(label: str, **options: Any) -> NumberField:
    too_many = {"max_value": f"The limit is {limits.HEADS:,} heads in a group."}
    return NumberField(
        label=label, min_value=1, max_value=limits.HEADS, error_messages=too_many, **options
    )


def xp_field(label: str, least: int = 0, **options: Any) -> ParsedField:
    return ParsedField(lambda typed: parse_whole(typed, least, limits.XP), label=label, **options)


class NameField(forms.CharField):
    def __init__(self, label: str = "Name", **options: Any) -> None:
        super().__init__(label=label, max_length=limits.NAME, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class NoteField(forms.CharField):
    def __init__(self, label: str, rows: int = 2, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        options = {"max_length": limits.NOTE, "required": False} | options
        super().__init__(label=label, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class RowField(forms.ChoiceField):
    """One of the given rows, which come from this campaign. Any other id is refused."""

    def __init__(self, label: str, rows: Iterable[GameRow], none: str = "", **options: Any) -> None:
        self.rows = {str(row.id): row for row in rows}
        choices = [(pk, str(row)) for pk, row in self.rows.items()]
        super().__init__(
            label=label,
            choices=[("", none), *choices] if none else choices,
            error_messages={"invalid_choice": "Choose one from the list."},
            **options,
        )

    def clean(self, value: Any) -> GameRow | None:
        return self.rows.get(super().clean(value))


def spec_field(spec: FieldSpec) -> forms.Field:
    """The field for one of a system's blanks. Left empty, it stands for the default."""
    options: dict[str, Any] = {
        "label": spec.label,
        "help_text": spec.hint,
        "initial": spec.default,
        "required": False,
    }
    if spec.choices:
        kind = type(spec.default)
        options["widget"] = forms.Select({"class": "starts-row"} if spec.starts_row else None)
        return forms.TypedChoiceField(
            choices=spec.choices, coerce=kind, empty_value=None, **options
        )
    if isinstance(spec.default, bool):
        return forms.BooleanField(**options)
    if spec.long:
        return NoteField(spec.label, rows=1, help_text=spec.hint, initial=spec.default)
    if spec.digits:
        return NameField(widget=forms.TextInput({"inputmode": "numeric"}), **options)
    if isinstance(spec.default, str):
        return NameField(widget=DatalistInput(spec.suggestions, spec.starts_row), **options)
    if spec.most > FITS_A_NARROW_BOX:
        return ParsedField(lambda typed: parse_whole(typed, spec.least, spec.most), **options)
    return NumberField(min_value=spec.least, max_value=spec.most, **options)


class CheckboxesField(forms.Field):
    """Any of many keys. `MultipleChoiceField` would search its choices once for each."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, among: Iterable[str], is_strict: bool) -> None:
        super().__init__(required=False)
        self.among, self.is_strict = set(among), is_strict

    def clean(self, value: Any) -> set[str]:
        if self.is_strict and not self.among.issuperset(value or ()):
            raise forms.ValidationError("Someone ticked here has left. Look again.")
        return self.among.intersection(value or ())
