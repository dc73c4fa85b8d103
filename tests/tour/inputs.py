"""What each route needs: the row that it is about, its query, and what is typed into its form."""

from retainers.actions import dated_terms
from retainers.models import Participant

LEFT_OUT = {
    "They are for someone who is signed out, or who holds a link": (
        *("account_login", "account_signup", "account_inactive", "account_set_password"),
        *("account_reset_password", "account_reset_password_done"),
        *("account_reset_password_from_key", "account_reset_password_from_key_done"),
        *("sign_in_by_link", "sign_up_by_link", "confirm_address", "set_up", "join", "watch"),
        *("join_table", "waiting"),
    ),
    "They write what is not game state, so no undo puts it back": (
        *("invite", "seat", "remove_member", "set_role", "show_link", "leave_campaign"),
        *("make_watch_link", "point_watch_link", "make_token", "revoke_token", "mark_read"),
        *("archive", "delete_campaign", "restore_campaign", "sample"),
        *("add_webhook", "change_webhook", "test_webhook", "remove_webhook"),
        *("renew_table_link", "approve_joining", "turn_away"),
        *("invite_gm", "revoke_invitation", "set_disabled"),
    ),
    "It is a picture, which a browser keeps": ("arms",),
    "They only lead to another route": ("upload_roster", "end_expedition"),
    "They read a long file, which the benchmark times apart": ("import_campaign",),
    "They belong to a long import or export": ("job", "job_file", "cancel_job"),
}
API_WITHOUT_ACTS = ("/webhooks", "/table-link", "/join-requests", "/news", "/members", "/archive")

EXPORTS = (
    *("export_campaign", "ledger_csv", "history_csv", "roster_csv", "print_cards", "print_party"),
    *("journal_markdown", "recap_markdown"),
)
PLAYERS_PAGES = (
    "roster",
    "my_pay",
    "my_hiring",
    "news",
    "journal",
    "party",
    "expeditions",
    "rules",
    "exports",
    "life",
    "memorial",
)
SEARCHES = {
    "roster": "q=a&sort=score",
    "hiring": "q=a&sort=name",
    "journal": "q=barrow",
    "ledger": "kind=bonus&since=5&until=200",
    "jump": "q=ta",
}

_UNDER_WAY = (
    *("settle", "check_expedition", "regroup", "march", "character_down", "pass_turns", "light"),
    *("put_out", "count_food", "add_loot", "move_loot", "strike_foe"),
)
ABOUT = {
    **dict.fromkeys(("offer", "edit_candidate", "reveal", "pass_over"), "candidate"),
    **dict.fromkeys(("reinforce", "casualties", "step_out"), "group"),
    **dict.fromkeys(_UNDER_WAY, "open expedition"),
    "hide": "revealed candidate",
    "ask_offer": "revealed candidate",
    "roll_again": "undecided",
    "rehire": "dead",
    "epitaph": "dead",
    "employer_epitaph": "dead character",
    "put_away": "item in use",
    "recover": "recovery",
    "rejoin": "absentee",
    "travel": "elsewhere",
}
"""The stage's row for a route's last id, where it is not the usual one."""

_NEWCOMERS = ("enlist", "add_employer", "add_candidate", "add_place", "add_clock", "step_out")
_EDITS = (
    "edit_retainer",
    "edit_candidate",
    "edit_employer",
    "edit_place",
    "edit_clock",
    "edit_item",
)
_CHECKS = (
    "check",
    "check_retinue",
    "check_everyone",
    "bulk_check",
    "check_expedition",
    "/expeditions/{expedition_id}/check",
)
_DEBTS = (
    *("pay", "pay_retinue", "pay_everyone", "bulk_pay", "pay_back", "fee", "forgive"),
    *("terms", "correct_term", "/pay", "/retainers/{retainer_id}/pay"),
    *("/retainers/{retainer_id}/pay-back", "ask_raise", "/retainers/{retainer_id}/ask-raise"),
)
_SUMS = ("bonus", "gear", "fee", "pay_back", "purse")
_TYPED = {
    **{route: {"name": "Newcomer"} for route in _NEWCOMERS},
    **{route: {"name": "Renamed"} for route in (*_EDITS, "settings")},
    **{route: {"amount": 1, "memo": "A thing"} for route in _SUMS},
    **{route: {"heads": 2} for route in ("reinforce", "casualties")},
    **{route: {"by": -1, "reason": "A slight"} for route in ("shift", "bulk_shift")},
    **{route: {"coins": 900} for route in ("settle", "settle_afterwards")},
    **{route: {"began": 0} for route in ("dates", "spell_dates")},
    **{route: {"choice": 0} for route in ("answer", "answer_alike")},
    **{route: {"text": "It rained."} for route in ("write_entry", "write_report", "edit_entry")},
    **{route: {"epitaph": "Missed."} for route in ("epitaph", "employer_epitaph")},
    "add_loot": {"found": "200, a ruby 50, 4 ghouls 100 xp"},
    "advance": {"days": 1},
    "ask_bonus": {"amount": 1},
    "ask_order": {"words": "open the tomb"},
    "ask_raise": {"wage": 9000},
    "count_food": {"stop": 1},
    "march": {"to": "rear"},
    "movement": {"movement": 35},
    **{route: {"name": "dazed"} for route in ("add_condition", "bulk_condition")},
    "bulk_damage": {"damage": "1"},
    "cast_spell": {"cast": "1 Sleep"},
    "dice_box": {"formula": "2d6+1"},
    "end_condition": {"name": "muddy"},
    "spells": {"level_1": "Light"},
    "calendar": {"week": 8},
    "correct_absence": {"strike": "on"},
    "correct_term": {"value": 7},
    "edit_rules": {"name_0": "mite"},
    "equip": {"item": "Chalk", "item_2": "3 candles"},
    "sell_item": {"amount": 1},
    "give_xp": {"xp": 10},
    "hit_points": {"hp": "-1"},
    "opposed": {"first_name": "Newcomer", "goal": 3},
    "notes": {"notes": "A note"},
    "prepare": {"thread": "A thread"},
    "shares": {"hoard": 900},
    "terms": {"wage": 7},
}


def lacks(system, route):
    """Whether this game has no use for a route."""
    needs = [
        (system.companies, ("company", "order", "/employers/{employer_id}/company")),
        (_basic_figures(system), ("foundry_actor", "/retainers/{retainer_id}/foundry")),
        (system.scores.checks, (*_CHECKS, "reveal_roll", "/retainers/{retainer_id}/check")),
        (system.scores.tracks, ("shift", "bulk_shift", "/retainers/{retainer_id}/shift")),
        (system.scores.sums, ("factors", "bulk_factors", "/retainers/{retainer_id}/factors")),
        (system.pay, _DEBTS),
        (
            system.advancement and system.advancement.for_retainers,
            ("give_xp", "/retainers/{retainer_id}/xp"),
        ),
        (system.recruiting.troops, ("hire_troop",)),
        (system.moves, ("move",)),
        (system.opposition, ("opposed",)),
        (system.encounters, ("/budgets",)),
        (_attack(system), ("attack", "/retainers/{retainer_id}/attack")),
        (system.rolls.has_checks, ("roll", "/retainers/{retainer_id}/roll")),
        (system.rolls.has_saves, ("bulk_save", "/saves")),
        (system.rolls.spell_levels, ("spells", "/retainers/{retainer_id}/spells")),
        (system.rolls.wound_save, ("restore_attributes", "/retainers/{retainer_id}/restore")),
        ([move for move in system.moves.values() if move.for_everyone], ("move_for_all",)),
        (system.hiring, ("roll_again", "/retainers/{retainer_id}/roll-again")),
        (system.hiring and system.hiring.causes, ("mend",)),
        (system.hiring and system.hiring.reputation_clock, ("clear_name",)),
    ]
    return any(route in routes and not offered for offered, routes in needs)


def _basic_figures(system):
    return system.sheets.basic_figures(system.sheets.retainer_sheet({}), "retainer")


def _attack(system):
    return system.rolls.attack(system.sheets.retainer_sheet({}), "retainer", None)


def _first_check(stage):
    retainer = stage.rows["retainer_id"]
    return {"check": next(iter(stage.system.rolls.checks(retainer.sheet, retainer.kind)), "")}


def query(stage, route):
    system = stage.system
    match route:
        case _ if route in _CHECKS:
            return {"check": next(iter(system.scores.checks))}
        case "search":
            return {"source": next(iter(system.recruiting.sources))}
        case "move":
            return {"move": next(k for k, move in system.moves.items() if not move.for_everyone)}
        case "move_for_all":
            return {"move": next(key for key, move in system.moves.items() if move.for_everyone)}
        case "correct_term":
            facts = stage.rows["retainer_id"].facts
            return {"fact": dated_terms.key_of(next(f for f in facts if f.term == "wage"))}
        case "correct_absence":
            return {"fact": dated_terms.key_of(stage.rows["employer_id"].facts[-1])}
        case "march" | "character_down":
            return {"who": stage.rows["employer_id"].pk}
        case "move_loot":
            return {"item": stage.rows["find"].pk}
        case "order":
            return {"order": "next_round"}
        case "edit_rules":
            return {"section": "coins"}
        case "tools_opposed":
            return {"go": 1, "first_ability": 2, "second_mastery": 1}
        case "tools_budget":
            return {"go": 1, "stage": "veteran", "difficulty": "hard", "party": 4, "elites": 2}
        case "tools_check":
            return {"go": 1}
    return {}


def ticks(stage, route):
    """The rows of the roster that are ticked, for a route that is about several."""
    return {"chosen": [each.id.hex for each in stage.retinue]} if route.startswith("bulk_") else {}


def typed(stage, route):
    if route in ("roll", "bulk_save"):
        return _first_check(stage)
    if route == "regroup":
        return {"going": [each.retainer_id.hex for each in stage.retinue]}
    if route == "move_loot":
        return {"to": stage.rows["employer_id"].pk}
    if route == "hand_over":
        return {"to": stage.rows["employer_id"].pk, "items": stage.rows["item_id"].pk.hex}
    if route == "upload_rules":
        stage.send("edit_rules")
        stage.gm.get(stage.url("download_rules"))
        text = stage.gm.text
        stage.undo()
        return {"text": text}
    return _picks(stage) if route in ("factors", "bulk_factors") else _TYPED.get(route, {})


def _picks(stage):
    sums = stage.system.scores.sums.items()
    return {spec.key: spec.choices[1][0] for key, track in sums for spec in track.pick_specs(key)}


def api_body(stage, path):
    employer = str(stage.rows["employer_id"].pk)
    retinue = {"retainers": [str(each.retainer_id) for each in stage.retinue]}
    bodies = {
        "roll": _first_check(stage),
        "saves": retinue | _first_check(stage),
        "damage": retinue | {"damage": 1},
        "dice": {"formula": "2d6+1"},
        "conditions": {"name": "dazed"},
        "end-condition": {"name": "muddy"},
        "spells": {"names": {"1": ["Light"]}},
        "cast": {"name": "Sleep"},
        "employers": {"name": "Newcomer"},
        "retainers": {"name": "Newcomer", "employer": employer},
        "search": query(stage, "search"),
        "offer": {"employer": employer},
        "shift": {"by": -1, "reason": "A slight"},
        "factors": {"factors": _picks(stage)},
        "hp": {"hp": "-1"},
        "items": {"item": "Chalk"} | ({"price": "1"} if stage.system.pay else {}),
        "hand-over": {"to": employer, "items": {str(stage.rows["item_id"].pk): 1}},
        "edit": {"name": "Renamed"},
        "sell": {"amount": "1"},
        "advance": {"days": 1},
        "rules": {"sections": {"name": {"name": "Our own game"}}},
        "split": {"hoard": "900"},
        "xp": {"xp": 10},
        "bonus": {"amount": "1"},
        "pay-back": {"amount": "1"},
        "who": {"leaving": [employer]},
        "march": {"who": employer, "row": "rear"},
        "movement": {"movement": 35},
        "down": {"who": employer},
        "food": {"counted": False},
        "loot": {"found": "200, a ruby 50, 4 ghouls 100 xp"},
        "move-loot": {"item": str(stage.rows["find"].pk), "to": employer},
        "strike-foe": {"name": "Rats", "xp": 5},
        "check": {"check": next(iter(stage.system.scores.checks), "")}
        if "expedition" in path
        else {},
        "answer": {"choice": 0},
        "ask-search": query(stage, "search"),
        "ask-order": {"words": "open the tomb"},
        "ask-bonus": {"amount": "1"},
        "ask-raise": {"wage": "9000"},
        "entries": {"text": "It rained."},
        "{entry_id}": {"text": "It poured."},
        "epitaph": {"epitaph": "Missed."},
        "import": {"text": "Newcomer"},
    }
    return bodies.get(path.rpartition("/")[2], {}) | {"overrule": True}


def people_in(stage, route):
    """How many people an act on many is about. 0 for an act on one row."""
    match route:
        case "advance" | "pay_everyone" | "shares":
            return len(stage.serving)
        case "/advance" | "/pay" | "/split":
            return len(stage.serving)
        case "set_out" | "settle_afterwards" | "/expeditions" | "/expeditions/settle":
            return len(stage.serving) - len(stage.retinue)  # The retinue is out already.
        case "settle" | "check_expedition" | "check_everyone" | "move_for_all":
            return Participant.objects.filter(expedition=stage.rows["open expedition"]).count()
        case "/expeditions/{expedition_id}/settle" | "/expeditions/{expedition_id}/check":
            return Participant.objects.filter(expedition=stage.rows["open expedition"]).count()
        case "/saves" | "/damage":
            return len(stage.retinue)
        case "check_retinue" | "pay_retinue" | "away" | "correct_absence" | "succession":
            return len(stage.retinue)
    return len(ticks(stage, route).get("chosen", ()))
