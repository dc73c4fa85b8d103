"""Groups of retainers: hiring, reinforcing, casualties, and one stepping out."""

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers import sums
from retainers.actions import arrivals, belongings, check_setup, departures, rulings, sheets, wages
from retainers.actions.engagements import Position, as_of_text, day_of_service
from retainers.actions.preconditions import require_running
from retainers.models import Engagement, Expedition, Participant, Retainer
from rules import history
from rules.capabilities.recruiting import Troop
from rules.effects import Answer, Ask, MakeCheck
from rules.history import Fact
from rules.refusal import Refusal


@action(Act.Kind.SERVICE)
def hire_troop(act: Draft, troop: Troop, post: Position, heads: int, name: str = "") -> Retainer:
    return arrivals.enlist(
        act,
        name or troop.label,
        post,
        troop.kind,
        troop.sheet,
        starting=troop.scores,
        heads=heads,
        gear=troop.gear,
    )


@action(Act.Kind.SERVICE)
def reinforce(act: Draft, engagement: Engagement, heads: int, day: int | None = None) -> None:
    group = require_running(engagement).retainer
    act.tell(
        f"{group} gained {heads:,}, and now number {group.heads + heads:,}{as_of_text(act, day)}"
    )
    belongings.equip_reinforcements(act, group, heads)
    _recount(act, engagement, heads, day)


@action(Act.Kind.SERVICE)
def take_casualties(
    act: Draft, engagement: Engagement, heads: int, day: int | None = None, new_fight: bool = True
) -> None:
    """The first deaths in a fight call for a check, and so does falling to half strength."""
    group, before = require_running(engagement).retainer, engagement.retainer.heads
    day = day_of_service(act, engagement, day)
    if heads > (then := before - history.heads_gained(group.facts, after=day)):
        raise Refusal(
            f"There {'are' if day == act.today else 'were'} only {then:,} of them.", "heads"
        )
    if heads == then == before:
        departures.die(act, engagement, day, note="to the last one")
        return
    act.tell(f"{group} lost {heads:,}, and now number {before - heads:,}{as_of_text(act, day)}")
    _recount(act, engagement, -heads, day)
    belongings.count_the_fallen(act, engagement, heads)
    sheets.reset_group_hit_points(act, group)
    departures.record_deaths_against_party(act, engagement, heads)
    if day < act.today:
        return
    check_setup.join_fight(act, group, new_fight)
    if is_first_death := not group.fight["strength"]:
        act.change(group, fight=group.fight | {"strength": before})
    halved = 2 * group.heads <= group.fight["strength"] < 2 * before
    check = act.system.scores.battle_check(group.kind) if group.makes_checks else None
    if (
        check
        and (halved or (is_first_death and check.at_first_death))
        and group.fight["passes"] != check.enough_passes
    ):
        why = "are at half strength" if halved else "have had their first death"
        options = tuple(check.at_half_strength.items())
        roll = Answer(label=check.title, effects=(MakeCheck(check=check.key, options=options),))
        text = f"{why}, which calls for a check."
        rulings.open_ruling(
            act, engagement, Ask(topic="", text=text, answers=(roll, Answer(label="Waive")))
        )


@action(Act.Kind.SERVICE)
def step_out(act: Draft, engagement: Engagement, name: str, kind: str, post: Position) -> Retainer:
    """One of a group becomes a retainer in their own right, where it is and on its terms."""
    group = require_running(engagement).retainer
    if group.heads == 1:
        raise Refusal(f"{group} is a single person already.")
    act.tell(f"{name} stepped out of {group}, who now number {group.heads - 1:,}")
    _recount(act, engagement, -1, None)
    summed = act.system.scores.sums_for(kind)
    one = arrivals.enlist(
        act,
        name,
        post,
        kind,
        act.system.sheets.one_of(group.sheet),
        starting=group.scores,
        facts=history.facts_carried_over(group.facts, act.today),
        picks=group.picks,
        conditions=group.conditions,
        level_gains=group.level_gains,
        counted={key: group.counted[key] for key in group.counted.keys() & summed},
    )
    assert one.engagement
    belongings.part_with(act, group, one, of=group.heads + 1)
    if summed:
        served = sums.days_served(wages.spells(act, engagement), act.today)
        act.change(one.engagement, served_in_group=served[group.id, post.employer.id])
    arrivals.carry_over(act, engagement, one.engagement, group.absence)
    out_with_it = Participant.of(act.campaign).out().filter(retainer=group)
    for expedition in Expedition.of(act.campaign).filter(id__in=out_with_it.values("expedition")):
        act.rely_on(expedition, "ended")
        act.add(Participant(expedition=expedition, retainer=one, engagement=one.engagement))
    return one


def _recount(act: Draft, engagement: Engagement, by: int, day: int | None) -> None:
    change = Fact("heads", day_of_service(act, engagement, day), by)
    wages.record(act, engagement, history.add(engagement.retainer.facts, change))
