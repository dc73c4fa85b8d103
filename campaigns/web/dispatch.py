"""How the decorators in `access` run a view: as a read, as one act, or under the lock."""

import hashlib
import re
from collections.abc import Callable
from functools import partial, wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase

from campaigns.acts import (
    AlreadyDone,
    Busy,
    Draft,
    IdempotencyKey,
    KeyReused,
    Overtaken,
    acting,
    find_member,
)
from campaigns.acts.lock import locked
from campaigns.memberships import must_be_gm
from campaigns.models import Act, Membership
from campaigns.web import replies
from campaigns.web.request import MemberRequest
from rules.refusal import Refusal

View = Callable[..., HttpResponseBase]
ActView = Callable[..., HttpResponseBase | None]
"""Returns None once it has carried out its action, or else a reply, and then nothing is written."""
BoundView = Callable[[], HttpResponseBase | None]
"""A view that has been given its request and its ids."""
Runner = Callable[[MemberRequest, UUID, BoundView, bool], HttpResponseBase]
"""Admits the member, given the campaign's id and whether only GMs may, and then runs the view."""

MOST_DRAFTS = 5
NO_PART_OF_AN_ACT = {"csrfmiddlewaretoken", "next"}


def guard(view: ActView, methods: tuple[str, ...], *, on_post: Runner, gm_only: bool) -> View:
    """Run a view in the way that its method calls for, and turn its refusals into replies."""

    @wraps(view)
    def guarded(request: MemberRequest, campaign_id: UUID, **ids: Any) -> HttpResponseBase:
        try:
            if request.method not in methods:
                _admit(request, find_member(campaign_id, request.user), gm_only)
                return HttpResponseNotAllowed(methods)
            run = on_post if request.method == "POST" else read
            return run(request, campaign_id, partial(view, request, **ids), gm_only)
        except Membership.DoesNotExist:
            raise Http404 from None
        except KeyReused:
            message = "That page has been used for something else since. Reload it and try again."
            return replies.refused(request, message, status=409)
        except Refusal as refusal:
            return replies.refused_with_overrule(request, refusal)

    guarded.acts = on_post in (write_as_act, read_or_write)  # type: ignore[attr-defined]
    guarded.writes = "POST" in methods  # type: ignore[attr-defined]
    guarded.has_form = on_post is read_or_write  # type: ignore[attr-defined]
    guarded.gm_only = gm_only  # type: ignore[attr-defined]
    return guarded


def read(
    request: MemberRequest, campaign_id: UUID, view: BoundView, gm_only: bool
) -> HttpResponseBase:
    """Run a view that writes nothing, with no lock."""
    # The page that is drawn after an act has its member already.
    member = getattr(request, "member", None) or find_member(campaign_id, request.user)
    _admit(request, member, gm_only)
    try:
        reply = view()
    except Refusal:
        if "preview" not in request.POST:
            raise
        return HttpResponse(status=204)  # It was overtaken by the act that it previews.
    assert reply is not None
    return reply


def write_as_act(
    request: MemberRequest, campaign_id: UUID, view: BoundView, gm_only: bool
) -> HttpResponseBase:
    """Run a view as one act. If it returns a reply of its own, the act is dropped."""
    reply = None

    def do(act: Draft) -> None:
        nonlocal reply
        read_key(request)
        reply = view()
        if reply is not None:
            act.abandon()

    overrule = "overrule" in request.POST
    act = as_one_act(request, campaign_id, _once(request), do, gm_only=gm_only, overrule=overrule)
    return replies.done(request, act) if reply is None else reply


def read_or_write(
    request: MemberRequest, campaign_id: UUID, view: BoundView, gm_only: bool
) -> HttpResponseBase:
    """A form's POST is an act, unless it only opens the form or asks for its preview."""
    run = read if "open" in request.POST or "preview" in request.POST else write_as_act
    return run(request, campaign_id, view, gm_only)


def write_locked(
    request: MemberRequest, campaign_id: UUID, view: BoundView, gm_only: bool
) -> HttpResponseBase:
    """Run a view under the campaign's lock, with no act."""
    with locked(campaign_id, request.user) as member:
        _admit(request, member, gm_only)
        reply = view()
    if reply is not None:
        return reply
    # The page is drawn for whatever the member is now.
    _admit(request, find_member(campaign_id, request.user), gm_only=False)
    return replies.done(request)


def _admit(request: MemberRequest, member: Membership, gm_only: bool) -> None:
    if gm_only:
        must_be_gm(member)
    request.member, request.campaign, request.act = member, member.campaign, None


def as_one_act(
    request: MemberRequest,
    campaign_id: UUID,
    key: IdempotencyKey | None,
    do: Callable[[Draft], object],
    *,
    gm_only: bool,
    overrule: bool,
) -> Act | None:
    """The act that `do` made, if it made one. A repeat does nothing, and gets the first."""
    for _ in range(MOST_DRAFTS):
        try:
            with acting(campaign_id, request.user, key) as act:
                _admit(request, act.member, gm_only)
                request.act, act.overruling = act, overrule and act.member.is_gm
                do(act)
        except Overtaken:
            continue
        except AlreadyDone as first:
            _admit(request, first.member, gm_only)
            return first.act
        return act.record if act.written else None
    raise Busy


def read_key(request: HttpRequest) -> str:
    if not re.fullmatch(r"[\w-]{1,64}", key := request.POST.get("key", ""), re.ASCII):
        raise Refusal("The request had no one-time key. Reload the page and try again.")
    return key


def _once(request: HttpRequest) -> IdempotencyKey | None:
    """A bad key is refused only once the sender is known to be a member."""
    try:
        key = read_key(request)
    except Refusal:
        return None
    sent = sorted(item for item in request.POST.lists() if item[0] not in NO_PART_OF_AN_ACT)
    return IdempotencyKey(
        key, hashlib.sha256(ascii([request.get_full_path(), sent]).encode()).hexdigest()
    )
