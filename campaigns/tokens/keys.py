"""Issuing and looking up API tokens."""

import secrets
from uuid import uuid5

from campaigns import quotas
from campaigns.accounts.links import hashed
from campaigns.models import Membership, Token

PREFIX = "retinue_"


def issue(member: Membership, key: str, name: str, read_only: bool) -> str:
    """The token itself, which is not kept. Sent twice, a form replaces its first token."""
    pk, secret = uuid5(member.id, f"token:{key}"), PREFIX + secrets.token_urlsafe(32)
    quotas.check_tokens(member, replacing=pk)
    facts = {"name": name, "read_only": read_only, "hash": hashed(secret)}
    Token.objects.update_or_create(id=pk, member=member, defaults=facts)
    return secret


def find(secret: str) -> Token | None:
    with_member = Token.objects.working().select_related("member__user", "member__campaign__place")
    return with_member.filter(hash=hashed(secret)).first()


def still_works(token: Token) -> bool:
    """For a write to ask once it has the lock, since it may have waited behind a revocation."""
    return Token.objects.filter(pk=token.pk, hash=token.hash).exists()
