"""What a night does, however the clock was moved: timed conditions end, and spells come back."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts import Draft
from campaigns.acts.signals import finishing
from campaigns.models import Campaign
from retainers.actions import conditions, spells
from retainers.models import Retainer
from rules import limits
from rules.wording import join_names


@receiver(finishing)
def wake(act: Draft, **signal: Any) -> None:
    if act.record.is_undo or not act.changed(Campaign, "today"):
        return
    everyone = [act.own(each) for each in Retainer.of(act.campaign).with_conditions_or_spells()]
    serving = [each for each in everyone if each.in_service]
    conditions.pass_turns(act, serving, limits.TURNS_IN_A_DAY)
    if casters := [each.name for each in serving if spells.give_back(act, each)]:
        act.tell(f"Spells came back to {join_names(casters)}.")
