"""Who may reach a campaign's views. A stranger gets 404, and a member without the right 403.

Each of the four decorators admits GMs alone, unless it is given `players=True`. A view that
writes for players must then ask for the right that it needs.
"""

import hashlib
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase

from campaigns.acts import AlreadyDone, Draft, KeyReused, Once, acting, find_member
from campaigns.acts.lock import locked
from campaigns.models import Act, GameRow, Membership
from campaigns.prepared import prepared
from campaigns.web import replies
from campaigns.web.request import TableRequest
from rules.refusal import Refusal

Row = TypeVar("Row", bound=GameRow)
View = Callable[..., HttpResponseBase]
ActView = Callable[..., HttpResponseBase | None]
"""Returns None once it has carried out its action, or else a reply, and then nothing is written."""
Decorator = Callable[[ActView], View]

READING = ("GET", "HEAD")


def find(request: TableRequest, model: type[Row], pk: UUID, *related: str) -> Row:
    """A row of this campaign, or 404."""
    for row in _rows(request.campaign.id, pk, model=model, related=related):
        return cast(Row, row)
    raise Http404


@prepared
def _rows(
    campaign: UUID, pk: UUID, *, model: type[GameRow], related: tuple[str, ...]
) -> QuerySet[GameRow]:
    rows = model.objects.filter(campaign=campaign, pk=pk)
    return rows.select_related(*related) if related else rows


def must_be_gm(member: Membership) -> None:
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")


def page_view(*, players: bool = False, methods: tuple[str, ...] = READING) -> Decorator:
    """A view that writes nothing. With `?as=` and an employer's id, a GM sees a player's page."""

    def decorate(view: ActView) -> View:
        @wraps(view)
        def as_asked(request: TableRequest, **ids: Any) -> HttpResponseBase | None:
            if players and request.member.is_gm and "as" in request.GET:
                try:
                    request.member = request.member.pretending(UUID(request.GET["as"]))
                except ValueError:
                    raise Http404 from None
            return view(request, **ids)

        return _guard(as_asked, methods, gm_only=not players)

    return decorate


def form_view(*, players: bool = False) -> Decorator:
    """A form that GET shows, and POST carries out as one act."""
    return partial(_guard, methods=(*READING, "POST"), gm_only=not players, acts=True)


def button_view(*, players: bool = False) -> Decorator:
    """A POST with no form of its own, carried out as one act."""
    return partial(_guard, methods=("POST",), gm_only=not players, acts=True)


def locked_view(*, players: bool = False) -> Decorator:
    """A POST that is not an act, such as a change of members, made under the campaign's lock."""
    return partial(_guard, methods=("POST",), gm_only=not players, locks=True)


def _admit(request: TableRequest, member: Membership, gm_only: bool) -> None:
    if gm_only:
        must_be_gm(member)
    request.member, request.campaign, request.act = member, member.campaign, None


def as_one_act(
    request: TableRequest,
    campaign_id: UUID,
    key: Once | None,
    do: Callable[[Draft], object],
    *,
    gm_only: bool,
    overrule: bool,
) -> Act | None:
    """The act that `do` made, if it made one. A repeat does nothing, and gets the first."""
    try:
        with acting(campaign_id, request.user, key) as act:
            _admit(request, act.member, gm_only)
            request.act, act.overruling = act, overrule and act.member.is_gm
            do(act)
    except AlreadyDone as first:
        _admit(request, first.member, gm_only)
        return first.act
    return act.record if act.written else None


def _guard(
    view: ActView,
    methods: tuple[str, ...],
    *,
    gm_only: bool,
    acts: bool = False,
    locks: bool = False,
) -> View:
    def change(request: TableRequest, campaign_id: UUID, ids: dict[str, Any]) -> HttpResponseBase:
        with locked(campaign_id, request.user) as member:
            _admit(request, member, gm_only)
            reply = view(request, **ids)
        if reply is not None:
            return reply
        # The page is drawn for whatever the member is now.
        _admit(request, find_member(campaign_id, request.user), gm_only=False)
        return replies.done(request)

    def carry_out(
        request: TableRequest, campaign_id: UUID, ids: dict[str, Any]
    ) -> HttpResponseBase:
        reply, overrule = None, "overrule" in request.POST

        def do(act: Draft) -> None:
            nonlocal reply
            read_key(request)
            if (reply := view(request, **ids)) is not None:
                act.abandon()

        act = as_one_act(
            request, campaign_id, _once(request), do, gm_only=gm_only, overrule=overrule
        )
        return replies.done(request, act) if reply is None else reply

    @wraps(view)
    def guarded(request: TableRequest, campaign_id: UUID, **ids: Any) -> HttpResponseBase:
        previewing = "GET" in methods and "preview" in request.POST
        opening = "GET" in methods and "open" in request.POST
        try:
            if acts and request.method == "POST" and not (previewing or opening):
                return carry_out(request, campaign_id, ids)
            if locks and request.method == "POST":
                return change(request, campaign_id, ids)
            # The page that is drawn after an act has its member already.
            known = getattr(request, "member", None)
            _admit(request, known or find_member(campaign_id, request.user), gm_only)
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            reply = view(request, **ids)
        except Membership.DoesNotExist:
            raise Http404 from None
        except KeyReused:
            message = "That page has been used for something else since. Reload it and try again."
            return replies.refused(request, message, status=409)
        except Refusal as refusal:
            if previewing:  # It was overtaken by the act that it previews.
                return HttpResponse(status=204)
            return replies.turned_down(request, refusal)
        assert reply is not None
        return reply

    guarded.acts = acts  # type: ignore[attr-defined]
    return guarded


def read_key(request: HttpRequest) -> str:
    if not re.fullmatch(r"[\w-]{1,64}", key := request.POST.get("key", ""), re.ASCII):
        raise Refusal("The request had no one-time key. Reload the page and try again.")
    return key


def _once(request: HttpRequest) -> Once | None:
    """A bad key is refused only once the sender is known to be a member."""
    try:
        key = read_key(request)
    except Refusal:
        return None
    sent = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    return Once(key, hashlib.sha256(ascii([request.get_full_path(), sent]).encode()).hexdigest())
