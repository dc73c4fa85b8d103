"""The clock and the tabs at the top of a campaign's pages."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Campaign, Membership
from campaigns.web.fragments import stencil
from campaigns.web.links import link
from retainers.display.tabs import GM_TABS, PLAYER_TABS, offered

register = template.Library()

WITHIN = {
    "import_roster": "exports",
    "tokens": "exports",
    "journal_markdown": "journal",
    "recap_markdown": "expeditions",
    "edit_rules": "rules",
    "upload_rules": "rules",
    "company": "roster",
    "expedition": "expeditions",
    "settle": "expeditions",
    "settle_afterwards": "expeditions",
    "hiring_in": "hiring",
    "act": "journal",
    "retainer": "roster",
    "former": "roster",
}


class Bar(NamedTuple):
    campaign: UUID
    name: str
    game: str
    place: str
    pays_wages: bool


@register.simple_tag
def clock_bar(campaign: Campaign) -> SafeString:
    system, place = campaign.system, campaign.place.name if campaign.place else ""
    bar = Bar(campaign.id, campaign.name, system.name, place, bool(system.pay))
    return stencil("clock_bar.html", bar, date=campaign.date, today=str(campaign.today))


@register.simple_tag
def tabs(member: Membership, route: str, query: str) -> SafeString:
    return _tabs(
        member.campaign_id,
        member.is_gm,
        bool(member.campaign.system.pay),
        WITHIN.get(route, route),
        query,
    )


@lru_cache(maxsize=256)
def _tabs(campaign: UUID, is_gm: bool, pays_wages: bool, current: str, query: str) -> SafeString:
    return format_html_join(
        "",
        '<a href="{}"{}>{}</a>',
        (
            (
                link(name, campaign) + query,
                SafeString(' aria-current="page"' * (name == current)),
                label,
            )
            for name, label in offered(GM_TABS if is_gm else PLAYER_TABS, pays_wages)
        ),
    )
