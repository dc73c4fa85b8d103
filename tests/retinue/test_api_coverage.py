"""Whatever a page of a campaign does or shows, the API does or shows too."""

from retinue.api.action_table import ACTIONS
from tests.routes import API_ROUTES, ROUTES, WRITING_ROUTES

RETAINER, EMPLOYER = "/retainers/{retainer_id}", "/employers/{employer_id}"
EXPEDITION, ITEM = "/expeditions/{expedition_id}", "/items/{item_id}"
MEMBER, WEBHOOK = "/members/{member_id}", "/webhooks/{webhook_id}"

WRITES = {
    "/advance": "advance",
    "/archive": "archive",
    "/ask-search": "ask_search",
    "/ask-to-go": "ask_to_go",
    "/damage": "bulk_damage",
    "/dice": "dice_box",
    "/employers": "add_employer",
    f"{EMPLOYER}/arms": "redraw_employer_arms",
    f"{EMPLOYER}/epitaph": "employer_epitaph",
    f"{EMPLOYER}/movement": "movement",
    "/entries": "write_entry write_report",
    "/entries/{entry_id}": "edit_entry",
    "/entries/{entry_id}/remove": "remove_entry",
    "/expeditions": "set_out",
    "/expeditions/settle": "settle_afterwards",
    f"{EXPEDITION}/check": "check_expedition",
    f"{EXPEDITION}/down": "character_down",
    f"{EXPEDITION}/food": "count_food",
    f"{EXPEDITION}/light": "light",
    f"{EXPEDITION}/loot": "add_loot",
    f"{EXPEDITION}/march": "march",
    f"{EXPEDITION}/move-loot": "move_loot",
    f"{EXPEDITION}/put-out": "put_out",
    f"{EXPEDITION}/settle": "settle",
    f"{EXPEDITION}/strike-foe": "strike_foe",
    f"{EXPEDITION}/turns": "pass_turns",
    f"{EXPEDITION}/who": "regroup",
    "/holders/{holder_id}/hand-over": "hand_over",
    "/holders/{holder_id}/items": "equip",
    "/import": "import_roster",
    f"{ITEM}/drop": "drop_item",
    f"{ITEM}/edit": "edit_item",
    f"{ITEM}/put-away": "put_away",
    f"{ITEM}/sell": "sell_item",
    f"{ITEM}/take-up": "take_up",
    f"{ITEM}/use-up": "use_up",
    "/join-requests/approve": "approve_joining",
    "/join-requests/turn-away": "turn_away",
    "/journal/{act_id}/undo": "undo",
    "/members": "invite",
    "/members/read-only-link": "make_watch_link",
    f"{MEMBER}/link": "show_link",
    f"{MEMBER}/remove": "remove_member",
    f"{MEMBER}/seat": "seat",
    f"{MEMBER}/shows": "point_watch_link",
    "/news/{act_id}/read": "mark_read",
    "/places/{place_id}/search": "search",
    "/requests/{request_id}/grant": "roll_for_request",
    "/requests/{request_id}/withdraw": "withdraw_request",
    "/retainers": "enlist",
    f"{RETAINER}/arms": "redraw_arms",
    f"{RETAINER}/ask-bonus": "ask_bonus",
    f"{RETAINER}/ask-dismissal": "ask_dismissal",
    f"{RETAINER}/ask-offer": "ask_offer",
    f"{RETAINER}/ask-order": "ask_order",
    f"{RETAINER}/ask-raise": "ask_raise",
    f"{RETAINER}/attack": "attack",
    f"{RETAINER}/cast": "cast_spell",
    f"{RETAINER}/check": "check",
    f"{RETAINER}/conditions": "add_condition",
    f"{RETAINER}/dead": "mark_dead",
    f"{RETAINER}/end-condition": "end_condition",
    f"{RETAINER}/epitaph": "epitaph",
    f"{RETAINER}/factors": "factors",
    f"{RETAINER}/hp": "hit_points",
    f"{RETAINER}/offer": "offer",
    f"{RETAINER}/restore": "restore_attributes",
    f"{RETAINER}/roll": "roll",
    f"{RETAINER}/roll-again": "roll_again",
    f"{RETAINER}/shift": "shift",
    f"{RETAINER}/spells": "spells",
    f"{RETAINER}/xp": "give_xp",
    "/rules": "edit_rules upload_rules",
    "/rulings/{ruling_id}/answer": "answer",
    "/rulings/{ruling_id}/recover": "recover",
    "/saves": "bulk_save",
    "/split": "shares",
    "/table-link": "renew_table_link",
    "/webhooks": "add_webhook",
    WEBHOOK: "change_webhook",
    f"{WEBHOOK}/remove": "remove_webhook",
    f"{WEBHOOK}/test": "test_webhook",
}
"""The page routes that each POST stands for. The rest are in the API's own `ACTIONS`."""
SAME_FORM_AS = {"dates": "spell_dates"}

READS = {
    "/accounts": "my_pay debt_menu",
    "/clocks": "prep",
    "/employers": "employer_menu",
    f"{EMPLOYER}/absences": "absences",
    f"{EMPLOYER}/company": "company",
    "/expeditions": "expeditions",
    EXPEDITION: "expedition",
    "/fallen": "memorial",
    "/holders/{holder_id}": "stores gear_of item_menu",
    "/journal": "journal act",
    "/ledger": "ledger",
    "/members": "players",
    "/news": "news",
    "/party": "party",
    "/places": "hiring hiring_in",
    "/retainers": "roster former my_hiring",
    RETAINER: "retainer retainer_menu",
    f"{RETAINER}/foundry": "foundry_actor",
    f"{RETAINER}/life": "life",
    "/rules": "rules download_rules",
    "/rulings": "rulings",
    "/webhooks": "webhooks",
}

LEFT_OUT = {
    "A token that could make tokens would outlive being revoked": "tokens make_token revoke_token",
    "A GM whom a token made would outlast it": "set_role",
    "It would end the token that asked for it": "leave_campaign delete_campaign",
    "It is a file or a page to print, of what other routes give": (
        "exports export_campaign roster_csv ledger_csv history_csv print_cards print_party "
        "journal_markdown recap_markdown"
    ),
    "It only leads to another page": "jump shortcuts end_expedition upload_roster",
}
"""And all that is outside a campaign, such as signing in and accounts: a token is for one."""


def named_in(table):
    return {route for routes in table.values() for route in routes.split()}


def test_each_page_route_has_a_twin_in_the_api():
    pages = {route for route, ids in ROUTES.items() if "campaign_id" in ids}
    written = named_in(WRITES) | {action.page for action in ACTIONS.values()}
    written |= {route for route, twin in SAME_FORM_AS.items() if twin in written}
    left_out = named_in(LEFT_OUT)
    assert (pages & WRITING_ROUTES) - left_out == written, "Add a line to ACTIONS, or to WRITES."
    assert pages - WRITING_ROUTES - left_out == named_in(READS), "Name its API route in READS."
    assert left_out <= pages


def test_each_twin_is_a_route_of_the_api():
    twins = {("post", path) for path in WRITES} | {("get", path) for path in READS}
    assert twins - set(API_ROUTES) == set()
