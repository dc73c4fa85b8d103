import secrets
from uuid import uuid5

from django.db.models import QuerySet

from campaigns.accounts.links import hashed
from campaigns.models import Membership, Token
from campaigns.prepared import prepared
from rules import limits
from rules.refusal import Refusal

PREFIX = "retinue_"


def issue(member: Membership, key: str, name: str, read_only: bool) -> str:
    """The token itself, which is not kept. Sent twice, a form replaces its first token."""
    pk, secret = uuid5(member.id, f"token:{key}"), PREFIX + secrets.token_urlsafe(32)
    if member.tokens.exclude(pk=pk).count() >= limits.TOKENS:
        raise Refusal(f"The limit is {limits.TOKENS} tokens. Revoke one first.")
    facts = {"name": name, "read_only": read_only, "hash": hashed(secret)}
    Token.objects.update_or_create(id=pk, member=member, defaults=facts)
    return secret


@prepared
def _working(hash: str) -> QuerySet[Token]:
    tokens = Token.objects.filter(hash=hash, member__user__is_active=True)
    return tokens.filter(member__campaign__deleted=None).select_related(
        "member__user", "member__campaign__place"
    )


def find(secret: str) -> Token | None:
    return next(iter(_working(hashed(secret))), None)


def still_works(token: Token) -> bool:
    """For a write to ask once it has the lock, since it may have waited behind a revocation."""
    return Token.objects.filter(pk=token.pk, hash=token.hash).exists()
