"""Those who no longer serve, from public fields, so players can read the roll of the fallen."""

from typing import NamedTuple

from django.db.models import F, Q

from campaigns.models import Campaign
from retainers.loading import public_employers
from retainers.models import Engagement, Retainer
from rules.wording import counted

DEAD = Q(retainer__status=Retainer.Status.DEAD)


class Former(NamedTuple):
    id: object
    name: str
    title: str
    story: str
    can_return: bool


def departed(campaign: Campaign, which: Q, start: int, stop: int) -> list[Former]:
    """The latest first."""
    last = Engagement.of(campaign).filter(which, retainer__engagement=F("id"), ended__isnull=False)
    engagements = list(last.order_by("-ended", "-rank").public()[start:stop])
    people = Retainer.of(campaign).filter(id__in=[each.retainer_id for each in engagements])
    retainers = {each.id: each for each in people.public("id", "name", "kind", "sheet", "status")}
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
