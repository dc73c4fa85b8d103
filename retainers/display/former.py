"""Former retainers, from public fields alone, so that players can see them too."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from retainers.models import Employer, Engagement, Retainer
from rules.wording import join_names, pluralize

SPELL = ("retainer_id", "employer_id", "began", "ended", "ending", "ending_note")


class FormerRetainer(NamedTuple):
    """One former retainer, with how their service ended."""

    id: object
    name: str
    title: str
    story: str
    can_return: bool


def former_retainers(campaign: Campaign, dead: bool, start: int, stop: int) -> list[FormerRetainer]:
    """The fallen, or else the rest. The latest first."""
    engagements = Engagement.of(campaign).of_former_retainers(dead=dead).public()[start:stop]
    retainers = Retainer.of(campaign).public_by_id(each.retainer_id for each in engagements)
    employers = {each.id: each.name for each in Employer.of(campaign).party_last().public()}
    spells = defaultdict(list)
    for spell in Engagement.of(campaign).filter(retainer__in=retainers).public(*SPELL):
        spells[spell.retainer_id].append(spell)
    found = []
    for each in engagements:
        retainer = retainers[each.retainer_id]
        story = _story(spells[retainer.id], employers)
        title = campaign.system.sheets.retainer_profile(retainer.sheet, retainer.kind).title
        can_return = retainer.status != Retainer.Status.STEPPED_UP
        found.append(FormerRetainer(retainer.id, retainer.name, title, story, can_return))
    return found


def _story(spells: Sequence[Any], employers: Mapping[UUID, str]) -> str:
    served = join_names(list(dict.fromkeys(employers[each.employer_id] for each in spells)))
    days = pluralize(sum(each.ended - each.began for each in spells), "day")
    *earlier, last = map(_ending, spells)
    if not earlier:
        return f"Served {served} for {days}, and {last}"
    return (
        f"Served {served} for {days} in {len(spells)} spells, and {last}. "
        f"Before that: {'; '.join(earlier)}."
    )


def _ending(spell: Any) -> str:
    note = f": {spell.ending_note}" if spell.ending_note else ""
    return f"{spell.ending} on day {spell.ended}{note}"
