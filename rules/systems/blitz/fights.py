"""The course of a fight, and what can be done once in each."""

from rules.companies import Call, Member, Outcome
from rules.effects import Effect, Resheet, SetHitPoints
from rules.field_specs import FieldSpec
from rules.refusal import Refusal
from rules.systems.blitz.muster import Fight, Muster, State
from rules.wording import counted, listed

ELSEWHERE = ("other", "Someone outside the Company’s Retainers")


def start(muster: Muster, call: Call) -> Outcome:
    """Anyone who has been transferred out of an ally's fight is still in the middle of it."""
    muster.between_fights()
    muster.state.fight, muster.state.downtime, muster.state.rolls = Fight(), False, []
    for state in muster.company.allied_states:
        if theirs := State.model_validate(state).fight:
            for key in filter(theirs.knows, muster.members):
                muster.fight.take_in(key, theirs)
    return muster.outcome(f"{muster.company.name}’s Company went into a fight")


def next_round(muster: Muster, call: Call) -> Outcome:
    """Whoever let a whole round go by without a turn loses what was to last until it."""
    fight, dropped = muster.fight, _drop_rolls(muster)
    idle = [key for key in dict.fromkeys([*fight.guard, *fight.hidden]) if key not in fight.acted]
    lapsed = [
        muster.members[key].name for key in idle if fight.lapse(key) and key in muster.members
    ]
    lines = [f"Unused Guard lapsed for {listed(lapsed)}."] if lapsed else []
    fight.round += 1
    fight.acted, fight.fresh, fight.marked, fight.flanked = [], {}, [], False
    return muster.outcome(
        f"Round {fight.round} for {muster.company.name}’s Company", *lines, *dropped
    )


def end(muster: Muster, call: Call) -> Outcome:
    state, rounds, dropped = muster.state, muster.fight.round, _drop_rolls(muster)
    state.fight, state.detachments, state.squares = None, {}, {}
    state.squire_with, state.squire_beside = 0, ""
    return muster.outcome(f"{muster.company.name}’s fight ended in round {rounds}", *dropped)


def _drop_rolls(muster: Muster) -> list[str]:
    """Clear this round's rolls. Returns a line about any hits that go with them."""
    waiting, muster.state.rolls = muster.state.waiting, []
    if not waiting:
        return []
    return [f"{counted(waiting, 'hit')} went unassigned. Undo this to assign them."]


def _use(muster: Muster, key: str, ability: str, label: str) -> Member:
    fight, member = muster.fight, muster.on_their_feet(key)
    if f"{key}:{ability}" in fight.used:
        raise Refusal(f"{label} works once a fight, and {member.name} has used it.")
    if not muster.has(key, ability):
        raise Refusal(f"{member.name} doesn’t have {label}.")
    fight.used.append(f"{key}:{ability}")
    return member


def _give_up_die(muster: Muster, member: Member, label: str) -> None:
    if member.key in muster.fight.acted:
        raise Refusal(f"{label} takes the place of their die, which is spent for this round.")
    muster.fight.lapse(member.key)
    muster.fight.acted.append(member.key)


def shadow_step(muster: Muster, call: Call) -> Outcome:
    member, fight = _use(muster, call.about, "shadow_step", "Shadow Step"), muster.fight
    _give_up_die(muster, member, "Shadow Step")
    fight.hidden.append(member.key)
    return muster.outcome(
        f"{member.name} stepped into shadow, and can’t be hit until their next turn"
    )


def presence_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    return (
        FieldSpec(
            "enemy", "An adjacent enemy", "An enemy", suggestions=tuple(muster.fight.enemies)
        ),
    )


def presence(muster: Muster, call: Call) -> Outcome:
    member = _use(muster, call.about, "presence", "Steady Presence")
    if muster.fight.round > 1:
        raise Refusal("Steady Presence is used at the start of a fight, in round 1.")
    return muster.outcome(f"{call.options['enemy']} is Weakened by {member.name}’s Steady Presence")


def ally_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    others = sorted(
        (each for each in muster.fielded if each.key != about), key=lambda each: each.hp
    )
    allies = (*((each.key, each.name) for each in others), ELSEWHERE)
    return (FieldSpec("ally", "An adjacent ally", allies[0][0], choices=allies),)


def steady_hand(muster: Muster, call: Call) -> Outcome:
    member, ally = (
        _use(muster, call.about, "hand", "A Steady Hand"),
        muster.members.get(call.options["ally"]),
    )
    if ally:
        muster.fight.bank(ally.key, 1)
    return muster.outcome(f"{member.name} gave {ally.name if ally else 'an ally'} a Guard")


def priest(muster: Muster, call: Call) -> Outcome:
    label = "A Priest’s healing"
    member, ally = (
        _use(muster, call.about, "priest", label),
        muster.members.get(call.options["ally"]),
    )
    _give_up_die(muster, member, label)
    line = f"{member.name} healed {ally.name if ally else 'an ally'} by 1 Hit Point"
    return muster.outcome(line, effects=_healing(muster, ally) if ally else [])


def heal(muster: Muster, call: Call) -> Outcome:
    member = muster.member(call.about)
    objections = [muster.book.stand_ins["recovery"]] * (not muster.state.downtime)
    return muster.outcome(
        f"{member.name} recovered 1 Hit Point",
        effects=_healing(muster, member),
        objections=objections,
    )


def _healing(muster: Muster, member: Member) -> list[tuple[str, Effect]]:
    lost = muster.soldiers[member.key].hp_max - member.hp
    if lost <= 0:
        raise Refusal(f"{member.name} is not wounded.", "ally")
    wounds = " ".join(member.sheet["wounds"].split()[: lost - 1])
    return [(member.key, Resheet.of(wounds=wounds)), (member.key, SetHitPoints(to=member.hp + 1))]


def brew(muster: Muster, call: Call) -> Outcome:
    muster.between_fights()
    alchemists = sum(each.sheet["guild"] == "alchemist" for each in muster.fielded)
    if muster.state.brews >= alchemists:
        raise Refusal("The Company can hold one brew for each Alchemist in it.")
    muster.state.brews += 1
    return muster.outcome(f"{muster.company.name}’s Company has a brew, good for one more die")


def heirs(muster: Muster) -> list[Member]:
    """Those whom the player can take over."""
    return [each for each in muster.standing if muster.soldiers[each.key].distinguished]


def fall(muster: Muster, call: Call) -> Outcome:
    """A Character Falls, or the Mists return them."""
    state, name = muster.state, muster.company.name
    state.fallen, state.controls = call.about != "return", ""
    if not state.fallen:
        return muster.outcome(f"The Mists returned {name}")
    names = listed([each.name for each in heirs(muster)], 8)
    offer = (
        f"The player can take over {names}."
        if names
        else "No Retainer has reached Bond 2 to take over."
    )
    return muster.outcome(f"{name} Fell", offer)


def take_over(muster: Muster, call: Call) -> Outcome:
    member = muster.on_the_field(call.about)
    if not muster.state.fallen or member not in heirs(muster):
        raise Refusal(
            "A player takes over a Retainer of Bond 2 or more, once their Character Falls."
        )
    muster.state.controls = member.key
    return muster.outcome(f"{muster.company.name}’s player took over {member.name}")
