"""Assigning the Pool's hits, and taking the enemy's."""

from collections.abc import Iterator

from rules.capabilities.companies import OrderCall, OrderOutcome
from rules.effects import ChangeSheet, Effect, Perish, SetHitPoints
from rules.engines.blitz.state import CHARACTER, CompanyInPlay, Fight, PoolRoll, RolledDie
from rules.field_specs import FieldSpec
from rules.refusal import Refusal
from rules.wording import join_names, pluralize

MOST_ENEMIES = 12


def _unassigned(company: CompanyInPlay, about: str) -> PoolRoll:
    waiting = {str(n): roll for n, roll in enumerate(company.state.rolls) if roll.report is None}
    if not company.fight or about not in waiting:
        raise Refusal("There are no hits waiting to be assigned.")
    return waiting[about]


def _has(company: CompanyInPlay, die: RolledDie, pick: str) -> bool:
    return die.key in company.soldiers and pick in company.soldiers[die.key].picks


def assign_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    return tuple(
        _assign_fields(company, [die for die in _unassigned(company, about).dice if die.hit])
    )


def _assign_fields(company: CompanyInPlay, hits: list[RolledDie]) -> Iterator[FieldSpec]:
    fight = company.fight
    flankers = sum("flanking" in company.soldiers[each.key].picks for each in company.still_up)
    # Flanking needs no hit from the Blades themselves, so it then goes with the first hit.
    flanking = [n for n, die in enumerate(hits) if _has(company, die, "flanking")] or [0]
    for n, die in enumerate(hits):
        hint = "Empty for the same as the last" if n else "An enemy’s name"
        first = "" if n else next(iter(fight.enemies), "")
        label = f"Target of {die.owner}’s hit"
        yield FieldSpec(
            f"target_{n}",
            label,
            first,
            hint=hint,
            suggestions=tuple(fight.enemies),
            starts_row=True,
        )
        if die.key in company.soldiers and company.soldiers[die.key].role.banks_guard:
            yield FieldSpec(f"guard_{n}", "Bank it as Guard instead", False)
        if _has(company, die, "opportunist"):
            yield FieldSpec(f"alone_{n}", f"{die.owner} alone is adjacent to it", False)
        if flankers > 1 and not fight.flanked and n in flanking:
            yield FieldSpec(f"flank_{n}", "Two Flanking Blades are adjacent to it", False)


def assign(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    roll, fight, options = _unassigned(company, call.about), company.fight, call.options
    hits, blows, report, target = [die for die in roll.dice if die.hit], [], [], ""
    for n, die in enumerate(hits):
        target = _known_as(fight, options[f"target_{n}"]) or target
        if options.get(f"guard_{n}"):
            stops = 2 if _has(company, die, "deeper_guard") else 1
            fight.bank(die.key, stops)
            report.append(f"{die.owner} banks Guard against {pluralize(stops, 'hit')}.")
        elif not target:
            raise Refusal("Name a target for this hit.", f"target_{n}")
        else:
            blows.append((n, die, target))
    flanked = next((target for n, _, target in blows if options.get(f"flank_{n}")), None)
    for n, _, target in blows:
        if options.get(f"alone_{n}") and target == flanked:
            raise Refusal(
                f"A Blade can’t be alone beside {target} while two flank it.", f"alone_{n}"
            )
    dealt: dict[str, tuple[int, list[str]]] = {}
    # A Blade that Marks strikes first, so that there is a next hit to gain by it.
    for n, die, target in sorted(blows, key=lambda blow: not _has(company, blow[1], "marked_prey")):
        damage, causes = _damage(
            company, die, target, options.get(f"alone_{n}", False), target == flanked
        )
        total, before = dealt.get(target, (0, []))
        dealt[target] = (total + damage, before + causes)
    report[:0] = [
        f"{name} takes {total}" + (f" ({', '.join(causes)})." if causes else ".")
        for name, (total, causes) in dealt.items()
    ]
    roll.report = [*report, *_reminders(company, hits)]
    return company.outcome(
        f"{company.stored.name} assigned {pluralize(len(hits), 'hit')}", *roll.report
    )


def _known_as(fight: Fight, typed: str) -> str:
    """An enemy's name as it was first typed. The latest comes first in the list."""
    name = next((each for each in fight.enemies if each.casefold() == typed.casefold()), typed)
    if name:
        fight.enemies = [name, *(each for each in fight.enemies if each != name)][:MOST_ENEMIES]
    return name


def _damage(
    company: CompanyInPlay, die: RolledDie, target: str, alone: bool, flanked: bool
) -> tuple[int, list[str]]:
    fight, soldier = company.fight, company.soldiers.get(die.key)
    damage = soldier.sheet["rend"] if soldier else 1
    causes = [f"Rend {damage}"] if damage > 1 else []
    if _has(company, die, "double_hit") and die.face == 6 and damage < 2:
        damage, causes = 2, ["Double-Hit"]
    bonuses = {
        "Flanking +1": flanked and not fight.flanked,
        "Marked +1": target in fight.marked,
        "Opportunist +1": alone,
    }
    fight.flanked |= flanked
    fight.marked = [each for each in fight.marked if each != target]
    if _has(company, die, "marked_prey"):
        fight.marked.append(target)
    return damage + sum(bonuses.values()), causes + [
        name for name, applies in bonuses.items() if applies
    ]


def _reminders(company: CompanyInPlay, hits: list[RolledDie]) -> Iterator[str]:
    for die in hits:
        for key, pick in company.book.picks.items():
            if pick.reminder and _has(company, die, key):
                yield f"{die.owner} {pick.reminder} ({pick.label})."
    if company.fight.marked:
        yield f"Marked for the rest of this round: {join_names(company.fight.marked)}."


def take_hits_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    hits = FieldSpec("hits", "Hits", 1, 1, 40)
    if about == CHARACTER:
        return hits, FieldSpec("unaware", f"{company.stored.name} is Unaware of the attack", False)
    limbs = (("arm", "An arm"), ("leg", "A leg"))
    limb = FieldSpec(
        "limb", "A wound is to", "arm", choices=limbs, hint=company.book.stand_ins["wounds"]
    )
    return hits, FieldSpec("rend", "Damage for each", 1, 1, 20), limb


def take_hits(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    fight, hits = company.fight, call.options["hits"]
    if call.about == CHARACTER:
        return _character_struck(company, hits, call.options["unaware"])
    key, name, sheet, hp = company.on_the_field(call.about)
    if key in fight.hidden:
        raise Refusal(f"{name} has used Shadow Step: no hit can be assigned until their next turn.")
    lines, wounds = [f"{name} was dealt {pluralize(hits, 'hit')}"], sheet["wounds"].split()
    if stopped := min(fight.guard.get(key, 0), hits):
        fight.guard[key] -= stopped
        lines.append(f"Guard stops {stopped}.")
    if (hits := hits - stopped) and company.has(key, "elusive"):
        fight.used.append(f"{key}:elusive")
        lines.append("Elusive negates 1.")
        hits -= 1
    wounds = wounds[: max(company.soldiers[key].hp_max - hp, 0)]
    effects: list[Effect] = []
    if hits:
        landed = min(hits, max(-(-hp // call.options["rend"]), 1))
        if (hp := hp - landed * call.options["rend"]) > 0:
            wounds += [call.options["limb"]] * landed * call.options["rend"]
            effects = [ChangeSheet.of(wounds=" ".join(wounds[-20:])), SetHitPoints(to=hp)]
            lines.append(
                f"Wounded in the {call.options['limb']}, with {pluralize(hp, 'Hit Point')} left."
            )
        else:
            effects = [Perish(how="Fell"), SetHitPoints(to=0)]
            if hits > landed:
                lines.append(f"Still to assign: {pluralize(hits - landed, 'hit')}.")
    return company.outcome(*lines, effects=[(key, effect) for effect in effects])


def _character_struck(company: CompanyInPlay, hits: int, unaware: bool) -> OrderOutcome:
    name = company.stored.name
    beside = (each for each in company.detachments()[0] if each in company.still_up)
    shields = [each.name for each in beside if each.key not in company.fight.hidden]
    if shields and not unaware:
        raise Refusal(
            f"Hits land on the Company first, unless {name} is Unaware. "
            f"Give them to {join_names(shields)}."
        )
    company.fight.hits_on_the_character += hits
    return company.outcome(
        f"{name} took {pluralize(hits, 'hit')}{', Unaware' if unaware else ''}",
        "Mark it on their Card.",
    )
