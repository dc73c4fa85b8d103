"""The forms and buttons of the pages that the API sends by name, under `/actions`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

About = Literal[
    "retainer", "service", "employer", "place", "ruling", "request", "clock", "mark", "roll"
]


class Action(NamedTuple):
    page: str
    """The name of the page's route, whose view does the work and checks the rights."""
    about: About | None
    """What the id in that route is of."""
    summary: str
    flags: Mapping[str, str] = {}
    """The buttons that the view reads by itself, with what each does."""
    among: Literal["chosen", "shown"] | None = None
    """The name under which the view reads a list of ids."""


_IN_PART = {"in_part": "Pay as far as the purse goes."}

_SHEETS = {
    "edit-retainer": Action("edit_retainer", "retainer", "Change a retainer’s sheet."),
    "edit-notes": Action("notes", "retainer", "Change a retainer’s notes."),
    "edit-employer": Action("edit_employer", "employer", "Change a character’s sheet."),
    "make-move": Action("move", "retainer", "Make the `move`, one of the campaign’s `moves`."),
    "move-everyone": Action("move_for_all", None, "Make the `move` for everyone present."),
    "give-order": Action("order", "employer", "Give a company the `order` of one of its buttons."),
}
_SERVICE = {
    "change-terms": Action("terms", "retainer", "Change their wage, share or upkeep."),
    "correct-term": Action("correct_term", "retainer", "Correct the dated term with key `fact`."),
    "correct-dates": Action("spell_dates", "service", "Move the start or end of a service."),
    "add-leave": Action("leave", "retainer", "Send them on leave, or call them back."),
    "stay-behind": Action("stay_behind", "retainer", "Leave them behind."),
    "rejoin": Action("rejoin", "retainer", "Bring them back to the party."),
    "transfer": Action("transfer", "retainer", "Pass them to another employer."),
    "dismiss": Action("dismiss", "retainer", "End their service."),
    "rehire": Action("rehire", "retainer", "Take back someone who has left."),
    "set-away": Action("away", "employer", "Mark a character as away, or as back."),
    "correct-absence": Action(
        "correct_absence", "employer", "Correct the absence with key `fact`."
    ),
    "succession": Action(
        "succession", "employer", "A character dies or retires, and their retinue is settled."
    ),
    "hire-troop": Action("hire_troop", None, "Hire a group of mercenaries."),
    "reinforce": Action("reinforce", "retainer", "Add heads to a group."),
    "casualties": Action("casualties", "retainer", "Take heads from a group."),
    "step-out": Action("step_out", "retainer", "Give one of a group a name and a sheet."),
}
_PAY = {
    "pay-service": Action("pay", "service", "Pay what is owed, for a past service too.", _IN_PART),
    "pay-retinue": Action("pay_retinue", "employer", "Pay all that they owe.", _IN_PART),
    "pay-everyone": Action("pay_everyone", None, "Pay all who are not away.", _IN_PART),
    "give-bonus": Action("bonus", "service", "Give a bonus."),
    "pay-for-gear": Action("gear", "service", "Spend a sum on their gear."),
    "earn-fee": Action("fee", "service", "Add a fee to what they are owed."),
    "forgive": Action("forgive", "service", "Write off what is owed."),
    "pay-back": Action("pay_back", "service", "Take back what was paid ahead."),
    "change-purse": Action("purse", "employer", "Put money in a purse, or take it out."),
}
_HIRING = {
    "add-place": Action("add_place", None, "Add a place to hire in."),
    "edit-place": Action("edit_place", "place", "Change a place’s name or size."),
    "travel": Action("travel", "place", "Move the party there."),
    "add-candidate": Action("add_candidate", "place", "Write in a candidate."),
    "edit-candidate": Action("edit_candidate", "retainer", "Change a candidate."),
    "reveal-candidate": Action("reveal", "retainer", "Show a candidate to the players."),
    "reveal-candidates": Action(
        "reveal_all", "place", "Show all who wait there, or those `among` them.", among="shown"
    ),
    "hide-candidate": Action("hide", "retainer", "Hide a candidate from the players."),
    "pass-over": Action("pass_over", "retainer", "Take a candidate off the list."),
    "mend-mark": Action("mend", "mark", "A place no longer holds this against the party."),
    "clear-name": Action("clear_name", None, "Empty the reputation clock."),
}
_MANY = {
    "check-retinue": Action("check_retinue", "employer", "The `check`, for their retinue."),
    "check-everyone": Action("check_everyone", None, "The `check`, for everyone present."),
    "check-several": Action("bulk_check", None, "The `check`, for each.", among="chosen"),
    "tag-several": Action("bulk_condition", None, "Give each a condition.", among="chosen"),
    "pay-several": Action("bulk_pay", None, "Pay each what is owed.", _IN_PART, "chosen"),
    "shift-several": Action("bulk_shift", None, "Shift a score of each.", among="chosen"),
    "factor-several": Action("bulk_factors", None, "Pick factors for each.", among="chosen"),
    "transfer-several": Action("bulk_transfer", None, "Transfer each.", among="chosen"),
    "dismiss-several": Action("bulk_dismiss", None, "Dismiss each.", among="chosen"),
    "leave-several-behind": Action(
        "bulk_absence", None, "Leave each behind.", {"back": "Bring them back instead."}, "chosen"
    ),
    "answer-alike": Action(
        "answer_alike",
        "ruling",
        "Answer it and all that ask the same, or those `among` them.",
        among="shown",
    ),
}
_CAMPAIGN = {
    "grant-with-changes": Action(
        "grant_request",
        "request",
        "Grant a player’s request by its full form. A search needs `source`, and an order `check`.",
    ),
    "reveal-roll": Action("reveal_roll", "roll", "Show a roll to the players."),
    "write-prep": Action("prepare", None, "Change the note for the next game session."),
    "between-sessions": Action("between_sessions", None, "Tick each front that was not touched."),
    "add-clock": Action("add_clock", None, "Add a progress clock."),
    "edit-clock": Action("edit_clock", "clock", "Change a clock."),
    "tick-clock": Action("tick", "clock", "Fill a segment.", {"back": "Empty one instead."}),
    "touch-front": Action(
        "touch", "clock", "Mark a front as touched.", {"untouched": "Clear the mark instead."}
    ),
    "retire-clock": Action("retire_clock", "clock", "Put a clock away."),
    "roll-opposed": Action(
        "opposed",
        None,
        "An opposed check. A `goal` starts a contest, and `contest`, a clock’s id, continues one.",
    ),
    "change-settings": Action("settings", None, "Change the campaign’s name and options."),
    "change-calendar": Action("calendar", None, "Change the months, the week or today’s date."),
}

ACTIONS = _SHEETS | _SERVICE | _PAY | _HIRING | _MANY | _CAMPAIGN
"""A name is part of the API, and stays when its page's route is renamed."""
