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

    id: UUID
    name: str
    title: str
    story: str
    can_return: bool
    arms: int
    served: str
    last_spell: Any


def former_retainers(campaign: Campaign, dead: bool, start: int, stop: int) -> list[FormerRetainer]:
    """The fallen, or else the rest. The latest first."""
    engagements = Engagement.of(campaign).of_former_retainers(dead=dead).public()[start:stop]
    retainers = Retainer.of(campaign).public_by_id(each.retainer_id for each in engagements)
    employers = names_mid_sentence(campaign)
    spells = defaultdict(list)
    for spell in Engagement.of(campaign).filter(retainer__in=retainers).public(*SPELL):
        spells[spell.retainer_id].append(spell)
    found = []
    for each in engagements:
        retainer = retainers[each.retainer_id]
        served = _served(spells[retainer.id], employers)
        story = _story(spells[retainer.id], served)
        title = campaign.system.sheets.retainer_profile(retainer.sheet, retainer.kind).title
        can_return = retainer.status != Retainer.Status.STEPPED_UP
        found.append(
            FormerRetainer(
                retainer.id, retainer.name, title, story, can_return, retainer.arms, served, each
            )
        )
    return found


def names_mid_sentence(campaign: Campaign) -> dict[UUID, str]:
    """Each employer's, by id."""
    employers = Employer.of(campaign).public("id", "name", "is_party")
    return {each.id: Employer(**each._asdict()).mid_sentence for each in employers}


def _served(spells: Sequence[Any], employers: Mapping[UUID, str]) -> str:
    whom = join_names(list(dict.fromkeys(employers[each.employer_id] for each in spells)))
    days = pluralize(sum(each.ended - each.began for each in spells), "day")
    return f"Served {whom} for {days}"


def _story(spells: Sequence[Any], served: str) -> str:
    *earlier, last = map(_ending, spells)
    if not earlier:
        return f"{served}, and {last}"
    return f"{served} in {len(spells)} spells, and {last}. Before that: {'; '.join(earlier)}."


def _ending(spell: Any) -> str:
    note = f": {spell.ending_note}" if spell.ending_note else ""
    return f"{spell.ending} on day {spell.ended}{note}"
