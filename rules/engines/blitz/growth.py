"""Building a Company between fights: recruits, Bond, picks, retraining and transfers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.capabilities.companies import OrderCall, OrderOutcome
from rules.effects import ChangeSheet, Shift
from rules.engines.blitz import characters, soldiers
from rules.engines.blitz.state import CompanyInPlay, CompanyState
from rules.field_specs import FieldSpec, Sheet, fill
from rules.refusal import Refusal
from rules.wording import pluralize


def downtime(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    company.between_fights()
    company.state.downtime = call.about != "over"
    return company.outcome(
        f"{company.stored.name}’s downtime {'began' if company.state.downtime else 'ended'}"
    )


def outside_downtime(state: CompanyState, rule: str) -> list[str]:
    return [] if state.downtime else [f"{rule} in downtime, not in the middle of an adventure."]


def _kind_field(company: CompanyInPlay, label: str) -> FieldSpec:
    """Guild Retainers that are not unlocked are listed last, and refused with the reason."""
    kinds = soldiers.kinds_of_recruit(company.book)
    choices = sorted(
        kinds.items(), key=lambda kind: not company.sheet.get(f"guild_{kind[0]}", True)
    )
    locked = {key for key in kinds if not company.sheet.get(f"guild_{key}", True)}
    return FieldSpec(
        "kind",
        label,
        choices[0][0],
        choices=tuple((k, f"{n}: locked" if k in locked else n) for k, n in choices),
    )


def recruit_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    field_specs = (
        _kind_field(company, "Role"),
        FieldSpec("name", "Name", "", hint="Optional, and free at any time"),
    )
    if company.character_class.has_reserve:
        hint = company.book.stand_ins["reserve"]
        is_full = company.slots_filled >= characters.capacity(company.book, company.sheet)
        return (*field_specs, FieldSpec("reserve", "Into the Reserve", is_full, hint=hint))
    return field_specs


def recruit(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    reserve = call.options.get("reserve", False)
    sheet = fill(
        soldiers.field_specs(company.book),
        soldiers.recruit(company.book, call.options["kind"]) | {"reserve": reserve},
    )
    title, taken = (
        soldiers.Soldier(company.book, sheet).title,
        {each.name for each in company.everyone},
    )
    unnamed = next(name for n in range(1, len(taken) + 2) if (name := f"{title} {n}") not in taken)
    return OrderOutcome([], recruit=(call.options["name"] or unnamed, sheet, not reserve))


def name_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    return (FieldSpec("name", "Name", company.member(about).name),)


def rename(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    name = call.options["name"]
    return OrderOutcome(
        [f"{company.member(call.about).name} is now called {name}"], names={call.about: name}
    )


def retrain_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    return (_kind_field(company, f"{company.member(about).name} becomes"),)


def retrain(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    """Picks from the old role's menu are given back, to be made again."""
    book, member = company.book, company.member(call.about)
    new = soldiers.recruit(book, call.options["kind"]) | {"weapon": "usual"}
    kept = [
        key for key in member.sheet["picks"].split() if book.picks[key].role in {None, new["role"]}
    ]
    title = soldiers.Soldier(book, member.sheet | new).title
    effect = ChangeSheet.of(**new, picks=" ".join(kept))
    return OrderOutcome(
        [f"{member.name} retrained, and is now: {title}"],
        effects=[(member.key, effect)],
        objections=outside_downtime(company.state, "A role is retrained"),
    )


def _own_fields(field_specs: tuple[FieldSpec, ...], sheet: Sheet) -> tuple[FieldSpec, ...]:
    return tuple(
        replace(spec, default=sheet[spec.key]) for spec in field_specs if not spec.by_the_rules
    )


def kit_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    """More Hit Points and Rend are the GM's to give, on the sheet."""
    field_specs = tuple(
        each for each in soldiers.field_specs(company.book) if each.key in {"weapon", "armour"}
    )
    return _own_fields(field_specs, company.member(about).sheet)


def equip(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member = company.member(call.about)
    soldier = soldiers.Soldier(company.book, member.sheet | call.options)
    is_busy = bool(company.state.fight) or member.hp < company.soldiers[member.key].hp_max
    changes_armour = call.options["armour"] != member.sheet["armour"]
    rule = "Armour is changed between fights, by a Retainer who is not wounded."
    return OrderOutcome(
        [f"{member.name}’s kit changed", soldier.line],
        effects=[(member.key, ChangeSheet.of(**call.options))],
        objections=[rule] if is_busy and changes_armour else [],
    )


def character_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    return _own_fields(tuple(characters.field_specs(company.book)), company.sheet)


def edit_character(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    """A limit that the GM has overruled already doesn't stand in the way again."""
    sheet, already_broken = (
        company.sheet | call.options,
        set(_broken_limits(company, company.sheet)),
    )
    objections = [
        each for each in dict.fromkeys(_broken_limits(company, sheet)) if each not in already_broken
    ]
    return OrderOutcome(
        [f"{company.stored.name}’s sheet was edited"], sheet=sheet, objections=objections
    )


def _broken_limits(company: CompanyInPlay, sheet: Sheet) -> Iterator[str]:
    if sheet["performer"] and not sheet["guild_bard"]:
        yield "The Performer Specialty is the Bard Guild’s."
    if sheet["fourth_slot"] and not characters.may_buy_a_slot(company.book, sheet):
        yield "The Fourth Apprentice is for a Witch of level 9."


def points_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    hint = f"Below zero takes some back. {company.book.stand_ins['points']}"
    return (FieldSpec("points", "Advancement Points", 1, -company.sheet["points"], 999, hint=hint),)


def grant_points(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    points = company.sheet["points"] + call.options["points"]
    line = f"{company.stored.name} now has {pluralize(points, 'Advancement Point')}"
    return OrderOutcome([line], sheet=company.sheet | {"points": points})


def buy_bond(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member, points = company.member(call.about), company.sheet["points"]
    level = member.sheet["bond"] + 1
    if level > company.book.tracks["bond"].most:
        raise Refusal(f"Bond runs to {level - 1}, and {member.name} has reached it.")
    cost = pluralize(level, "Advancement Point")
    if level > points:
        raise Refusal(f"Bond {level} costs {cost}, and {company.stored.name} has {points}.")
    shift = Shift(track="bond", by=1, reason=f"Bought for {cost}")
    return OrderOutcome(
        [],
        sheet=company.sheet | {"points": points - level},
        effects=[(member.key, shift)],
        objections=["Bond is bought between fights."] if company.state.fight else [],
    )


def pick_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    """What can't be taken is listed last, and refused with the rule."""
    role, taken = company.member(about).sheet["role"], company.soldiers[about].picks
    menu = {
        key: (
            pick.role not in {None, role} or taken[key] >= pick.most,
            f"{pick.label}: {pick.text}",
        )
        for key, pick in company.book.picks.items()
    }
    ordered = sorted(menu.items(), key=lambda entry: entry[1][0])
    choices = tuple(
        (key, f"Not open. {label}" if closed else label) for key, (closed, label) in ordered
    )
    return (FieldSpec("pick", "Pick", choices[0][0], choices=choices),)


def pick(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member, key = company.member(call.about), call.options["pick"]
    effect = ChangeSheet.of(picks=f"{member.sheet['picks']} {key}".strip())
    return OrderOutcome(
        [f"{member.name} took {company.book.picks[key].label}"], effects=[(member.key, effect)]
    )


def reserve(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    """Into the Reserve, or out of it."""
    member = company.member(call.about)
    fielding = member.sheet["reserve"]
    if not fielding and not company.character_class.has_reserve:
        raise Refusal(f"A {company.character_class.label} has no Reserve.")
    company.between_fights()
    return OrderOutcome(
        [f"{member.name} {'took the field' if fielding else 'went into the Reserve'}"],
        effects=[(member.key, ChangeSheet.of(reserve=not fielding))],
        fielded={member.key: fielding},
    )


def transfer_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    if not (allies := tuple(company.stored.allies.items())):
        raise Refusal("There is no ally to transfer them to.")
    to = FieldSpec("ally", f"{company.member(about).name} goes to", allies[0][0], choices=allies)
    return (
        (to, FieldSpec("command", "This is my command action", False))
        if company.state.fight
        else (to,)
    )


def transfer(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    member = company.member(call.about)
    if company.state.fight and not call.options["command"]:
        raise Refusal("In a fight, a transfer takes a command action.", "command")
    effects = [(member.key, ChangeSheet.of(reserve=False))]
    return OrderOutcome(
        [],
        effects=list(effects),
        fielded={member.key: True},
        transfers={member.key: call.options["ally"]},
    )
