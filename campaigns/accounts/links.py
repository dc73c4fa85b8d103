"""Links that stand in for a password or an invitation. Each works once."""

import hashlib
import secrets
from datetime import timedelta

from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Membership, SignInLink, User

Purpose = SignInLink.Purpose
SIGN_IN_LASTS = timedelta(days=1)
INVITATION_LASTS = timedelta(days=14)
_INVITATION = "campaigns.invitation"


def sign_in_path(user: User) -> str:
    return reverse("sign_in_by_link", args=[_issue(Purpose.SIGN_IN, SIGN_IN_LASTS, user)])


def sign_up_path() -> str:
    return reverse("sign_up_by_link", args=[_issue(Purpose.SIGN_UP, INVITATION_LASTS)])


def set_up_path() -> str:
    return reverse("set_up", args=[_issue(Purpose.SET_UP, SIGN_IN_LASTS)])


def _issue(purpose: str, lasts: timedelta, user: User | None = None) -> str:
    token, now = secrets.token_urlsafe(24), timezone.now()
    SignInLink.objects.filter(expires__lt=now).delete()
    SignInLink.objects.create(
        token_hash=hashed(token), purpose=purpose, user=user, expires=now + lasts
    )
    return token


def unspent(token: str, purpose: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(pk=hashed(token), purpose=purpose, expires__gt=timezone.now())


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invitation_path(invitation: Membership) -> str:
    """Signed, not stored, so the GM can copy it again but a copy of the database can't."""
    return reverse("join", args=[signing.Signer(sep=".", salt=_INVITATION).sign(invitation.id.hex)])


def is_open(invitation: Membership) -> bool:
    is_unclaimed = invitation.user_id is None and invitation.role != Membership.Role.WATCHER
    return is_unclaimed and invitation.created > timezone.now() - INVITATION_LASTS


def invitation_for(token: str) -> Membership | None:
    try:
        pk = signing.Signer(sep=".", salt=_INVITATION).unsign(token)
    except signing.BadSignature:
        return None
    return next(
        filter(
            is_open,
            Membership.objects.filter(pk=pk, campaign__deleted=None).select_related("campaign"),
        ),
        None,
    )
