"""What a Company's page shows, and which orders it offers."""

from collections.abc import Iterator, Sequence

from rules.companies import Board, Card, Command, Group, Member, PoolDie
from rules.systems.blitz import characters, detachments, fights, pool
from rules.systems.blitz.muster import CHARACTER, Muster, Roll, RolledDie
from rules.systems.blitz.soldiers import Soldier, hit_range
from rules.wording import counted, percent

ONCE_A_FIGHT = {
    "presence": "Steady Presence",
    "hand": "A Steady Hand",
    "priest": "Heal an ally",
    "shadow_step": "Shadow Step",
}
IN_PLACE_OF_A_DIE = ("priest", "shadow_step")


def board(muster: Muster) -> Board:
    groups = [
        group
        for number, members in muster.detachments().items()
        for group in _groups(muster, number, members)
    ]
    if reserve := [each for each in muster.members.values() if each.sheet["reserve"]]:
        groups.append(
            Group("The Reserve", (), (), "", (), (), tuple(_card(muster, each) for each in reserve))
        )
    if absent := tuple(
        _plain_card(Soldier(muster.book, member.sheet), member, [why])
        for member, why in muster.company.absent
    ):
        groups.append(Group("Not with the Company", (), (), "", (), (), absent))
    caveat = muster.book.stand_ins["combos"]
    return Board(
        _status(muster),
        tuple(_commands(muster)),
        tuple(groups),
        tuple(_other_commands(muster)),
        caveat,
        muster.slots_filled,
    )


def _status(muster: Muster) -> str:
    state = muster.state
    parts = [
        f"Round {state.fight.round}"
        if state.fight
        else "In downtime"
        if state.downtime
        else "Between fights"
    ]
    if state.fight and len(muster.detachments()) > 1:
        cap = characters.split_cap(muster.book, muster.sheet)
        parts.append(f"{len(state.rolls)} of Split Cap {cap} rolled")
    if state.fight and state.waiting:
        parts.append(f"{counted(state.waiting, 'hit')} still to assign")
    if state.fight and state.fight.hits_on_the_character:
        parts.append(f"{counted(state.fight.hits_on_the_character, 'hit')} taken in person")
    parts += [f"{muster.company.name} has Fallen"] * state.fallen + [
        counted(state.brews, "brew")
    ] * bool(state.brews)
    return " · ".join(parts)


def _commands(muster: Muster) -> Iterator[Command]:
    state = muster.state
    if state.fight:
        is_over = bool(state.rolls) and not state.waiting
        yield Command("next_round", "Next round", at_once=True, primary=is_over)
    else:
        yield Command("start", "Start a fight", at_once=True, primary=bool(muster.fielded))
        yield Command("recruit", "Recruit", primary=not muster.fielded)
    if state.fallen:
        for heir in fights.heirs(muster):
            if heir.key != state.controls:
                yield Command("take_over", f"Take over {heir.name}", heir.key, at_once=True)
        yield Command("fall", "The Mists return them", "return", at_once=True)
    if state.fight:
        yield Command("end", "End the fight", at_once=True)


def _other_commands(muster: Muster) -> Iterator[Command]:
    state, name = muster.state, muster.company.name
    if muster.fielded and not muster.character_class.never_splits:
        yield Command("by_hand", "Split by hand")
        yield Command("by_square", "Split by squares")
    if state.fight and not state.fallen:
        yield Command("struck", f"{name} is hit", CHARACTER)
    if not state.fallen:
        yield Command("fall", f"{name} Falls", at_once=True)
    if not state.fight:
        label, about = ("End downtime", "over") if state.downtime else ("Begin downtime", "")
        yield Command("downtime", label, about, at_once=True)
        if state.brews < sum(each.sheet["guild"] == "alchemist" for each in muster.fielded):
            yield Command("brew", "The Alchemist’s Check succeeds", at_once=True)
    yield Command("character", "Edit the Character")
    yield Command("points", "Grant Advancement Points")


def _groups(muster: Muster, number: int, members: list[Member]) -> Iterator[Group]:
    """What this Detachment has rolled, then the dice that it has left, and its Retainers."""
    split = len(muster.detachments()) > 1
    title = detachments.title(number) if split else "The Pool"
    tags = ("Blitz-eligible",) * muster.can_blitz(number)
    groups = [
        _rolled(muster, title, tags, str(position), roll)
        for position, roll in enumerate(muster.state.rolls)
        if roll.detachment == number or (not number and roll.detachment not in muster.detachments())
    ]
    if dice := pool.gather(muster, number):
        commands = (
            Command(
                "roll", "Roll the Pool", str(number), at_once=True, primary=bool(muster.state.fight)
            ),
            Command(
                "roll", "Real dice, or the brew" if muster.state.brews else "Real dice", str(number)
            ),
        )
        groups.append(
            Group(title, tags, _shown(dice), "", tuple(_odds(muster, dice)), commands, ())
        )
    *earlier, last = groups or [Group(title, tags, (), "", (), (), ())]
    yield from earlier
    yield last._replace(cards=tuple(_card(muster, member) for member in members))


def _rolled(muster: Muster, title: str, tags: tuple[str, ...], position: str, roll: Roll) -> Group:
    waiting = muster.state.fight and roll.waiting
    commands = (Command("assign", "Assign the hits", position, primary=True),) if waiting else ()
    headline = pool.headline(muster, roll.dice)
    return Group(title, tags, _shown(roll.dice), headline, tuple(roll.report or ()), commands, ())


def _shown(dice: Sequence[RolledDie]) -> tuple[PoolDie, ...]:
    return tuple(PoolDie(die.owner, hit_range(die.hits_on), die.face, die.hit) for die in dice)


def _odds(muster: Muster, dice: Sequence[RolledDie]) -> Iterator[str]:
    hits = pool.hit_odds(dice)
    yield "Hits: " + " · ".join(f"{count}: {percent(odds)}" for count, odds in hits.items())
    combos = zip(pool.COMBOS, pool.combo_odds(len(dice), muster.book.combos), strict=True)
    exact = (("Any hit", 1 - hits[0]), *combos)
    yield " · ".join(f"{name} {percent(odds)} ({odds})" for name, odds in exact)


def _card(muster: Muster, member: Member) -> Card:
    key, _, sheet, hp = member
    soldier, fight = muster.soldiers[key], muster.state.fight
    wounds = sheet["wounds"].split()[: max(soldier.hp_max - hp, 0)]
    tags = [f"wounded {limb}" for limb in dict.fromkeys(wounds)]
    if hp <= 0:
        tags.append("down: no die until healed")
    tags += ["played by you"] * (muster.state.controls == key)
    commands = []
    if fight and not sheet["reserve"]:
        tags += [f"Guard {fight.guard.get(key)}"] * bool(fight.guard.get(key))
        tags += ["in shadow"] * (key in fight.hidden) + ["Elusive ready"] * muster.has(
            key, "elusive"
        )
        commands.append(Command("struck", "Is hit", key))
        too_late = ("presence",) * (fight.round > 1) + IN_PLACE_OF_A_DIE * (key in fight.acted)
        commands += [
            Command(ability, label, key, at_once=ability == "shadow_step")
            for ability, label in ONCE_A_FIGHT.items()
            if hp > 0 and muster.has(key, ability) and ability not in too_late
        ]
    elif hp < soldier.hp_max and muster.state.downtime:
        commands.append(Command("heal", "Recover 1", key, at_once=True))
    if soldier.picks_left:
        commands.append(Command("pick", "Make a pick", key, primary=True))
    return _plain_card(soldier, member, tags)._replace(
        commands=tuple(commands), other_commands=tuple(_upkeep(muster, member))
    )


def _plain_card(soldier: Soldier, member: Member, tags: Sequence[str]) -> Card:
    title = f"{soldier.title} · Bond {member.sheet['bond']}"
    return Card(
        key=member.key,
        name=member.name,
        title=f"{title} · Distinguished" if soldier.distinguished else title,
        hp=f"{member.hp}/{soldier.hp_max}",
        line=soldier.line,
        tags=tuple(tags),
        notes=tuple(f"{label}: {text}" for label, text in soldier.notes().items()),
        commands=(),
        other_commands=(),
    )


def _upkeep(muster: Muster, member: Member) -> Iterator[Command]:
    key, sheet = member.key, member.sheet
    if (level := sheet["bond"] + 1) <= muster.book.tracks["bond"].most:
        yield Command("buy_bond", f"Bond {level} for {counted(level, 'point')}", key, at_once=True)
    yield Command("rename", "Name", key)
    yield Command("equip", "Kit", key)
    yield Command("transfer", "Transfer", key)
    if not muster.state.fight:
        yield Command("retrain", "Retrain", key)
        if muster.character_class.has_reserve or sheet["reserve"]:
            yield Command(
                "reserve",
                "Take the field" if sheet["reserve"] else "Into the Reserve",
                key,
                at_once=True,
            )
