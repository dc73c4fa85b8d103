"""The retainers to export: their public fields, and for a GM their secrets."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from campaigns.models import Campaign, Membership
from campaigns.models.batches import with_ids
from retainers.display.items import gear_text, held_by
from retainers.display.player_pages import played_by
from retainers.models import Employer, Engagement, Retainer
from retainers.models.engagements import in_retinue_of
from rules.terms import Terms

SECRETS = ("scores", "gm_notes", "goal", "fear", "tie", "takes_share", "earns_xp", "makes_checks")
SERVING = Q(status__in=Retainer.IN_SERVICE)


class ExportedPerson(NamedTuple):
    """One retainer. A player gets no `secrets`. A candidate has no `engagement` or `employer`."""

    retainer: Any
    engagement: Any
    employer: str
    leader: str
    secrets: Any
    items: list[Any]

    @property
    def gear(self) -> str:
        return gear_text(self.items, self.retainer.heads)

    @property
    def terms(self) -> Terms:
        return Engagement.terms_in(self.engagement)


def known_to(member: Membership) -> Q:
    """Whose details a member's pages show: for a player, their own retinue's."""
    return Q() if member.is_gm else in_retinue_of(played_by(member), "engagement__")


def people(
    campaign: Campaign, which: Q, with_secrets: bool, most: int | None = None
) -> list[ExportedPerson]:
    """In the order in which they were added."""
    chosen = Retainer.of(campaign).filter(which)
    secrets = {}
    if with_secrets:
        found = list(
            chosen.values_list(*Retainer.PUBLIC, *SECRETS, "picks", "counted", named=True)[:most]
        )
        secrets = {each.id: each for each in found}
    else:
        found = list(chosen.public()[:most])
    ids = (each.engagement_id for each in found if each.engagement_id)
    engagements = {
        each.id: each for each in with_ids(Engagement.of(campaign).order_by().public(), ids)
    }
    names = {each.id: each.name for each in Employer.of(campaign).party_last().public()}
    held = held_by(campaign, found, for_gm=with_secrets)
    return [
        ExportedPerson(
            retainer,
            served := engagements.get(retainer.engagement_id),
            names[served.employer_id] if served else "",
            names[served.leader_id] if served else "",
            secrets.get(retainer.id),
            held[retainer.id],
        )
        for retainer in found
    ]


def by_employer(campaign: Campaign, served: Iterable[ExportedPerson]) -> list[ExportedPerson]:
    order = {each.id: n for n, each in enumerate(Employer.of(campaign).party_last().public())}
    return sorted(served, key=lambda person: order[person.engagement.employer_id])
