"""Those who no longer serve, from public fields, so players can read the roll of the fallen."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaigns.models import Campaign
from campaigns.prepared import prepared
from retainers.loading import public_employers, public_retainers
from retainers.models import Engagement, Retainer
from rules.wording import counted

DEAD = Q(retainer__status=Retainer.Status.DEAD)


class Former(NamedTuple):
    id: object
    name: str
    title: str
    story: str
    can_return: bool


@prepared
def _last_services(
    campaign: UUID, *, dead: bool, start: int, stop: int
) -> QuerySet[Engagement, Any]:
    last = Engagement.of(campaign).filter(retainer__engagement=F("id"), ended__isnull=False)
    return last.filter(DEAD if dead else ~DEAD).order_by("-ended", "-rank").public()[start:stop]


def departed(campaign: Campaign, dead: bool, start: int, stop: int) -> list[Former]:
    """The fallen, or else the rest. The latest first."""
    engagements = _last_services(campaign.id, dead=dead, start=start, stop=stop)
    retainers = public_retainers(campaign, (each.retainer_id for each in engagements))
    employers = {each.id: each.name for each in public_employers(campaign.id)}
    found = []
    for each in engagements:
        retainer = retainers[each.retainer_id]
        story = (
            f"Served {employers[each.employer_id]} for {counted(each.ended - each.began, 'day')}, "
            f"and {each.ending} on day {each.ended}"
        ) + f": {each.ending_note}" * bool(each.ending_note)
        title = campaign.system.retainer_profile(retainer.sheet, retainer.kind).title
        can_return = retainer.status != Retainer.Status.STEPPED_UP
        found.append(Former(retainer.id, retainer.name, title, story, can_return))
    return found
