"""A campaign's main pages: their labels, by route."""

from collections.abc import Mapping
from typing import NamedTuple

from campaigns.models import Membership

GM_TABS = {
    "roster": "Roster",
    "hiring": "Hiring",
    "expeditions": "Expeditions",
    "ledger": "Ledger",
    "shares": "Shares",
    "prep": "Prep",
    "journal": "Journal",
    "rules": "Rules",
    "players": "Players",
    "exports": "In and out",
    "settings": "Settings",
}
BEHIND_TABS = {
    "rulings": "Needs a ruling",
    "stores": "Everyone’s gear",
    "memorial": "The roll of the fallen",
    "former": "The fallen, and former retainers",
    "import_roster": "Import a spreadsheet",
    "tokens": "API tokens",
    "webhooks": "Post to Discord",
}
PLAYER_TABS = {
    "roster": "Retinue",
    "party": "Party",
    "my_hiring": "Hiring",
    "my_pay": "Pay",
    "journal": "Journal",
    "expeditions": "Recaps",
    "rules": "Rules",
}
FURTHER = {"expeditions", "rules"}
"""A player's phone has no room for these tabs, and reaches them from the party's page."""
ABOUT_MONEY = {"expeditions", "ledger", "shares", "my_pay"}
TAB_OF_PAGE = {
    "import_roster": "exports",
    "tokens": "exports",
    "webhooks": "settings",
    "add_webhook": "settings",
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
    "life": "journal",
    "memorial": "journal",
    "retainer": "roster",
    "former": "roster",
    "stores": "roster",
    "gear_of": "roster",
}


class Tab(NamedTuple):
    route: str
    label: str
    is_current: bool
    is_further: bool


def tabs(member: Membership, route: str) -> list[Tab]:
    """The tabs that this member sees above the page of `route`."""
    pages = offered(GM_TABS if member.is_gm else PLAYER_TABS, bool(member.campaign.system.pay))
    current, further = TAB_OF_PAGE.get(route, route), () if member.is_gm else FURTHER
    return [Tab(name, label, name == current, name in further) for name, label in pages]


def offered(pages: Mapping[str, str], pays_wages: bool) -> list[tuple[str, str]]:
    return [each for each in pages.items() if pays_wages or each[0] not in ABOUT_MONEY]
