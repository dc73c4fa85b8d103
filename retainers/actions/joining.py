"""Seating those who have asked to join, with the characters that they named.

A stranger is shown no list of characters. They type a name, which is matched on the GM's side.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from campaigns import memberships
from campaigns.acts import Draft, acting, action
from campaigns.models import Act, Campaign, JoinRequest, Membership
from retainers.actions import employers, seats
from retainers.models import Employer, Seat
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.system import System
from rules.wording import fold_for_search

CHANGED = "Someone has changed or withdrawn their request, or been seated. Look them over again."


class CharacterClaim(NamedTuple):
    """What approving would do about one name."""

    name: str
    sheet: Sheet
    character: Employer | None
    """None if they would be made."""
    is_taken: bool
    """Someone plays them already, and keeps them."""
    is_contested: bool = False
    """Someone else who is waiting has named them too."""

    @property
    def key(self) -> str:
        return fold_for_search(self.name)


class WouldBePlayer(NamedTuple):
    request: JoinRequest
    claims: list[CharacterClaim]

    @property
    def is_waiting(self) -> bool:
        return self.request.state == JoinRequest.State.WAITING

    @property
    def is_clear(self) -> bool:
        """Whether they are waiting, and would get all that they asked for at nobody's cost."""
        return self.is_waiting and not any(c.is_taken or c.is_contested for c in self.claims)


def applicants(campaign: Campaign) -> list[WouldBePlayer]:
    """Those who are waiting or were turned away, the earliest first."""
    if not (requests := list(JoinRequest.objects.to(campaign.id).not_seated())):
        return []
    characters = list(Employer.of(campaign).characters().in_play())
    held = Seat.objects.filter(member__campaign=campaign, member__user__isnull=False)
    played = set(held.values_list("employer", flat=True))
    found = []
    for request in requests:
        claims = (
            _claim(campaign.system, name, sheet, characters, played)
            for name, sheet in request.characters
        )
        found.append(WouldBePlayer(request, list({claim.key: claim for claim in claims}.values())))
    wanted = Counter(claim.key for each in found if each.is_waiting for claim in each.claims)
    for each in found:
        each.claims[:] = [
            claim._replace(is_contested=wanted[claim.key] > each.is_waiting)
            for claim in each.claims
        ]
    return found


def _claim(
    system: System, name: str, sheet: Sheet, characters: Sequence[Employer], played: set[UUID]
) -> CharacterClaim:
    if character := _meant_by(name, characters):
        return CharacterClaim(character.name, character.sheet, character, character.id in played)
    try:
        sheet = system.sheets.employer_sheet(sheet)
    except Refusal:  # The rules have changed since it was typed.
        sheet = system.sheets.employer_sheet({})
    return CharacterClaim(name, sheet, None, False)


def _meant_by(name: str, characters: Sequence[Employer]) -> Employer | None:
    """The one of that name in any case, or else the only one with its words: "Aldric the Bold"."""
    words = fold_for_search(name).split()
    names = [(each, fold_for_search(each.name).split()) for each in characters]
    if same := [each for each, theirs in names if theirs == words]:
        return same[0]
    alike = [each for each, theirs in names if set(words) <= set(theirs)]
    return alike[0] if len(alike) == 1 else None


def chosen(campaign: Campaign, tickets: Collection[str]) -> list[WouldBePlayer]:
    """Exactly those with these tickets, or a refusal."""
    found = [each for each in applicants(campaign) if str(each.request.ticket) in tickets]
    if not found or len(found) != len(set(tickets)):
        raise Refusal(CHANGED, "requests")
    return found


def approve(gm: Membership, people: Sequence[WouldBePlayer], with_characters: bool = True) -> None:
    """`gm` and `people` were read while the campaign was locked. New characters are one act."""
    granted = [
        [claim for claim in each.claims if with_characters and not claim.is_taken]
        for each in people
    ]
    claims = {claim.key: claim for theirs in granted for claim in theirs}
    if len(claims) != sum(map(len, granted)):
        raise Refusal("Two of them have named one character. Approve one first.", "requests")
    made = {}
    if new := [claim for claim in claims.values() if not claim.character]:
        assert gm.user
        with acting(gm.campaign_id, gm.user) as act:
            made = _add_characters(act, new)
    for each, theirs in zip(people, granted, strict=True):
        member = memberships.admit(each.request)
        seats.give_employers(member, [claim.character or made[claim.key] for claim in theirs])


@action(Act.Kind.SERVICE)
def _add_characters(act: Draft, claims: Sequence[CharacterClaim]) -> dict[str, Employer]:
    employers.check_employer_limit(act, len(claims))
    return {claim.key: employers.add_employer(act, claim.name, claim.sheet) for claim in claims}
