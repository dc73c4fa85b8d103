"""Who is with the party, and who is safe in town."""

from collections.abc import Iterable

from django.db.models import F

from campaigns.acts import Draft
from campaigns.models import Campaign
from retainers.models import Employer, Engagement, Expedition, Participant


def with_the_party(campaign: Campaign, engagements: Iterable[Engagement]) -> list[Engagement]:
    """Those who are present. While an expedition is under way, that is only those who are out."""
    out = set(Participant.of(campaign).out().values_list("retainer", flat=True))
    return [
        each for each in engagements if each.is_present and (not out or each.retainer_id in out)
    ]


def retainers_on(expedition: Expedition) -> list[Engagement]:
    """The latest engagement of each who went and has not been sent home, alive or not."""
    went = Participant.objects.filter(expedition=expedition.id, went=True).values("retainer")
    theirs = Engagement.of(expedition.campaign_id).filter(retainer__in=went)
    return theirs.filter(retainer__engagement=F("id")).with_people()


def characters_on(expedition: Expedition) -> list[Employer]:
    went = Participant.objects.filter(expedition=expedition.id, went=True).values("employer")
    return list(Employer.of(expedition.campaign_id).filter(id__in=went))


def as_they_stand(act: Draft, engagements: Iterable[Engagement]) -> list[Engagement]:
    """The act's own copies, with the changes that it has made to them and to their people."""
    owned = [act.own(each) for each in engagements]
    for each in owned:
        each.retainer, each.employer = act.own(each.retainer), act.own(each.employer)
    return owned
