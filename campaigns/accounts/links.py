"""One-time links for signing in, signing up and joining a campaign."""

import hashlib
import secrets
from datetime import timedelta

from django.core import signing
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Membership, SignInLink, User
from campaigns.models.campaign import INVITATION_LASTS
from rules.refusal import Refusal

Purpose = SignInLink.Purpose
SIGN_IN_LASTS = timedelta(days=1)
_INVITATION = "campaigns.invitation"


class LinkUnusable(Exception):
    """The link has been used, has been revoked or has expired."""


def sign_in_path(user: User) -> str:
    return reverse("sign_in_by_link", args=[_issue(Purpose.SIGN_IN, SIGN_IN_LASTS, user)])


def sign_up_path(operator: User | None = None, seed: str = "") -> str:
    """The same `seed` gives the same link, which is how a double tap shows one."""
    token = seed and signing.Signer(salt=Purpose.SIGN_UP).signature(seed)
    return reverse(
        "sign_up_by_link", args=[_issue(Purpose.SIGN_UP, INVITATION_LASTS, operator, token)]
    )


def set_up_path() -> str:
    return reverse("set_up", args=[_issue(Purpose.SET_UP, SIGN_IN_LASTS)])


def _issue(purpose: str, lasts: timedelta, user: User | None = None, token: str = "") -> str:
    token, now = token or secrets.token_urlsafe(24), timezone.now()
    SignInLink.objects.expired().delete()
    link, _ = SignInLink.objects.get_or_create(
        token_hash=hashed(token),
        defaults={"purpose": purpose, "user": user, "expires": now + lasts},
    )
    if link.spent:
        raise Refusal("That page’s link has been used or revoked. Reload it to make another.")
    return token


def find(token: str, purpose: str) -> SignInLink:
    """Spent or not. Raises `LinkUnusable` if there is none."""
    links = SignInLink.objects.unexpired(purpose)
    if not (link := links.exclude(user__is_active=False).filter(pk=hashed(token)).first()):
        raise LinkUnusable
    return link


def spend(link: SignInLink, user: User) -> None:
    """Raises `LinkUnusable` if someone else got there first."""
    if (
        not SignInLink.objects.unspent(link.purpose)
        .filter(pk=link.pk)
        .update(spent=True, user=user)
    ):
        raise LinkUnusable


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def invitation_path(invitation: Membership) -> str:
    """Signed, not stored, so the GM can copy it again but a copy of the database can't."""
    token = signing.Signer(sep=".", salt=_INVITATION).sign(invitation.id.hex)
    return reverse("join_table" if invitation.is_table_link else "join", args=[token])


def find_invitation(token: str) -> Membership:
    """Open or not. Raises `LinkUnusable` if there is none."""
    seats = Membership.objects.without_deleted_campaigns().select_related("campaign")
    try:
        return seats.get(pk=signing.Signer(sep=".", salt=_INVITATION).unsign(token))
    except (signing.BadSignature, Membership.DoesNotExist):
        raise LinkUnusable from None
