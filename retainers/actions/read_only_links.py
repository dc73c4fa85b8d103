"""Read-only links to an employer's retinue.

The token is in the URL's fragment, which no browser sends, so no log or referrer has it.
"""

from django.core import signing
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from campaigns import memberships
from campaigns.models import Membership
from retainers.models import Employer, Watch
from rules.refusal import Refusal

_SALT = "retainers.watch"


def open_link(gm: Membership, employer: Employer) -> None:
    Watch.objects.create(member=memberships.invite(gm, Membership.Role.WATCHER), employer=employer)


def change_employer(watch: Watch, employer_id: str) -> Employer:
    """The same link shows another character from now on."""
    in_play = {str(each.id): each for each in Employer.of(watch.member.campaign).in_play()}
    if not (employer := in_play.get(employer_id)):
        raise Refusal("Choose a character who is still in play.", "employer")
    Watch.objects.filter(pk=watch.pk).update(employer=employer)
    memberships.move_revisions([employer.campaign_id])
    return employer


def succession(employer: Employer) -> list[Employer]:
    """The character, then each retainer who stepped up in the place of the one before.

    A link shows the last. It is worked out and not stored, so undoing a death takes it back.
    """
    line = [employer]
    heirs = Employer.of(employer.campaign_id)
    while line[-1].fate and (heir := heirs.filter(was__engagement__employer=line[-1]).first()):
        line.append(heir)
    return line


def path(member: Membership) -> str:
    return f"{reverse('watch', args=[member.id])}#{_token(member)}"


def _token(member: Membership) -> str:
    return signing.Signer(salt=_SALT).signature(member.id.hex)


def token_matches(member: Membership, token: str) -> bool:
    return constant_time_compare(token, _token(member))
