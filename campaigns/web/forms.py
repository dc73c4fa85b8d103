"""Forms that lead to an act."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID, uuid4, uuid5

from django import forms
from django.http import QueryDict

from campaigns.acts import Draft, Objection
from campaigns.fingerprints import fingerprint
from campaigns.web.fields import CheckboxesField, spec_field
from campaigns.web.links import link
from campaigns.web.request import MemberRequest
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal

NOT_TYPED = {"csrfmiddlewaretoken", "key", "seen", "preview", "overrule"}


class Fieldset(NamedTuple):
    """Fields that are shown together, under a legend."""

    legend: str
    fields: list[forms.BoundField]
    foldable: bool
    folded: bool


class TableCell(NamedTuple):
    """The text and the error of one input in a table."""

    text: str
    error: str


class ActForm(forms.Form):
    """The base of every form that makes an act.

    A subclass adds its fields in `build`, which is given the rows that the form is about.
    """

    title = ""
    intro = ""
    verb = "Save"
    overrule_label = "Overrule this limit. The journal will say so."
    table_template = ""
    """For fields that are drawn as a table, and not by `ask_for`."""
    table_is_first = False
    preview_template = ""
    previews_at_once = False
    """Whether the preview is asked for as soon as the form opens."""
    preview_renews_seen = True
    """Whether the preview shows all that `seen` stands for, so that the user has seen it afresh."""
    takes_files = False
    minds_leavers = True
    """Whether a tick beside someone who has since left is an error, or is passed over."""
    action = ""
    """Where it is sent, if not to the address that it came from."""
    other_buttons: Mapping[str, str] = {}
    """Labels by name, for ways to send the form besides `verb`."""
    initial: dict[str, Any]
    carried: Mapping[str, str] = {}
    """Hidden values that the form sends back as they are."""
    stale_message = (
        "This has changed since you opened it, so nothing was saved. "
        "What you typed is still here: send it again to use it all the same."
    )
    can_go_stale = True
    """False for a form that starts from nothing that another act could change meanwhile."""

    build: Callable[..., None]

    def __init_subclass__(cls) -> None:
        """One with no `build` only lends methods to others, and is never sent itself."""
        super().__init_subclass__()
        if hasattr(cls, "build") and cls.can_go_stale and cls.seen is ActForm.seen:
            raise TypeError(f"{cls.__name__} must define seen(), or set can_go_stale = False.")

    def __init__(
        self,
        request: MemberRequest,
        *rows: Any,
        calls: Callable[..., object],
        data: QueryDict | None,
        query: QueryDict,
        **loaded: Any,
    ) -> None:
        """`calls` is its action, `data` what was sent, and `query` that of the link to it."""
        super().__init__(data, auto_id=f"{type(self).__name__}-%s", use_required_attribute=False)
        self.request, self.query = request, query
        self.sent = QueryDict() if data is None else data
        self.campaign, self.system = request.campaign, request.campaign.system
        self.objected = "overrule" in self.data and request.member.is_gm
        self._calls, self._about = calls, rows
        self._groups: list[tuple[str, list[str], bool]] = []
        self.build(*rows, **loaded)

    def carry_out(self, act: Draft) -> None:
        """Call the form's action, with its rows and its answers."""
        self._calls(act, *self._about, **self.answers())

    def rehearse(self, act: Draft) -> None:
        """For a preview, in a draft that is never written."""
        self.carry_out(act)

    def ask_for(self, legend: str = "", /, *, folded: bool = False, **fields: Any) -> None:
        """Add fields that are shown together."""
        self.fields.update(fields)
        for field in fields.values():
            _reword(field)
        self._groups.append((legend, list(fields), folded))

    def ask_for_specs(
        self,
        legend: str,
        field_specs: Iterable[FieldSpec],
        sheet: Mapping[str, Any],
        folded: bool = False,
    ) -> None:
        fields = {spec.key: spec_field(spec) for spec in field_specs if not spec.by_the_rules}
        self.initial = {**self.initial, **{key: sheet[key] for key in fields if key in sheet}}
        self.ask_for(legend, folded=folded, **fields)

    def add_checkbox_columns(self, *names: str, among: Collection[str]) -> None:
        """Add fields for columns of tick boxes, which a `table_template` draws."""
        self.fields |= {name: CheckboxesField(among, self.minds_leavers) for name in names}

    def add_table_cells(self, among: Collection[str], **columns: forms.Field) -> None:
        """Add the cells of a table, named "column_key". Those left empty are not even cleaned."""
        for column, field in columns.items():
            names = (f"{column}_{key}" for key in among)
            self.fields |= dict.fromkeys(filter(self.data.get, names), field)

    def cell(self, name: str, initial: str) -> TableCell:
        """A field of a table. It need only exist once the form is bound."""
        if not self.is_bound:
            return TableCell(initial, "")
        typed = self.data.get(name, initial).replace("\0", "")
        return TableCell(typed, " ".join(map(str, self.errors.get(name, ()))))

    def use_defaults_for(self, *names: str) -> None:
        for name in self.fields.keys() & names:
            self.fields[name].widget.attrs["placeholder"] = "The usual"

    def carry(self, name: str) -> str:
        """A value from the link that opened the form, which is then sent back with it."""
        value = self.data.get(name) or self.query.get(name, "")
        self.carried = {**self.carried, name: value}
        return str(value)

    def new_row_id(self) -> UUID:
        """An id that stays the same if the form is sent again, so that `next` can lead to it."""
        token = self.data.get("token") or uuid4().hex
        self.carried = {**self.carried, "token": token}
        return uuid5(self.campaign.id, ascii(token))

    def redirect_to(self, route: str, *ids: UUID) -> None:
        self.carried = {**self.carried, "next": link(route, self.campaign, *ids)}

    def fill_in_defaults(self) -> None:
        """For a caller that sends only some fields. The others stay as the form opens."""
        for field in self:
            if field.name not in self.data:
                self.data[field.name] = shown_text(field.field, field.initial)  # type: ignore[index]

    def groups(self) -> Iterator[Fieldset]:
        for legend, names, folded in self._groups:
            fields = [self[name] for name in names]
            yield Fieldset(
                legend, fields, folded, folded and not any(each.errors for each in fields)
            )

    def typed(self, name: str) -> Any:
        """A field's value as it stands, sent or not, for a preview. None if it is invalid."""
        if name not in self.fields:
            return None
        if self.is_bound:
            return self.cleaned_data.get(name) if name not in self.errors else None
        field = self.fields[name]
        try:
            return field.clean(self[name].value())
        except forms.ValidationError:
            return None

    def sheet(self, field_specs: Iterable[FieldSpec]) -> Sheet:
        """What was typed into these blanks, for the system to fill out."""
        return {spec.key: self.typed(spec.key) for spec in field_specs if not spec.by_the_rules}

    def picked(self, *names: str) -> dict[str, Any]:
        """The cleaned values of those of these fields that the form has."""
        return {name: self.cleaned_data[name] for name in names if name in self.fields}

    def answers(self) -> dict[str, Any]:
        """The action's keyword arguments."""
        return self.cleaned_data

    def seen(self) -> str:
        """What the form shows of the rows that it changes. It is refused if this has moved."""
        return ""

    def is_stale(self, seen: str) -> bool:
        return seen != self.seen()

    def catch_up(self, seen: str) -> None:
        """Get ready to be shown again, after being refused as stale."""

    def preview(self) -> dict[str, Any]:
        """What would happen, for `preview_template`. May raise a `Refusal`."""
        return {}

    @cached_property
    def previewed(self) -> dict[str, Any]:
        try:
            return self.preview()
        except Refusal as refusal:
            return {"refusal": refusal.message}

    def refuse(self, refusal: Refusal) -> None:
        self.objected |= isinstance(refusal, Objection) and self.request.member.is_gm
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)


class EditForm(ActForm):
    """Starts from the stored values, and is refused if someone else has changed them since.

    It then comes back with their changes in every field that this user left alone.
    """

    def seen(self) -> str:
        return ".".join(_mark(field.field, field.initial) for field in self)

    def catch_up(self, seen: str) -> None:
        self.data, changed = self.sent.copy(), []
        for field, was in zip(self, seen.split("."), strict=False):
            if was != _mark(field.field, field.initial):
                changed.append(str(field.label))
                if was == _mark(field.field, field.data):
                    self.data[field.html_name] = shown_text(field.field, field.initial)
        self.stale_message = (
            f"Someone has changed this since you opened it ({', '.join(changed)}), so nothing was "
            "saved. The form now has their changes and yours. Look it over, and save again."
        )


def _reword(field: forms.Field) -> None:
    """Django's stock messages, in the voice of the rest."""
    plainer = {
        "required": "This can’t be left empty.",
        "max_length": "The limit is %(limit_value)s characters.",
    }
    if isinstance(field, forms.IntegerField):
        plainer |= {
            "min_value": "The least is %(limit_value)s.",
            "max_value": "The most is %(limit_value)s.",
        }
    field.error_messages = {**plainer, **field.error_messages, "required": plainer["required"]}


def shown_text(field: forms.Field, value: object) -> str:
    """A value as its control shows it."""
    if isinstance(field, forms.BooleanField):
        return "on" if value else ""
    return "" if value is None else str(field.prepare_value(value)).replace("\r\n", "\n")


def _mark(field: forms.Field, value: object) -> str:
    return fingerprint(shown_text(field, value))[:8]


class WorkingForm(ActForm):
    """A form that shows its calculation first, and then carries out only what it has shown."""

    previews_at_once = True
    minds_leavers = False
    reads_before_the_lock = False
    """If so, its working may be of an earlier revision than the one that it was shown at."""

    def working(self) -> dict[str, Any]:
        raise NotImplementedError

    def preview(self) -> dict[str, Any]:
        if not self.is_bound:
            return {}
        for name, errors in self.errors.items():
            label = name in self.fields and self.fields[name].label
            raise Refusal(f"{label}: {errors[0]}" if label else str(errors[0]))
        return self.working()

    def shown(self) -> str:
        """The working, and whatever else must not have moved since it was shown."""
        return fingerprint(self.previewed)

    def seen(self) -> str:
        return f"{self.campaign.revision}.{self._typed()}.{self.shown()}"

    def is_stale(self, seen: str) -> bool:
        """The same question of an unchanged campaign has the same working, which is not redone."""
        asked, _, shown = seen.rpartition(".")
        if asked == f"{self.campaign.revision}.{self._typed()}" and not self.reads_before_the_lock:
            return False
        return "refusal" not in self.previewed and shown != self.shown()

    def catch_up(self, seen: str) -> None:
        if seen and not seen.startswith(f"{self.campaign.revision}."):
            self.stale_message = f"The campaign has changed meanwhile. {self.stale_message}"

    def _typed(self) -> str:
        typed = sorted(each for each in self.sent.lists() if each[0] not in NOT_TYPED)
        return fingerprint(self.request.path, typed)
