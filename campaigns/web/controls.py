"""A form's inputs as HTML. Django's widget templates cost a page of thirty fields its speed."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.web.fields import Suggesting

Pairs = tuple[tuple[Any, Any], ...]


def control(field: forms.BoundField) -> SafeString:
    """What `{{ field }}` gives, for the few widgets that our forms use."""
    widget, value = field.field.widget, field.value()
    attributes = field.build_widget_attrs({"name": field.html_name, "id": field.auto_id}, widget)
    attributes |= widget.attrs
    shown = "" if value is None else str(value)
    if type(widget) is forms.Select:
        return _element("select", tuple(attributes.items()), options(widget.choices, shown))
    if type(widget) is forms.Textarea:
        return format_html("<textarea{}>\n{}</textarea>", flatatt(attributes), shown)
    if type(widget) is forms.CheckboxInput:
        return _input(*(attributes | {"type": "checkbox", "checked": bool(value)}).items())
    if isinstance(widget, Suggesting) and widget.suggestions:
        listed, pk = (
            options(((text, text) for text in widget.suggestions), ""),
            f"{field.auto_id}_list",
        )
        box = _input(*(attributes | {"value": shown, "list": pk, "autocomplete": "off"}).items())
        return box + _element("datalist", (("id", pk),), listed)
    if (
        isinstance(widget, Suggesting | forms.NumberInput | forms.HiddenInput)
        or type(widget) is forms.TextInput
    ):
        return _input(*(attributes | {"type": widget.input_type, "value": shown}).items())
    return field.as_widget()


def _input(*attributes: tuple[str, Any]) -> SafeString:
    return SafeString(f"<input{_flat(attributes)}>")


def _element(tag: str, attributes: Pairs, inside: SafeString) -> SafeString:
    return SafeString(f"<{tag}{_flat(attributes)}>{inside}</{tag}>")


def _flat(attributes: Pairs) -> str:
    """As `flatatt`, which spends most of its time on lazy strings."""
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in attributes
        if value is not False and value is not None
    )


def options(choices: Iterable[Any], chosen: str) -> SafeString:
    return SafeString(
        "".join(
            f'<option value="{escape(str(key))}"{" selected" * (str(key) == chosen)}>'
            f"{escape(str(label))}</option>"
            for key, label in choices
        )
    )


def labelled(field: forms.BoundField) -> SafeString:
    """A control under its label, with its error and its hint."""
    opening, hint = _around(field.widget_type, field.auto_id, field.label, field.help_text)
    error = field.errors and format_html(
        '<p class="error" id="{}_error">{}</p>', field.auto_id, " ".join(map(str, field.errors))
    )
    return SafeString(f"{opening}{control(field)}{error or ''}{hint}</div>\n")


@lru_cache(maxsize=512, typed=True)
def _around(kind: str, pk: str, label: str, hint: str) -> tuple[str, str]:
    opening = format_html('<div class="field {}"><label for="{}">{}</label>', kind, pk, label)
    return opening, hint and format_html('<div class="hint" id="{}_helptext">{}</div>', pk, hint)
