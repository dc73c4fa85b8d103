"""Links that stand in for a password or an invitation. Each works once."""

import hashlib
import secrets
from datetime import timedelta

from django.core import signing
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Membership, SignInLink, User

SIGN_IN_LASTS = timedelta(days=1)
INVITATION_LASTS = timedelta(days=14)
_INVITATION = "campaigns.invitation"


def sign_in_path(user: User) -> str:
    return reverse("sign_in_by_link", args=[_issue(user)])


def set_up_path() -> str:
    return reverse("set_up", args=[_issue(None)])


def _issue(user: User | None) -> str:
    token, now = secrets.token_urlsafe(24), timezone.now()
    SignInLink.objects.filter(expires__lt=now).delete()
    SignInLink.objects.create(token_hash=_hash(token), user=user, expires=now + SIGN_IN_LASTS)
    return token


def unspent(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(token_hash=_hash(token), expires__gt=timezone.now())


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invitation_path(invitation: Membership) -> str:
    """Signed, not stored, so the GM can copy it again but a copy of the database can't."""
    return reverse("join", args=[signing.Signer(sep=".", salt=_INVITATION).sign(invitation.id.hex)])


def is_open(invitation: Membership) -> bool:
    return invitation.user_id is None and invitation.created > timezone.now() - INVITATION_LASTS


def invitation_for(token: str) -> Membership | None:
    try:
        pk = signing.Signer(sep=".", salt=_INVITATION).unsign(token)
    except signing.BadSignature:
        return None
    return next(filter(is_open, Membership.objects.filter(pk=pk).select_related("campaign")), None)
