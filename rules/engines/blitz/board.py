"""What a Company's page shows, and which orders it offers."""

from collections.abc import Iterator, Sequence

from rules.capabilities.companies import (
    Board,
    BoardGroup,
    CompanyMember,
    MemberCard,
    OrderButton,
    PoolDie,
)
from rules.engines.blitz import characters, detachments, fights, pool
from rules.engines.blitz.soldiers import Soldier, hit_range
from rules.engines.blitz.state import CHARACTER, CompanyInPlay, PoolRoll, RolledDie
from rules.wording import percent, pluralize

ONCE_A_FIGHT = {
    "presence": "Steady Presence",
    "hand": "A Steady Hand",
    "priest": "Heal an ally",
    "shadow_step": "Shadow Step",
}
IN_PLACE_OF_A_DIE = ("priest", "shadow_step")


def board(company: CompanyInPlay) -> Board:
    groups = [
        group
        for number, members in company.detachments().items()
        for group in _groups(company, number, members)
    ]
    if reserve := [each for each in company.members.values() if each.sheet["reserve"]]:
        groups.append(
            BoardGroup(
                "The Reserve", (), (), "", (), (), tuple(_card(company, each) for each in reserve)
            )
        )
    if absent := tuple(
        _plain_card(Soldier(company.book, member.sheet), member, [why])
        for member, why in company.stored.absent
    ):
        groups.append(BoardGroup("Not with the Company", (), (), "", (), (), absent))
    caveat = company.book.stand_ins["combos"]
    return Board(
        _status(company),
        tuple(_commands(company)),
        tuple(groups),
        tuple(_other_commands(company)),
        caveat,
        company.slots_filled,
    )


def _status(company: CompanyInPlay) -> str:
    state = company.state
    parts = [
        f"Round {state.fight.round}"
        if state.fight
        else "In downtime"
        if state.downtime
        else "Between fights"
    ]
    if state.fight and len(company.detachments()) > 1:
        cap = characters.split_cap(company.book, company.sheet)
        parts.append(f"{len(state.rolls)} of Split Cap {cap} rolled")
    if state.fight and state.waiting:
        parts.append(f"{pluralize(state.waiting, 'hit')} still to assign")
    if state.fight and state.fight.hits_on_the_character:
        parts.append(f"{pluralize(state.fight.hits_on_the_character, 'hit')} taken in person")
    if state.fallen:
        parts.append(f"{company.stored.name} has Fallen")
    if state.brews:
        parts.append(pluralize(state.brews, "brew"))
    return " · ".join(parts)


def _commands(company: CompanyInPlay) -> Iterator[OrderButton]:
    state = company.state
    if state.fight:
        is_over = bool(state.rolls) and not state.waiting
        yield OrderButton("next_round", "Next round", at_once=True, primary=is_over)
    else:
        yield OrderButton("start", "Start a fight", at_once=True, primary=bool(company.fielded))
        yield OrderButton("recruit", "Recruit", primary=not company.fielded)
    if state.fallen:
        for heir in fights.heirs(company):
            if heir.key != state.controls:
                yield OrderButton("take_over", f"Take over {heir.name}", heir.key, at_once=True)
        yield OrderButton("fall", "The Mists return them", "return", at_once=True)
    if state.fight:
        yield OrderButton("end", "End the fight", at_once=True)


def _other_commands(company: CompanyInPlay) -> Iterator[OrderButton]:
    state, name = company.state, company.stored.name
    if company.fielded and not company.character_class.never_splits:
        yield OrderButton("by_hand", "Split by hand")
        yield OrderButton("by_square", "Split by squares")
    if state.fight and not state.fallen:
        yield OrderButton("struck", f"{name} is hit", CHARACTER)
    if not state.fallen:
        yield OrderButton("fall", f"{name} Falls", at_once=True)
    if not state.fight:
        label, about = ("End downtime", "over") if state.downtime else ("Begin downtime", "")
        yield OrderButton("downtime", label, about, at_once=True)
        if state.brews < sum(each.sheet["guild"] == "alchemist" for each in company.fielded):
            yield OrderButton("brew", "The Alchemist’s Check succeeds", at_once=True)
    yield OrderButton("character", "Edit the Character")
    yield OrderButton("points", "Grant Advancement Points")


def _groups(
    company: CompanyInPlay, number: int, members: list[CompanyMember]
) -> Iterator[BoardGroup]:
    """What this Detachment has rolled, then the dice that it has left, and its Retainers."""
    split = len(company.detachments()) > 1
    title = detachments.title(number) if split else "The Pool"
    tags = ("Blitz-eligible",) if company.can_blitz(number) else ()
    groups = [
        _rolled(company, title, tags, str(position), roll)
        for position, roll in enumerate(company.state.rolls)
        if roll.detachment == number
        or (not number and roll.detachment not in company.detachments())
    ]
    if dice := pool.pool_dice(company, number):
        commands = (
            OrderButton(
                "roll",
                "Roll the Pool",
                str(number),
                at_once=True,
                primary=bool(company.state.fight),
            ),
            OrderButton(
                "roll",
                "Real dice, or the brew" if company.state.brews else "Real dice",
                str(number),
            ),
        )
        groups.append(
            BoardGroup(title, tags, _shown(dice), "", tuple(_odds(company, dice)), commands, ())
        )
    *earlier, last = groups or [BoardGroup(title, tags, (), "", (), (), ())]
    yield from earlier
    yield last._replace(cards=tuple(_card(company, member) for member in members))


def _rolled(
    company: CompanyInPlay, title: str, tags: tuple[str, ...], position: str, roll: PoolRoll
) -> BoardGroup:
    waiting = company.state.fight and roll.waiting
    commands = (
        (OrderButton("assign", "Assign the hits", position, primary=True),) if waiting else ()
    )
    headline = pool.headline(company, roll.dice)
    return BoardGroup(
        title, tags, _shown(roll.dice), headline, tuple(roll.report or ()), commands, ()
    )


def _shown(dice: Sequence[RolledDie]) -> tuple[PoolDie, ...]:
    return tuple(PoolDie(die.owner, hit_range(die.hits_on), die.face, die.hit) for die in dice)


def _odds(company: CompanyInPlay, dice: Sequence[RolledDie]) -> Iterator[str]:
    hits = pool.hit_odds(dice)
    yield "Hits: " + " · ".join(f"{count}: {percent(odds)}" for count, odds in hits.items())
    combos = zip(pool.COMBOS, pool.combo_odds(len(dice), company.book.combos), strict=True)
    exact = (("Any hit", 1 - hits[0]), *combos)
    yield " · ".join(f"{name} {percent(odds)} ({odds})" for name, odds in exact)


def _card(company: CompanyInPlay, member: CompanyMember) -> MemberCard:
    key, _, sheet, hp = member
    soldier, fight = company.soldiers[key], company.state.fight
    wounds = sheet["wounds"].split()[: max(soldier.hp_max - hp, 0)]
    tags = [f"wounded {limb}" for limb in dict.fromkeys(wounds)]
    if hp <= 0:
        tags.append("down: no die until healed")
    if company.state.controls == key:
        tags.append("played by you")
    commands = []
    if fight and not sheet["reserve"]:
        if fight.guard.get(key):
            tags.append(f"Guard {fight.guard.get(key)}")
        if key in fight.hidden:
            tags.append("in shadow")
        if company.has(key, "elusive"):
            tags.append("Elusive ready")
        commands.append(OrderButton("struck", "Is hit", key))
        too_late = ["presence"] if fight.round > 1 else []
        if key in fight.acted:
            too_late += IN_PLACE_OF_A_DIE
        commands += [
            OrderButton(ability, label, key, at_once=ability == "shadow_step")
            for ability, label in ONCE_A_FIGHT.items()
            if hp > 0 and company.has(key, ability) and ability not in too_late
        ]
    elif hp < soldier.hp_max and company.state.downtime:
        commands.append(OrderButton("heal", "Recover 1", key, at_once=True))
    if soldier.picks_left:
        commands.append(OrderButton("pick", "Make a pick", key, primary=True))
    return _plain_card(soldier, member, tags)._replace(
        commands=tuple(commands), other_commands=tuple(_upkeep(company, member))
    )


def _plain_card(soldier: Soldier, member: CompanyMember, tags: Sequence[str]) -> MemberCard:
    title = f"{soldier.title} · Bond {member.sheet['bond']}"
    return MemberCard(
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


def _upkeep(company: CompanyInPlay, member: CompanyMember) -> Iterator[OrderButton]:
    key, sheet = member.key, member.sheet
    if (level := sheet["bond"] + 1) <= company.book.tracks["bond"].most:
        yield OrderButton(
            "buy_bond", f"Bond {level} for {pluralize(level, 'point')}", key, at_once=True
        )
    yield OrderButton("rename", "Name", key)
    yield OrderButton("equip", "Kit", key)
    yield OrderButton("transfer", "Transfer", key)
    if not company.state.fight:
        yield OrderButton("retrain", "Retrain", key)
        if company.character_class.has_reserve or sheet["reserve"]:
            yield OrderButton(
                "reserve",
                "Take the field" if sheet["reserve"] else "Into the Reserve",
                key,
                at_once=True,
            )
