"""The Pool: one die for each Retainer, never more, beside the Character's own."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from rules import limits
from rules.capabilities.companies import OrderCall, OrderOutcome
from rules.dice import Die, parse_faces, roll_dice, ways_to_roll
from rules.engines.blitz import characters
from rules.engines.blitz.book import Combos
from rules.engines.blitz.soldiers import SIDES
from rules.engines.blitz.state import BREW, CHARACTER, CompanyInPlay, PoolRoll, RolledDie
from rules.field_specs import FieldSpec
from rules.refusal import Refusal
from rules.wording import join_names, percent, pluralize

COMBOS = ("Set", "Straight")


def pool_dice(company: CompanyInPlay, detachment: int, brew: bool = False) -> list[RolledDie]:
    """Personal dice first. Nobody has a die at 0 Hit Points, or a second in one round."""
    sheet, fight = company.sheet, company.state.fight
    acted = fight.acted if fight else []
    dice = []
    if not detachment and not company.state.fallen and CHARACTER not in acted:
        personal = RolledDie(key=CHARACTER, owner=company.stored.name, hits_on=sheet["hits_on"])
        dice += [personal.model_copy() for _ in range(sheet["personal_dice"])]
    for key, name, _, hp in company.detachments().get(detachment, ()):
        if hp > 0 and company.soldiers[key].can_attack and key not in acted:
            dice.append(RolledDie(key=key, owner=name, hits_on=company.soldiers[key].hits_on))
    if brew and dice:
        dice.append(RolledDie(key=BREW, owner="The brew", hits_on=sheet["hits_on"]))
    return dice


def combos_in(faces: Sequence[int], combos: Combos) -> list[str]:
    runs = (range(start, start + combos.straight) for start in faces)
    is_set = max(Counter(faces).values(), default=0) >= combos.set
    found = ["Set"] if is_set else []
    if any(set(run) <= set(faces) for run in runs):
        found.append("Straight")
    return found


@lru_cache(maxsize=128)
def combo_odds(dice: int, combos: Combos) -> tuple[Fraction, Fraction]:
    """The chance of a Set, and of a Straight."""
    import icepool  # noqa: PLC0415 - slow to load, and only odds need it

    pool = icepool.d(SIDES).pool(dice)
    return (
        Fraction(pool.largest_count().probability(">=", combos.set)),
        Fraction(pool.largest_straight().probability(">=", combos.straight)),
    )


def hit_odds(dice: Sequence[RolledDie]) -> dict[int, Fraction]:
    """The chance of each number of hits."""
    faces = range(1, SIDES + 1)
    ranges = sorted(die.hits_on for die in dice)
    ways, out_of = ways_to_roll(
        tuple(tuple(int(face >= least) for face in faces) for least in ranges)
    )
    return {hits: Fraction(count, out_of) for hits, count in ways}


def read_detachment(about: str) -> int:
    if not (about or "0").isdecimal() or len(about) > 3:
        raise Refusal("There is no such Detachment.")
    return int(about or 0)


def roll_fields(company: CompanyInPlay, about: str) -> tuple[FieldSpec, ...]:
    owners = ", ".join(die.owner for die in pool_dice(company, read_detachment(about)))
    dice = FieldSpec(
        "dice", "Real dice", "", hint=f"In this order: {owners}. Leave empty to roll.", digits=True
    )
    brew = FieldSpec("brew", "Spend the Alchemist’s brew for one more die, typed last", False)
    return (dice, brew) if company.state.brews else (dice,)


def roll(company: CompanyInPlay, call: OrderCall) -> OrderOutcome:
    state, detachment = company.state, read_detachment(call.about)
    dice = pool_dice(company, detachment, call.options.get("brew", False))
    if not dice:
        raise Refusal("Each Retainer has one die a round, and none here has theirs left.")
    try:
        # Every face is one digit, so they can be typed with nothing between.
        typed = parse_faces(" ".join(call.options["dice"])) if call.options["dice"] else None
    except Refusal as refusal:
        raise Refusal(refusal.message, "dice") from None
    _throw(dice, call.rng, typed)
    state.brews -= dice[-1].key == BREW
    objections, lapsed = [], []
    if fight := state.fight:
        if len(state.rolls) >= (cap := characters.split_cap(company.book, company.sheet)):
            objections.append(
                f"Split Cap is {cap}: only that many Detachments can roll in a round."
            )
        keys = [
            each.key for each in company.detachments()[detachment] if each.key not in fight.acted
        ]
        lapsed = [company.members[key].name for key in keys if fight.lapse(key)]
        fight.acted += keys if detachment else [*keys, CHARACTER]
    state.rolls = [*(state.rolls if fight else ()), PoolRoll(detachment=detachment, dice=dice)]
    return company.outcome(
        f"{company.stored.name}’s Pool: {headline(company, dice)}",
        ", ".join(f"{die.owner} {die.face}" for die in dice) + (" (real dice)." if typed else "."),
        *([f"Unused Guard lapsed for {join_names(lapsed)}."] if lapsed else []),
        objections=objections,
    )


def headline(company: CompanyInPlay, dice: Sequence[RolledDie]) -> str:
    combos = combos_in([die.face for die in dice], company.book.combos)
    return join_names(
        [pluralize(sum(die.hit for die in dice), "hit"), *(f"a {name}" for name in combos)]
    )


def _throw(dice: Sequence[RolledDie], rng: Random, typed: Sequence[int] | None) -> None:
    if len(dice) > limits.DICE:
        raise Refusal(f"That is a Pool of {len(dice)}. The limit is {limits.DICE} dice.")
    for die, face in zip(dice, roll_dice([Die(SIDES)] * len(dice), rng, typed), strict=True):
        die.face = face


def calculate_pool(
    company: CompanyInPlay, rng: Random, typed: Sequence[int] | None
) -> dict[str, Any]:
    _throw(dice := pool_dice(company, 0), rng, typed)
    faces, hits, combos = [die.face for die in dice], hit_odds(dice), company.book.combos
    odds = dict(zip(COMBOS, combo_odds(len(dice), combos), strict=True))
    return {
        "outcome": "hit" if any(die.hit for die in dice) else "miss",
        "dice": faces,
        "hits": sum(die.hit for die in dice),
        **{name.lower(): name in combos_in(faces, combos) for name in COMBOS},
        "odds": {name.lower(): str(chance) for name, chance in odds.items()},
        "working": {
            "aim": " · ".join(f"{name} {percent(each)} ({each})" for name, each in odds.items()),
            "chances": [
                [n, pluralize(n, "hit"), "good" if n else "bad", str(each)]
                for n, each in hits.items()
            ],
            "dice": [["", face, ""] for face in faces],
            "label": headline(company, dice),
            "caveat": company.book.stand_ins["combos"],
        },
    }
