"""The API's routes that run a page's own view, for each line of `action_table`."""

import copy
from collections.abc import Callable
from inspect import unwrap
from typing import Annotated, Any, Literal, cast
from uuid import UUID

from django import forms
from django.http import Http404, QueryDict
from django.urls import ResolverMatch, resolve
from ninja import Path, Query
from pydantic import BaseModel, Field, StrictBool, StrictInt

from campaigns.memberships import must_be_gm
from campaigns.web.fields import CheckboxesField
from campaigns.web.forms import ActForm, shown_text
from campaigns.web.links import link
from campaigns.web.request import MemberRequest
from retainers.models import Engagement, Retainer
from retinue.api import bodies
from retinue.api.access import ApiRequest, Key, carry_out, refuse_unknown, send_form
from retinue.api.action_table import ACTIONS, About, Action
from retinue.api.replies import ActResult, Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal

TAG = "Any other action"
FOR_BROWSERS = {"next", "token", "quietly", "chosen", "shown"}
"""Hidden values that a form carries from one page to the next."""

Name = Annotated[str, Path(description="One that `/actions` lists.")]
Value = StrictBool | StrictInt | str | list[StrictInt] | list[str] | None
Kind = Literal["text", "number", "tick", "choice", "choices"]


class Subject(BaseModel):
    about: UUID | None = Field(
        None, description="The id of what it is about. A retainer’s stands for their last service."
    )
    among: list[UUID] | None = Field(
        None, max_length=limits.RETAINERS, description="The ids, for an action on several."
    )


class ActionBody(Subject, bodies.Body):
    fields: dict[str, Value] = Field(
        default_factory=dict,
        max_length=limits.RETAINERS,
        description="By name. One that is left out keeps its `default`, and null empties it.",
    )


class ActionInfo(FrozenModel):
    name: str
    summary: str
    about: About | None = Field(description="What `about` must be the id of, if anything.")
    takes_among: bool


class FormField(FrozenModel):
    name: str
    label: str
    kind: Kind
    required: bool = False
    default: bool | str
    choices: dict[str, str] = Field(default_factory=dict, description="Labels, by what to send.")
    help: str = ""


class ActionForm(ActionInfo):
    fields: list[FormField]


def listed() -> list[ActionInfo]:
    return [_info(name, action) for name, action in ACTIONS.items()]


def _info(name: str, action: Action) -> ActionInfo:
    return ActionInfo(
        name=name, summary=action.summary, about=action.about, takes_among=bool(action.among)
    )


@get("/actions", Page[ActionInfo], TAG)
def list_actions(request: ApiRequest) -> Page[ActionInfo]:
    """Whatever the pages do that has no route of its own."""
    return Page[ActionInfo](items=listed(), next=None)


@get("/actions/{action_name}", ActionForm, TAG)
def describe_action(request: ApiRequest, action_name: Name, subject: Query[Subject]) -> ActionForm:
    """Its fields, as its form would open now in this game.

    Add to the query any field that its summary names, such as `check`.
    """
    action = _action(action_name)
    cast("MemberRequest", request).act = None
    page = _page(request, action, subject)
    if page.func.gm_only:  # type: ignore[attr-defined]
        must_be_gm(request.member)
    buttons, fields = dict(action.flags), list[FormField]()

    def describe(
        form_class: type[ActForm], calls: Callable[..., object], *rows: Any, initial: dict[str, Any]
    ) -> None:
        form = form_class(request, *rows, calls=calls, data=None, query=request.GET)
        form.initial |= initial
        buttons.update(form.other_buttons)
        fields.extend(
            FormField(name=name, label=name.capitalize(), kind="text", default=value)
            for name, value in form.carried.items()
            if name not in FOR_BROWSERS
        )
        fields.extend(map(_described, form))

    if page.func.has_form:  # type: ignore[attr-defined]
        _run(request, action, subject, {}, describe)
    fields += [
        FormField(name=name, label=label, kind="tick", default=False)
        for name, label in buttons.items()
    ]
    return ActionForm(**dict(_info(action_name, action)), fields=fields)


@post("/actions/{action_name}", ActResult, TAG)
def do_action(
    request: ApiRequest, action_name: Name, body: ActionBody = ActionBody(), key: Key = None
) -> ActResult:
    """Carry it out as one act, with the rights that its page asks for."""
    action = _action(action_name)
    view: Any = _page(request, action, body).func
    pressed = {name: value for name, value in body.fields.items() if name in action.flags}
    typed = {name: _as_typed(value) for name, value in body.fields.items() if name not in pressed}

    def send(
        form_class: type[ActForm], calls: Callable[..., object], *rows: Any, initial: dict[str, Any]
    ) -> None:
        send_form(request, form_class, calls, *rows, typed=typed, initial=initial)

    def do() -> None:
        refuse_unknown(typed.keys() & FOR_BROWSERS if view.has_form else set(typed))
        _run(request, action, body, pressed, send)

    return carry_out(request, key, do, overrule=body.overrule, gm_only=view.gm_only)


def _action(name: str) -> Action:
    if name not in ACTIONS:
        raise Http404
    return ACTIONS[name]


def _page(request: ApiRequest, action: Action, subject: Subject) -> ResolverMatch:
    if action.about and not subject.about:
        raise Refusal(f"Give the id of the {action.about}.", "about")
    if action.among == "chosen" and not subject.among:
        raise Refusal("Give the ids of the retainers.", "among")
    given = {name for name in Subject.model_fields if getattr(subject, name) is not None}
    refuse_unknown({name for name in given if not getattr(action, name)})
    return resolve(link(action.page, request.campaign, *filter(None, [subject.about])))


def _run(
    request: ApiRequest,
    action: Action,
    subject: Subject,
    pressed: dict[str, Value],
    form_handler: Callable[..., None],
) -> None:
    """Call the view within its decorator, which is for browsers, with its buttons pressed."""
    ids, posted = [subject.about] if subject.about else [], QueryDict(mutable=True)
    for name, value in pressed.items():
        if not isinstance(value, bool):
            raise Refusal("Send true or false.", name)
        if value:
            posted[name] = "on"
    if action.among and subject.among is not None:
        among = _services(request, subject.among) if action.among == "chosen" else subject.among
        posted[action.among] = ",".join(each.hex for each in among) or ","
    page = copy.copy(request)
    page.POST, page.form_handler = posted, form_handler  # type: ignore[assignment]
    ids = _services(request, ids) if action.about == "service" else ids
    match = resolve(link(action.page, request.campaign, *ids))
    unwrap(match.func)(page, **{k: v for k, v in match.kwargs.items() if k != "campaign_id"})


def _services(request: ApiRequest, ids: list[UUID]) -> list[UUID]:
    """Each id is of a service, or of a retainer who has had one."""
    served = Retainer.of(request.campaign).filter(pk__in=ids, engagement__isnull=False)
    latest = dict(served.values_list("id", "engagement"))
    others = set(ids) - latest.keys()
    if Engagement.of(request.campaign).filter(pk__in=others).count() < len(others):
        raise Http404
    return [latest.get(each, each) for each in ids]


def _as_typed(value: Value) -> object:
    """A list of texts is a column of ticks, and one of numbers is the faces of dice."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return tuple(value)
    return "" if value is None else value


def _described(bound: forms.BoundField) -> FormField:
    field = bound.field
    choices = {str(value): str(label) for value, label in getattr(field, "choices", ())}
    kind: Kind = "choice" if choices else "text"
    if isinstance(field, CheckboxesField):
        kind, choices = "choices", {each: each for each in sorted(field.among)}
    elif isinstance(field, forms.BooleanField):
        kind = "tick"
    elif isinstance(field, forms.IntegerField):
        kind = "number"
    return FormField(
        name=bound.name,
        label=str(bound.label),
        kind=kind,
        required=field.required,
        default=bool(bound.initial) if kind == "tick" else shown_text(field, bound.initial),
        choices=choices,
        help=str(field.help_text),
    )
