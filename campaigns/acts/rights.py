"""The rights by which a player acts. An act records them, and undoing it needs them again."""

from collections.abc import Callable, Iterable
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied

from campaigns.models import Membership

Test = Callable[[Membership, UUID], bool]


class Right(NamedTuple):
    """Something that a GM may do to any row, and a player to those that pass its test."""

    key: str
    test: Test
    denial: str

    def is_held(self, member: Membership, over: UUID) -> bool:
        return member.is_gm or self.test(member, over)

    def require(self, member: Membership, over: UUID) -> None:
        if not self.is_held(member, over):
            raise PermissionDenied(self.denial)


_RIGHTS: dict[str, Right] = {}


def right(key: str, denial: str) -> Callable[[Test], Right]:
    """Make a right of a test. Acts store `key`, so it can never change."""

    def register(test: Test) -> Right:
        _RIGHTS[key] = Right(key, test, denial)
        return _RIGHTS[key]

    return register


def holds_all(member: Membership, claims: Iterable[str]) -> bool:
    """Each claim is "id.key", as in a footprint."""
    parts = (claim.split(".") for claim in claims)
    return all(_RIGHTS[key].is_held(member, UUID(over)) for over, key in parts)
