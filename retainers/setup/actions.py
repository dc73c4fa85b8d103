from collections.abc import Iterable
from uuid import UUID, uuid4

from django.db import transaction

from campaigns.acts import Draft, acting
from campaigns.models import Campaign, Membership, Place, User
from retainers.loyalty import scores
from retainers.models import Employer, Retainer


@transaction.atomic
def found(
    gm: User, name: str, system_key: str, today: int = 1, town: str = "", pk: UUID | None = None
) -> Campaign:
    """Start a campaign, with its party and perhaps its first place."""
    campaign = Campaign.objects.create(
        id=pk or uuid4(), name=name, system_key=system_key, today=today
    )
    Membership.objects.create(campaign=campaign, user=gm, role=Membership.Role.GM)
    with acting(campaign.id, gm) as act:
        act.record.undoable = False
        act.add(Employer(name="The party", is_party=True, sheet=act.system.employer_sheet({})))
        if town:
            act.change(act.campaign, place=act.add(Place(name=town)))
        act.tell(f"{name} began")
    return act.campaign


def change_settings(
    act: Draft, name: str, switches: Iterable[str], loyalty_shown: str, tracks_purses: bool
) -> None:
    campaign = act.campaign
    shown_before = campaign.loyalty_shown
    act.change(
        campaign,
        name=name,
        switches=sorted(switches),
        loyalty_shown=loyalty_shown,
        tracks_purses=tracks_purses,
    )
    act.tell("The campaign’s settings were changed")
    if loyalty_shown != shown_before:
        for retainer in Retainer.of(campaign).exclude(engagement=None):
            scores.publish(act, retainer)
