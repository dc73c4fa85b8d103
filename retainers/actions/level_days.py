"""Noting the day on which a retainer gains a level, by whatever path."""

from typing import Any

from django.dispatch import receiver

from campaigns.acts import Draft
from campaigns.acts.signals import finishing
from retainers.models import Retainer


@receiver(finishing)
def date_new_levels(act: Draft, **signal: Any) -> None:
    if act.record.is_undo:
        return
    level_on = act.system.sheets.level
    for retainer in act.changed(Retainer, "sheet"):
        if not retainer.engagement_id or (before := act.public_before(retainer, "sheet")) is None:
            continue
        was, now = level_on(before), level_on(retainer.sheet)
        if was != now:
            kept = [[level, day] for level, day in retainer.level_days if level <= now]
            gained = [[level, act.today] for level in range(was + 1, now + 1)]
            act.change(retainer, level_days=kept + gained)
