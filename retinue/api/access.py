"""The API's authentication, and running a request as one act."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict
from ninja import Header
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer
from pydantic import BaseModel

from campaigns.acts import Draft, IdempotencyKey
from campaigns.acts.lock import locked
from campaigns.memberships import must_be_gm
from campaigns.models import Membership, Token
from campaigns.tokens import keys
from campaigns.web.dispatch import as_one_act
from campaigns.web.forms import ActForm
from campaigns.web.request import ActRequest
from campaigns.web.submitting import submit
from retinue.api import replies
from rules.refusal import Refusal

Key = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=255,
        description="Any text. A repeat of the request changes nothing, and gets the first answer.",
    ),
]


class ApiRequest(ActRequest):
    auth: Token


class Bearer(HttpBearer):
    def authenticate(self, request: Any, token: str) -> Token | None:
        if found := keys.find(token.encode(errors="replace").decode()):
            request.member, request.campaign = found.member, found.member.campaign
            request.user = found.member.user
        return found


def must_write(request: ApiRequest) -> None:
    if request.auth.read_only:
        raise PermissionDenied("This token is read-only.")


def must_still_work(request: ApiRequest) -> None:
    """The token may have been revoked while the request waited for the campaign's lock."""
    if not keys.still_works(request.auth):
        raise AuthenticationError


@contextmanager
def under_the_lock(request: ApiRequest, *, gm_only: bool = True) -> Iterator[Membership]:
    """For a write that is no act. Yields the member as they are once the campaign is locked."""
    must_write(request)
    with locked(request.campaign.id, request.user) as member:
        must_still_work(request)
        if gm_only:
            must_be_gm(member)
        yield member


def carry_out(
    request: ApiRequest,
    key: str | None,
    do: Callable[[], object],
    *,
    overrule: bool = False,
    gm_only: bool = True,
) -> replies.ActResult:
    """`do` finds the campaign locked, and its draft as `request.act`."""
    must_write(request)

    def if_still_allowed(act: Draft) -> None:
        must_still_work(request)
        do()

    once, campaign = _once(request, key), request.campaign.id
    act = as_one_act(request, campaign, once, if_still_allowed, gm_only=gm_only, overrule=overrule)
    return replies.done(request.member, act)


def _once(request: HttpRequest, key: str | None) -> IdempotencyKey | None:
    if not key:
        return None
    sent = request.get_full_path().encode() + b"\n" + request.body
    return IdempotencyKey(
        *(hashlib.sha256(each).hexdigest() for each in (ascii(key).encode(), sent))
    )


def typed_in(body: BaseModel, *besides: str) -> dict[str, Any]:
    """What a request gives for a form's fields. Its `sheet` and `options` have more of them."""
    given = body.model_dump(exclude={"overrule", *besides}, exclude_none=True)
    return {**given.pop("sheet", {}), **given.pop("options", {}), **given}


def send_form(
    request: ApiRequest,
    form_class: Callable[..., ActForm],
    action: Callable[..., object],
    *rows: Any,
    typed: dict[str, Any],
    initial: Mapping[str, Any] | None = None,
) -> None:
    """Send a form as it opens, with `typed` in place of what those fields held."""
    data = QueryDict(mutable=True)
    for name, value in typed.items():
        data.setlist(name, _as_posted(value))
    with _named_as_sent():
        form = form_class(request, *rows, calls=action, data=data, query=QueryDict())
        refuse_unknown(typed.keys() - {*form.fields, *form.carried, *form.other_buttons})
        for unpressed in (name for name in form.other_buttons if data.get(name) == ""):
            del data[unpressed]
        form.initial |= initial or {}
        form.fill_in_defaults()
        submit(request.act, form, seen=None)


def refuse_unknown(names: set[str]) -> None:
    if names:
        name = min(names)[:40]
        raise Refusal(f"“{name}” means nothing here, in this game.", name)


def _as_posted(value: object) -> list[str]:
    """A tuple is a column of ticks, and a list is the faces of dice."""
    if isinstance(value, tuple):
        return list(value)
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return ["" if value is False else text]


@contextmanager
def _named_as_sent() -> Iterator[None]:
    """A form names some fields after a person or a score: "dice_" and an id."""
    try:
        yield
    except Refusal as refusal:
        first, _, rest = (refusal.field or "").partition("_")
        refusal.field = {"dice": "dice", "share": "shares", "score": f"scores.{rest}"}.get(
            first if rest else "", refusal.field
        )
        raise
