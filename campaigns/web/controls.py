"""A form's inputs as HTML. Django's widget templates cost a page of thirty fields its speed."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.web.fields import Suggesting


def control(field: forms.BoundField) -> SafeString:
    """What `{{ field }}` gives, for the few widgets that our forms use."""
    widget, value = field.field.widget, field.value()
    attributes = field.build_widget_attrs({"name": field.html_name, "id": field.auto_id}, widget)
    attributes |= widget.attrs
    shown = "" if value is None else str(value)
    if type(widget) is forms.Select:
        return format_html(
            "<select{}>{}</select>", flatatt(attributes), options(widget.choices, shown)
        )
    if type(widget) is forms.Textarea:
        return format_html("<textarea{}>\n{}</textarea>", flatatt(attributes), shown)
    if type(widget) is forms.CheckboxInput:
        return format_html(
            "<input{}>", flatatt(attributes | {"type": "checkbox", "checked": bool(value)})
        )
    if isinstance(widget, Suggesting) and widget.suggestions:
        listed = options(((text, text) for text in widget.suggestions), "")
        attributes |= {"value": shown, "list": f"{field.auto_id}_list", "autocomplete": "off"}
        box = '<input{}><datalist id="{}">{}</datalist>'
        return format_html(box, flatatt(attributes), attributes["list"], listed)
    if (
        isinstance(widget, Suggesting | forms.NumberInput | forms.HiddenInput)
        or type(widget) is forms.TextInput
    ):
        return format_html(
            "<input{}>", flatatt(attributes | {"type": widget.input_type, "value": shown})
        )
    return field.as_widget()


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
    pk = field.auto_id
    error = field.errors and format_html(
        '<p class="error" id="{}_error">{}</p>', pk, " ".join(map(str, field.errors))
    )
    hint = field.help_text and format_html(
        '<div class="hint" id="{}_helptext">{}</div>', pk, field.help_text
    )
    return format_html(
        '<div class="field {}"><label for="{}">{}</label>{}{}{}</div>\n',
        field.widget_type,
        pk,
        field.label,
        control(field),
        error or "",
        hint or "",
    )
