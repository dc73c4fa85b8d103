"""A retainer's page and menu."""

from collections.abc import Iterator
from typing import Any

from campaigns.models import Campaign
from retainers.actions import rulings
from retainers.actions.dated_terms import listed_terms, rate_name
from retainers.models import Engagement, Retainer
from rules.moves import no_fields
from rules.system import System
from rules.wording import signed

ENGAGEMENTS_LISTED = 50


def sheet_context(campaign: Campaign, retainer: Retainer) -> dict[str, Any]:
    """Who they are, and what can be done with them."""
    system, engagement = campaign.system, retainer.engagement
    profile = system.sheets.retainer_profile(retainer.sheet, retainer.kind)
    active = retainer.in_service and retainer.makes_checks
    motives = (("Goal", retainer.goal), ("Fear", retainer.fear), ("Tie", retainer.tie))
    return {
        "title": retainer.name,
        "retainer": retainer,
        "engagement": engagement,
        "profile": profile,
        "checks": system.scores.checks_for(retainer.kind) if active else [],
        "reasons": {
            key: [
                (f"{key}.{name}", each.label, signed(each.by))
                for name, each in track.reasons.items()
            ]
            for key, track in system.scores.tracks_for(retainer.kind).items()
            if active
        },
        "moves": list(_moves(system, engagement)) if retainer.in_service and engagement else [],
        "dated_terms": listed_terms(system, retainer.facts),
        "motives": [(label, text) for label, text in motives if text],
    }


def _moves(system: System, engagement: Engagement) -> Iterator[tuple[str, str, bool]]:
    """Those on offer: key, label, and whether one click makes it."""
    situation = rulings.situation(engagement)
    for key, move in system.moves.items():
        if move.offered(situation):
            yield key, move.label, move.field_specs is no_fields


def service_record(campaign: Campaign, retainer: Retainer) -> list[dict[str, Any]]:
    """The latest engagements, each with its terms and its totals."""
    served = Engagement.of(campaign).filter(retainer=retainer).select_related("employer")
    coinage = campaign.system.coinage
    return [
        {
            "engagement": each,
            "terms": each.terms.describe(coinage),
            "scale": each.pay_percent != 100 and rate_name(campaign.system, each.pay_percent),
            "upkeep": each.upkeep and coinage.show(each.upkeep),
            "payday": each.ended is None
            and campaign.calendar.next_payday(each.payday, campaign.today),
            "earned": coinage.show(each.earned),
            "paid": coinage.show(each.paid),
            "owed": coinage.show(abs(each.owed)),
        }
        for each in served.reverse()[:ENGAGEMENTS_LISTED]
    ]
