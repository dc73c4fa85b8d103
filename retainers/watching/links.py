"""The token rides in a URL's fragment, which no browser sends: so no log or referrer has it."""

from django.core import signing
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.safestring import SafeString

from campaigns import seating
from campaigns.models import Membership
from retainers.models import Employer, Watch

_SALT = "retainers.watch"


def open_link(gm: Membership, key: str, employer: Employer) -> None:
    with seating.reseating(gm):
        Watch.objects.get_or_create(
            member=seating.invite(gm, key, Membership.Role.WATCHER), employer=employer
        )


def path(member: Membership) -> str:
    return f"{reverse('watch', args=[member.id])}#{_token(member)}"


def _token(member: Membership) -> str:
    return signing.Signer(salt=_SALT).signature(member.id.hex)


def opens(member: Membership, token: str) -> bool:
    return constant_time_compare(token, _token(member))


def qr_code(url: str) -> SafeString:
    import segno  # noqa: PLC0415 - most workers never need it

    return SafeString(
        segno.make(url, micro=False).svg_inline(
            light="#fff", omitsize=True, title="The link as a QR code"
        )
    )
