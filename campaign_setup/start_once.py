"""Making sure that a double click creates only one campaign."""

from collections.abc import Callable
from uuid import NAMESPACE_URL, UUID, uuid5

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect

from campaigns import quotas
from campaigns.acts import Busy
from campaigns.models import Campaign, User
from campaigns.web import replies
from campaigns.web.request import SignedInRequest
from rules.refusal import Refusal


def start_once(
    request: SignedInRequest,
    key: str,
    name: str | None,
    start: Callable[[UUID], Campaign],
    finish: Callable[[Campaign], object] = lambda campaign: None,
) -> HttpResponse:
    """The campaign's id follows from the one-time key, so a double click starts only one.

    `finish` is for longer work on a new one, and runs once the account is no longer locked.
    """
    pk = uuid5(NAMESPACE_URL, f"{request.user.pk}:{request.user.date_joined}:{key}")
    with transaction.atomic():
        User.objects.select_for_update().get(pk=request.user.pk)
        if not (earlier := Campaign.with_incomplete.filter(pk=pk).first()):
            try:
                quotas.check_campaigns(request.user)
            except Refusal as refusal:
                return replies.refused(request, refusal.message)
        campaign = earlier or start(pk)
    if not earlier:
        finish(campaign)
    elif earlier.incomplete:
        raise Busy
    if name not in (None, campaign.name):
        message = "That page has started another campaign already. Reload it and try again."
        return replies.refused(request, message, status=409)
    return redirect(campaign)
