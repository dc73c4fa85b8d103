"""A campaign's main pages: their labels, by route."""

from collections.abc import Mapping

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
    "former": "The fallen, and former retainers",
    "import_roster": "Import a spreadsheet",
    "tokens": "API tokens",
}
PLAYER_TABS = {
    "roster": "Retinue",
    "my_pay": "Pay",
    "journal": "Journal",
    "expeditions": "Recaps",
    "party": "Party",
    "rules": "Rules",
}
ABOUT_MONEY = {"expeditions", "ledger", "shares", "my_pay"}


def offered(pages: Mapping[str, str], pays_wages: bool) -> list[tuple[str, str]]:
    return [each for each in pages.items() if pays_wages or each[0] not in ABOUT_MONEY]
