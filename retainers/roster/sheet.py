"""A retainer's page and menu."""

from typing import Any

from campaigns.models import Campaign
from retainers.models import Engagement, Retainer
from retainers.roster.tags import tags
from rules.wording import signed

ENGAGEMENTS_LISTED = 10


def about(campaign: Campaign, retainer: Retainer) -> dict[str, Any]:
    """Who they are, and what can be done with them."""
    system, engagement = campaign.system, retainer.engagement
    profile = system.retainer_profile(retainer.sheet, retainer.kind)
    active = retainer.in_service and retainer.makes_checks
    late = bool(engagement and engagement.late)
    return {
        "title": retainer.name,
        "retainer": retainer,
        "engagement": engagement,
        "profile": profile,
        "tags": tags(retainer.status, retainer.absence, retainer.hp, profile.hp_max, late),
        "checks": system.checks_for(retainer.kind) if active else [],
        "reasons": [
            (f"{key}.{name}", reason.label, signed(reason.by))
            for key, track in system.tracks_for(retainer.kind).items()
            for name, reason in track.reasons.items()
            if active
        ],
    }


def service_record(campaign: Campaign, retainer: Retainer) -> list[dict[str, Any]]:
    """The latest engagements, each with its terms and its totals."""
    coinage = campaign.system.coinage
    served = Engagement.of(campaign).filter(retainer=retainer).select_related("employer").reverse()
    return [
        {
            "engagement": each,
            "terms": each.terms.describe(coinage),
            "scale": each.pay_percent != 100 and campaign.system.pay_scales.get(each.pay_percent),
            "upkeep": each.upkeep and coinage.show(each.upkeep),
            "payday": each.ended is None
            and campaign.calendar.next_payday(each.payday, campaign.today),
            "earned": coinage.show(each.owed + each.paid),
            "paid": coinage.show(each.paid),
            "owed": coinage.show(abs(each.owed)),
        }
        for each in served[:ENGAGEMENTS_LISTED]
    ]
