"""The course of a fight, and what can be done once in each."""

from rules.capabilities.companies import CompanyMember, OrderCall, OrderOutcome
from rules.effects import ChangeSheet, Effect, SetHitPoints
from rules.engines.blitz.state import CompanyInPlay, CompanyState, Fight
from rules.field_specs import FieldSpec
from rules.refusal import Refusal
from rules.wording import join_names, pluralize

ELSEWHERE = ("other", "Someone outside the Company’s Retainers")


def start(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    """Anyone who has been transferred out of an ally's fight is still in the middle of it."""
    company.between_fights()
    company.state.fight, company.state.downtime, company.state.rolls = Fight(), False, []
    for state in company.stored.allied_states:
        if theirs := CompanyState.model_validate(state).fight:
            for key in filter(theirs.knows, company.members):
                company.fight.take_in(key, theirs)
    return company.outcome(f"{company.stored.name}’s Company went into a fight")


def next_round(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    """Whoever let a whole round go by without a turn loses what was to last until it."""
    fight, dropped = company.fight, _drop_rolls(company)
    idle = [key for key in dict.fromkeys([*fight.guard, *fight.hidden]) if key not in fight.acted]
    lapsed = [
        company.members[key].name for key in idle if fight.lapse(key) and key in company.members
    ]
    lines = [f"Unused Guard lapsed for {join_names(lapsed)}."] if lapsed else []
    fight.round += 1
    fight.acted, fight.fresh, fight.marked, fight.flanked = [], {}, [], False
    return company.outcome(
        f"Round {fight.round} for {company.stored.name}’s Company", *lines, *dropped
    )


def end(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    state, rounds, dropped = company.state, company.fight.round, _drop_rolls(company)
    state.fight, state.detachments, state.squares = None, {}, {}
    state.squire_with, state.squire_beside = 0, ""
    return company.outcome(f"{company.stored.name}’s fight ended in round {rounds}", *dropped)


def _drop_rolls(company: CompanyInPlay) -> list[str]:
    """Clear this round's rolls. Returns a line about any hits that go with them."""
    waiting, company.state.rolls = company.state.waiting, []
    if not waiting:
        return []
    return [f"{pluralize(waiting, 'hit')} went unassigned. Undo this to assign them."]


def _use(company: CompanyInPlay, key: str, ability: str, label: str) -> CompanyMember:
    fight, member = company.fight, company.on_their_feet(key)
    if f"{key}:{ability}" in fight.used:
        raise Refusal(f"{label} works once a fight, and {member.name} has used it.")
    if not company.has(key, ability):
        raise Refusal(f"{member.name} doesn’t have {label}.")
    fight.used.append(f"{key}:{ability}")
    return member


def _give_up_die(company: CompanyInPlay, member: CompanyMember, label: str) -> None:
    if member.key in company.fight.acted:
        raise Refusal(f"{label} takes the place of their die, which is spent for this round.")
    company.fight.lapse(member.key)
    company.fight.acted.append(member.key)


def shadow_step(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member, fight = _use(company, call.about, "shadow_step", "Shadow Step"), company.fight
    _give_up_die(company, member, "Shadow Step")
    fight.hidden.append(member.key)
    return company.outcome(
        f"{member.name} stepped into shadow, and can’t be hit until their next turn"
    )


def presence_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    return (
        FieldSpec(
            "enemy", "An adjacent enemy", "An enemy", suggestions=tuple(company.fight.enemies)
        ),
    )


def presence(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member = _use(company, call.about, "presence", "Steady Presence")
    if company.fight.round > 1:
        raise Refusal("Steady Presence is used at the start of a fight, in round 1.")
    return company.outcome(
        f"{call.options['enemy']} is Weakened by {member.name}’s Steady Presence"
    )


def ally_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    others = sorted(
        (each for each in company.fielded if each.key != about), key=lambda each: each.hp
    )
    allies = (*((each.key, each.name) for each in others), ELSEWHERE)
    return (FieldSpec("ally", "An adjacent ally", allies[0][0], choices=allies),)


def steady_hand(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member, ally = (
        _use(company, call.about, "hand", "A Steady Hand"),
        company.members.get(call.options["ally"]),
    )
    if ally:
        company.fight.bank(ally.key, 1)
    return company.outcome(f"{member.name} gave {ally.name if ally else 'an ally'} a Guard")


def priest(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    label = "A Priest’s healing"
    member, ally = (
        _use(company, call.about, "priest", label),
        company.members.get(call.options["ally"]),
    )
    _give_up_die(company, member, label)
    line = f"{member.name} healed {ally.name if ally else 'an ally'} by 1 Hit Point"
    return company.outcome(line, effects=_healing(company, ally) if ally else [])


def heal(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member = company.member(call.about)
    objections = [] if company.state.downtime else [company.book.stand_ins["recovery"]]
    return company.outcome(
        f"{member.name} recovered 1 Hit Point",
        effects=_healing(company, member),
        objections=objections,
    )


def _healing(company: CompanyInPlay, member: CompanyMember) -> list[tuple[str, Effect]]:
    lost = company.soldiers[member.key].hp_max - member.hp
    if lost <= 0:
        raise Refusal(f"{member.name} is not wounded.", "ally")
    wounds = " ".join(member.sheet["wounds"].split()[: lost - 1])
    return [
        (member.key, ChangeSheet.of(wounds=wounds)),
        (member.key, SetHitPoints(to=member.hp + 1)),
    ]


def brew(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    company.between_fights()
    alchemists = sum(each.sheet["guild"] == "alchemist" for each in company.fielded)
    if company.state.brews >= alchemists:
        raise Refusal("The Company can hold one brew for each Alchemist in it.")
    company.state.brews += 1
    return company.outcome(f"{company.stored.name}’s Company has a brew, good for one more die")


def heirs(company: CompanyInPlay) -> list[CompanyMember]:
    """Those whom the player can take over."""
    return [each for each in company.still_up if company.soldiers[each.key].distinguished]


def fall(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    """A Character Falls, or the Mists return them."""
    state, name = company.state, company.stored.name
    state.fallen, state.controls = call.about != "return", ""
    if not state.fallen:
        return company.outcome(f"The Mists returned {name}")
    names = join_names([each.name for each in heirs(company)], 8)
    offer = (
        f"The player can take over {names}."
        if names
        else "No Retainer has reached Bond 2 to take over."
    )
    return company.outcome(f"{name} Fell", offer)


def take_over(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member = company.on_the_field(call.about)
    if not company.state.fallen or member not in heirs(company):
        raise Refusal(
            "A player takes over a Retainer of Bond 2 or more, once their Character Falls."
        )
    company.state.controls = member.key
    return company.outcome(f"{company.stored.name}’s player took over {member.name}")
