"""Scores that are sums of standing factors: picking the factors, and keeping the sums true.

No action moves such a score for a factor. As each act finishes, `recount` compares what the facts
now give with what was last counted, and posts the difference. The rest of the score is its shifts.
So a check that is rolled within an act reads a sum as it stood when the act began.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from campaigns.acts import Draft, action
from campaigns.acts.signals import finishing
from campaigns.models import Act, Campaign
from campaigns.models.batches import BATCH
from retainers import sums
from retainers.actions import scores
from retainers.actions.preconditions import require_running
from retainers.actions.retinues import own_rows
from retainers.models import Employer, Engagement, Retainer, ScoreEvent
from rules.factors import Line, Picks
from rules.refusal import Refusal
from rules.wording import join_names, signed

_OF_A_SPELL = ("began", "ended", "employer", "leader", "late", "due_since", "voided")


@action(Act.Kind.CHECK)
def pick(
    act: Draft, engagements: Sequence[Engagement], picks: Mapping[str, Picks]
) -> list[Engagement]:
    """Returns those for whom it changes anything.

    `picks` goes by score. An empty pick clears a factor, and one that is left out stays.
    """
    changed = []
    for engagement in engagements:
        retainer = require_running(engagement).retainer
        merged = dict(retainer.picks)
        for key in picks.keys() & act.system.scores.sums_for(retainer.kind):
            both = {**merged.pop(key, {}), **picks[key]}
            if kept := {factor: grade for factor, grade in both.items() if grade}:
                merged[key] = kept
        if merged != retainer.picks:
            act.change(retainer, picks=merged)
            changed.append(engagement)
    if changed:
        act.tell_gm(f"Factors were set for {join_names([e.retainer.name for e in changed])}")
    return changed


@receiver(finishing)
def recount(act: Draft, **signal: Any) -> None:
    """Bring up to date every sum that this act bears on."""
    system = act.campaign.system  # An undo may have just put other rules back.
    if act.retraces or not system.scores.sums:
        return
    opened = {(each.retainer_id, each.track) for each in act.added(ScoreEvent) if each.opening}
    moved = defaultdict(list)
    for each in sums.work_out(system, _affected_spells(act), act.campaign.today):
        retainer, counted = each.engagement.retainer, each.counted
        if counted == each.lines:
            continue
        track = system.scores.tracks[each.key]
        if act.record.is_undo:
            # No undo is ever undone, so a line that one posted would outlive its cause.
            raise Refusal(
                f"Later acts build on it: {retainer}’s {track.label.lower()} counts them too. "
                "Undo those first, from the latest back, or correct this one with a new act."
            )
        # A score that was typed or imported is the total already.
        moves = [] if counted is None else list(_differences(counted, each.lines))
        scores.count(act, each.engagement, each.key, each.lines, moves)
        if retainer.makes_checks and (retainer.id, each.key) not in opened:
            for move in moves:
                moved[f"{track.label} {signed(move.adds)} ({move.label})"].append(retainer.name)
    for what, names in moved.items():
        act.tell_gm(f"{join_names(names)}: {what}")


def _differences(before: sums.Lines, after: sums.Lines) -> Iterator[Line]:
    for name in {**after, **before}:
        old, new = before.get(name), after.get(name)
        if by := (new.adds if new else 0) - (old.adds if old else 0):
            yield Line(new.label if new else f"{before[name].label}, no longer", by)


def _affected_spells(act: Draft) -> list[Engagement]:
    """All the spells of each retainer whose facts have moved, as the act leaves them."""
    moved = [*act.added(Engagement), *act.changed(Engagement, *_OF_A_SPELL)]
    people = {each.retainer_id for each in moved}
    people.update(each.id for each in act.changed(Retainer, "kind", "picks", "counted"))
    leaders = {each.id for each in act.changed(Employer, "sheet")}
    found = Engagement.of(act.campaign).select_related("retainer", "leader")
    if act.changed(Campaign, "today", "house_json") or len(people) > BATCH:
        # One who returns to service in this act is not yet stored as serving.
        stored = list(found if moved else sums.stored_spells(act.campaign))
    elif people or leaders:
        stored = list(
            found.filter(Q(retainer__in=people) | Q(retainer__engagement__leader__in=leaders))
        )
    else:
        return []
    spells = [each for each in dict.fromkeys([*map(act.own, stored), *moved]) if not each.voided]
    retainers = own_rows(act, Retainer, (each.retainer for each in stored), people)
    led_by = {each.leader_id for each in spells}
    employers = own_rows(act, Employer, (each.leader for each in stored), led_by)
    for each in spells:
        each.retainer, each.leader = retainers[each.retainer_id], employers[each.leader_id]
    return spells
