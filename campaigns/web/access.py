"""Who may reach a view. A stranger to a campaign gets 404, and a member without the right 403.

    @page_view      shows something, and writes nothing
    @form_view      shows a form on GET, and carries it out as an act on POST
    @button_view    carries out an act on POST, with no form
    @locked_view    writes on POST what is not game state, such as who is a member
    @operator_view  is about the whole site, and not one campaign

The first four admit the campaign's GMs alone, unless they are given `players=True`. A view that
writes for players must then ask for the right that it needs. Any other view needs a signed-in
user, unless it has Django's `@login_not_required`.
"""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from campaigns.models import GameRow
from campaigns.web.dispatch import (
    ActView,
    View,
    guard,
    read,
    read_or_write,
    write_as_act,
    write_locked,
)
from campaigns.web.request import MemberRequest, SignedInRequest

Row = TypeVar("Row", bound=GameRow)
Decorator = Callable[[ActView], View]

READING = ("GET", "HEAD")


def find(request: MemberRequest, model: type[Row], pk: UUID, *related: str) -> Row:
    """A row of this campaign, or 404."""
    rows = model.objects.filter(campaign=request.campaign.id)
    return get_object_or_404(rows.select_related(*related) if related else rows, pk=pk)


def page_view(*, players: bool = False, methods: tuple[str, ...] = READING) -> Decorator:
    """A view that writes nothing. With `?as=` and an employer's id, a GM sees a player's page."""

    def decorate(view: ActView) -> View:
        @wraps(view)
        def as_asked(request: MemberRequest, **ids: Any) -> HttpResponseBase | None:
            if players and request.member.is_gm and "as" in request.GET:
                try:
                    request.member = request.member.preview_as_player(UUID(request.GET["as"]))
                except ValueError:
                    raise Http404 from None
            return view(request, **ids)

        return guard(as_asked, methods, on_post=read, gm_only=not players)

    return decorate


def form_view(*, players: bool = False) -> Decorator:
    """A form that GET shows, and POST carries out as one act."""
    return partial(guard, methods=(*READING, "POST"), on_post=read_or_write, gm_only=not players)


def button_view(*, players: bool = False) -> Decorator:
    """A POST with no form of its own, carried out as one act."""
    return partial(guard, methods=("POST",), on_post=write_as_act, gm_only=not players)


def locked_view(*, players: bool = False) -> Decorator:
    """A POST that is not an act, such as a change of members, made under the campaign's lock."""
    return partial(guard, methods=("POST",), on_post=write_locked, gm_only=not players)


def operator_view(view: View) -> View:
    """A view for whoever runs the site."""

    @wraps(view)
    def guarded(request: SignedInRequest, **ids: Any) -> HttpResponseBase:
        if not request.user.is_operator:
            raise PermissionDenied("Only whoever runs this site can do that.")
        return view(request, **ids)

    return guarded
