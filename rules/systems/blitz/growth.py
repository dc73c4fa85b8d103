"""Building a Company between fights: recruits, Bond, picks, retraining and transfers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.companies import Call, Outcome
from rules.effects import Resheet, Shift
from rules.field_specs import FieldSpec, Sheet, fill
from rules.refusal import Refusal
from rules.systems.blitz import characters, soldiers
from rules.systems.blitz.muster import Muster, State
from rules.wording import counted


def downtime(muster: Muster, call: Call) -> Outcome:
    muster.between_fights()
    muster.state.downtime = call.about != "over"
    return muster.outcome(
        f"{muster.company.name}’s downtime {'began' if muster.state.downtime else 'ended'}"
    )


def outside_downtime(state: State, rule: str) -> list[str]:
    return [] if state.downtime else [f"{rule} in downtime, not in the middle of an adventure."]


def _kind_blank(muster: Muster, label: str) -> FieldSpec:
    """Guild Retainers that are not unlocked are listed last, and refused with the reason."""
    kinds = soldiers.kinds_of_recruit(muster.book)
    choices = sorted(kinds.items(), key=lambda kind: not muster.sheet.get(f"guild_{kind[0]}", True))
    locked = {key for key in kinds if not muster.sheet.get(f"guild_{key}", True)}
    return FieldSpec(
        "kind",
        label,
        choices[0][0],
        choices=tuple((k, n + ": locked" * (k in locked)) for k, n in choices),
    )


def recruit_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    field_specs = (
        _kind_blank(muster, "Role"),
        FieldSpec("name", "Name", "", hint="Optional, and free at any time"),
    )
    if muster.character_class.has_reserve:
        hint = muster.book.stand_ins["reserve"]
        is_full = muster.slots_filled >= characters.capacity(muster.book, muster.sheet)
        return (*field_specs, FieldSpec("reserve", "Into the Reserve", is_full, hint=hint))
    return field_specs


def recruit(muster: Muster, call: Call) -> Outcome:
    reserve = call.options.get("reserve", False)
    sheet = fill(
        soldiers.field_specs(muster.book),
        soldiers.recruit(muster.book, call.options["kind"]) | {"reserve": reserve},
    )
    title, taken = (
        soldiers.Soldier(muster.book, sheet).title,
        {each.name for each in muster.everyone},
    )
    unnamed = next(name for n in range(1, len(taken) + 2) if (name := f"{title} {n}") not in taken)
    return Outcome([], recruit=(call.options["name"] or unnamed, sheet, not reserve))


def name_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    return (FieldSpec("name", "Name", muster.member(about).name),)


def rename(muster: Muster, call: Call) -> Outcome:
    name = call.options["name"]
    return Outcome(
        [f"{muster.member(call.about).name} is now called {name}"], names={call.about: name}
    )


def retrain_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    return (_kind_blank(muster, f"{muster.member(about).name} becomes"),)


def retrain(muster: Muster, call: Call) -> Outcome:
    """Picks from the old role's menu are given back, to be made again."""
    book, member = muster.book, muster.member(call.about)
    new = soldiers.recruit(book, call.options["kind"]) | {"weapon": "usual"}
    kept = [
        key for key in member.sheet["picks"].split() if book.picks[key].role in {None, new["role"]}
    ]
    title = soldiers.Soldier(book, member.sheet | new).title
    effect = Resheet.of(**new, picks=" ".join(kept))
    return Outcome(
        [f"{member.name} retrained, and is now: {title}"],
        effects=[(member.key, effect)],
        objections=outside_downtime(muster.state, "A role is retrained"),
    )


def _own_fields(field_specs: tuple[FieldSpec, ...], sheet: Sheet) -> tuple[FieldSpec, ...]:
    return tuple(
        replace(spec, default=sheet[spec.key]) for spec in field_specs if not spec.by_the_rules
    )


def kit_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    """More Hit Points and Rend are the GM's to give, on the sheet."""
    field_specs = tuple(
        each for each in soldiers.field_specs(muster.book) if each.key in {"weapon", "armour"}
    )
    return _own_fields(field_specs, muster.member(about).sheet)


def equip(muster: Muster, call: Call) -> Outcome:
    member = muster.member(call.about)
    soldier = soldiers.Soldier(muster.book, member.sheet | call.options)
    is_busy = bool(muster.state.fight) or member.hp < muster.soldiers[member.key].hp_max
    changes_armour = call.options["armour"] != member.sheet["armour"]
    rule = "Armour is changed between fights, by a Retainer who is not wounded."
    return Outcome(
        [f"{member.name}’s kit changed", soldier.line],
        effects=[(member.key, Resheet.of(**call.options))],
        objections=[rule] * (is_busy and changes_armour),
    )


def character_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    return _own_fields(tuple(characters.field_specs(muster.book)), muster.sheet)


def edit_character(muster: Muster, call: Call) -> Outcome:
    """A limit that the GM has overruled already doesn't stand in the way again."""
    sheet, standing = muster.sheet | call.options, set(_broken_limits(muster, muster.sheet))
    objections = [
        each for each in dict.fromkeys(_broken_limits(muster, sheet)) if each not in standing
    ]
    return Outcome(
        [f"{muster.company.name}’s sheet was edited"], sheet=sheet, objections=objections
    )


def _broken_limits(muster: Muster, sheet: Sheet) -> Iterator[str]:
    if sheet["performer"] and not sheet["guild_bard"]:
        yield "The Performer Specialty is the Bard Guild’s."
    if sheet["fourth_slot"] and not characters.may_buy_a_slot(muster.book, sheet):
        yield "The Fourth Apprentice is for a Witch of level 9."


def points_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    hint = f"Below zero takes some back. {muster.book.stand_ins['points']}"
    return (FieldSpec("points", "Advancement Points", 1, -muster.sheet["points"], 999, hint=hint),)


def grant_points(muster: Muster, call: Call) -> Outcome:
    points = muster.sheet["points"] + call.options["points"]
    line = f"{muster.company.name} now has {counted(points, 'Advancement Point')}"
    return Outcome([line], sheet=muster.sheet | {"points": points})


def buy_bond(muster: Muster, call: Call) -> Outcome:
    member, points = muster.member(call.about), muster.sheet["points"]
    level = member.sheet["bond"] + 1
    if level > muster.book.tracks["bond"].most:
        raise Refusal(f"Bond runs to {level - 1}, and {member.name} has reached it.")
    cost = counted(level, "Advancement Point")
    if level > points:
        raise Refusal(f"Bond {level} costs {cost}, and {muster.company.name} has {points}.")
    shift = Shift(track="bond", by=1, reason=f"Bought for {cost}")
    return Outcome(
        [],
        sheet=muster.sheet | {"points": points - level},
        effects=[(member.key, shift)],
        objections=["Bond is bought between fights."] * bool(muster.state.fight),
    )


def pick_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    """What can't be taken is listed last, and refused with the rule."""
    role, taken = muster.member(about).sheet["role"], muster.soldiers[about].picks
    menu = {
        key: (
            pick.role not in {None, role} or taken[key] >= pick.most,
            f"{pick.label}: {pick.text}",
        )
        for key, pick in muster.book.picks.items()
    }
    ordered = sorted(menu.items(), key=lambda entry: entry[1][0])
    choices = tuple((key, "Not open. " * closed + label) for key, (closed, label) in ordered)
    return (FieldSpec("pick", "Pick", choices[0][0], choices=choices),)


def pick(muster: Muster, call: Call) -> Outcome:
    member, key = muster.member(call.about), call.options["pick"]
    effect = Resheet.of(picks=f"{member.sheet['picks']} {key}".strip())
    return Outcome(
        [f"{member.name} took {muster.book.picks[key].label}"], effects=[(member.key, effect)]
    )


def reserve(muster: Muster, call: Call) -> Outcome:
    """Into the Reserve, or out of it."""
    member = muster.member(call.about)
    fielding = member.sheet["reserve"]
    if not fielding and not muster.character_class.has_reserve:
        raise Refusal(f"A {muster.character_class.label} has no Reserve.")
    muster.between_fights()
    return Outcome(
        [f"{member.name} {'took the field' if fielding else 'went into the Reserve'}"],
        effects=[(member.key, Resheet.of(reserve=not fielding))],
        fielded={member.key: fielding},
    )


def transfer_fields(muster: Muster, about: str) -> tuple[FieldSpec, ...]:
    if not (allies := tuple(muster.company.allies.items())):
        raise Refusal("There is no ally to transfer them to.")
    to = FieldSpec("ally", f"{muster.member(about).name} goes to", allies[0][0], choices=allies)
    return (
        (to, FieldSpec("command", "This is my command action", False))
        if muster.state.fight
        else (to,)
    )


def transfer(muster: Muster, call: Call) -> Outcome:
    member = muster.member(call.about)
    if muster.state.fight and not call.options["command"]:
        raise Refusal("In a fight, a transfer takes a command action.", "command")
    effects = [(member.key, Resheet.of(reserve=False))]
    return Outcome(
        [],
        effects=list(effects),
        fielded={member.key: True},
        transfers={member.key: call.options["ally"]},
    )
