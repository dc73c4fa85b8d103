"""Turning a game's options on and off."""

from collections.abc import Iterable

from campaigns.acts import Draft
from house_rules import updating
from retainers.models import Engagement
from rules.refusal import Refusal
from rules.wording import join_names


def change_switches(act: Draft, switches: Iterable[str]) -> None:
    """An option may bring a score or a field of the sheet, or take one away."""
    old = act.system
    set_switches(act, switches)
    act.system = act.campaign.system
    before, after = (
        (each.sheets.what_a_sheet_may_hold(), each.scores.tracks) for each in (old, act.system)
    )
    if before != after:
        updating.update_for_new_rules(act, old, stretch=False)


def set_switches(act: Draft, switches: Iterable[str]) -> None:
    campaign = act.campaign
    act.change(campaign, switches=sorted(set(switches)))
    if act.system.pay and not campaign.system.pay:
        books = Engagement.of(campaign).on_the_books().with_people()
        if paid := [each.retainer.name for each in books if each.owed or each.wage or each.upkeep]:
            raise Refusal(
                f"Wages would run on unseen. First settle up with {join_names(paid)}, "
                "and set their terms to nothing."
            )
