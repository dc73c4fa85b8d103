"""Once only, for forms that are not acts. A repeat waits for the first, and gets its answer.

The first holds a row and not a lock, because hashing a password or sending mail is too slow to
do while SQLite's one lock is held.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from time import sleep
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django_htmx.http import HttpResponseClientRedirect

from campaigns.models import Receipt

View = Callable[..., HttpResponseBase]

ABANDONED_AFTER = timedelta(seconds=15)
WAIT_SECONDS = 0.05


def digest(request: HttpRequest) -> str:
    """The same for one form sent twice by one browser. Empty if nothing tells forms apart.

    A CSRF token serves as a one-time key, since it is masked afresh for every page.
    """
    if not (request.POST.get("key") or request.POST.get("csrfmiddlewaretoken")):
        return ""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    sent = ascii([browser, request.get_full_path(), sorted(request.POST.lists())])
    return salted_hmac("campaigns.once", sent, algorithm="sha256").hexdigest()


def once(view: View) -> View:
    """For a view that leads to another page when it succeeds. A refusal leaves no receipt."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not (key := digest(request)):
            return view(request, **arguments)
        receipt = _claim(key)
        if receipt.location:
            return _answer_again(request, receipt)
        session = request.session.session_key
        try:
            reply = view(request, **arguments)
            receipt.location = _destination(request, reply)
        finally:
            if not receipt.location:
                receipt.delete()
        if receipt.location:
            receipt.notices = _notices(request)
            if request.session.session_key != session:
                receipt.signed_in_id = request.user.pk
                receipt.session = _session_values(request)
            receipt.save()
        return reply

    return guarded


def _claim(key: str) -> Receipt:
    """A new receipt, or the finished one of the same request."""
    Receipt.objects.expired().delete()
    while True:
        receipt, is_new = Receipt.objects.get_or_create(digest=key)
        if is_new or receipt.location or receipt.created < timezone.now() - ABANDONED_AFTER:
            return receipt
        sleep(WAIT_SECONDS)


def _destination(request: HttpRequest, reply: HttpResponseBase) -> str:
    if reply.status_code == 200:
        return reply.get("HX-Redirect") or request.headers.get("HX-Current-URL", "")
    return reply.get("Location") or ""


def notify(request: HttpRequest, notice: str) -> None:
    """Add a notice, unless the first answer has left it waiting."""
    if notice not in _notices(request):
        messages.success(request, notice)


def _notices(request: HttpRequest) -> list[str]:
    """Read without being used up."""
    storage: Any = messages.get_messages(request)
    was_used, notices = storage.used, [str(notice) for notice in storage]
    storage.used = was_used
    return notices


def _session_values(request: HttpRequest) -> dict[str, Any]:
    """Keys that begin with an underscore are Django's own, which `login` sets afresh."""
    return {key: value for key, value in request.session.items() if not key.startswith("_")}


def _answer_again(request: HttpRequest, receipt: Receipt) -> HttpResponseBase:
    """The browser may have dropped the first answer, and with it the session's cookie."""
    if receipt.signed_in:
        login(request, receipt.signed_in)
        request.session.update(receipt.session)
    for notice in receipt.notices:
        notify(request, notice)
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(receipt.location)
    return HttpResponseRedirect(receipt.location, status=303)
