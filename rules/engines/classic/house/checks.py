"""Checks as a GM edits them: the hiring roll, the book's checks, and their own."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.engines.classic.house import check_effects
from rules.engines.classic.house.check_section import CheckSection, number_key
from rules.engines.classic.house.circumstances import circumstances
from rules.engines.classic.schema.checks import Call, ClassicCheckRule
from rules.house import cells
from rules.house.cells import Cell, Data
from rules.house.sections import Group, Section, Stage
from rules.kinds import KINDS
from rules.refusal import Refusal
from rules.wording import check_name

OWN_CHECKS = tuple(f"own_check_{n}" for n in range(1, 7))
MOST_DICE, MOST_SIDES, HIGHEST_TOTAL = 30, 100, 400
TONES = (("plain", "Middling"), ("good", "Success"), ("bad", "Failure"))
HINT = (
    "The bonuses are added to the dice. The first and last results take every total beyond them, "
    "and a new row finds its own place. When rolling under, the bonuses make the target: a pass "
    "and a failure need no From or To. With more results, those say how far the roll is over it."
)
CALLED_FOR: dict[Call, str] = {
    "casualties": "Called for by a group’s casualties",
    "down": "Called for at 0 hit points",
    "adventure": "Called for after each adventure",
    "late_pay": "Called for when pay is late",
    "short_share": "Called for by a short share",
    "level_gained": "Called for by a new level",
    "employer_died": "Called for when their employer dies",
}


def sections(data: Data) -> Iterator[Section]:
    yield _hiring(data)
    for key, rule in data["checks"].items():
        if key not in OWN_CHECKS:
            yield _books_check(data, key)
            yield _circumstances(key, rule)
    for key in OWN_CHECKS:
        yield _own_check(data, key)
        if key in data["checks"]:
            yield _circumstances(key, data["checks"][key])


def _circumstances(key: str, rule: Data) -> Section:
    return circumstances(key, f"checks.{key}", f"the {check_name(rule['label']).lower()}")


def _hiring(data: Data) -> Section:
    rule = data["hiring"] or _new_rule("Hiring", ("Refuses", "refused"), ("Accepts", "hire"))
    in_use = (
        [cells.checkbox("in_use", "The game has this roll").unsaid_at(True)]
        if data["hiring"]
        else []
    )
    kinds = cells.several("kinds", "Who is rolled for", ((kind, kind) for kind in KINDS))
    values = [*_dice(), *_bonuses(data), *_luck(), kinds, *in_use]
    section = _section("hiring", "The hiring roll", rule, values, check_effects.for_hiring())
    return replace(
        section,
        group=Group.HIRING,
        stage=Stage.CHECKS,
        path="hiring",
        is_extra=not data["hiring"],
        used=lambda final: bool(final["hiring"]),
    )


def _books_check(data: Data, key: str) -> Section:
    """It is applied last, so that it is still there to edit once it has removed its check."""
    rule = data["checks"][key]
    track = rule["track"]
    values = [
        *_dice(),
        *([cells.checkbox("adds_score", "Add the retainer’s score")] if track else []),
        *_bonuses(data),
        *_luck(),
        *(_by_score(track) if track else []),
        *_when(data),
        cells.checkbox("in_use", "The game has this check").unsaid_at(True),
    ]
    title, effects = (
        f"The {check_name(rule['label']).lower()}",
        check_effects.for_checks(bool(track)),
    )
    section = _section(f"{key}_check", title, rule, values, effects)
    return replace(section, path=f"checks.{key}", used=lambda final: key in final["checks"])


def _own_check(data: Data, key: str) -> Section:
    scores = [(name, track["label"]) for name, track in data["tracks"].items()]
    rule = _new_rule("", ("Fails", "flees"), ("Passes", check_effects.NOTHING))
    rule["track"] = next(iter(data["tracks"]), "")
    values = [
        *_dice(),
        cells.optional_choice("track", "The score that it belongs to", scores).only_if(
            lambda _: bool(scores)
        ),
        *([cells.checkbox("adds_score", "Add the retainer’s score")] if scores else []),
        *_bonuses(data),
        *_luck(),
        *(_by_score("") if scores else []),
        *_when(data),
    ]
    effects = check_effects.for_checks(bool(scores))
    section = _section(key, "A check of your own", rule, values, effects)
    return replace(section, stage=Stage.CHECKS, path=f"checks.{key}", is_extra=True)


def _new_rule(label: str, fails: tuple[str, str], passes: tuple[str, str]) -> Data:
    """2d6, passed on 7. Each result is given as its name and the choice of its effect."""
    outcomes: list[Data] = [
        {"key": "fail", "label": fails[0], "tone": "bad", "up_to": 6},
        {"key": "pass", "label": passes[0], "tone": "good", "up_to": None},
    ]
    rule = ClassicCheckRule.model_validate({"label": label, "outcomes": outcomes})
    chosen = [outcomes[0] | {"effect": fails[1]}, outcomes[1] | {"effect": passes[1]}]
    return rule.model_dump(mode="json") | {"outcomes": chosen}


def _section(
    key: str, title: str, rule: Data, values: list[Cell], effects: dict[str, str]
) -> CheckSection:
    usual = {f"book_{each['key']}": each for each in rule["outcomes"] if "effect" not in each}
    of_the_book = {name: check_effects.in_words(each) for name, each in usual.items()}
    return CheckSection(
        key=key,
        title=title,
        hint=HINT,
        # Most checks use few of the options.
        values=[cell if cell.goes_unsaid else cell.unsaid_at("", 0) for cell in values],
        columns=[
            cells.text("label", "Result"),
            cells.number_or_none("from", "From"),
            cells.number_or_none("to", "To"),
            cells.choice("tone", "Counts as", TONES),
            cells.choice("effect", "Effect", (effects | of_the_book).items()),
        ],
        rule=rule,
        usual=usual,
    )


def _dice() -> Iterator[Cell]:
    yield cells.text("label", "Name")
    yield cells.as_text(cells.text("dice", "Dice"), str, _read_notation)
    yield cells.checkbox("roll_under", "Roll at or under")
    yield cells.number("base", "Fixed bonus")


def _read_notation(typed: str) -> str:
    found = re.fullmatch(r"([1-9][0-9]?)? ?d([1-9][0-9]{0,2})", typed.lower().replace("%", "100"))
    if not found:
        raise Refusal("Write them as 2d6 or d100. A fixed bonus has its own box.")
    count, sides = int(found[1] or 1), int(found[2])
    if count > MOST_DICE or sides > MOST_SIDES or count * sides > HIGHEST_TOTAL:
        raise Refusal(
            f"The limit is {MOST_DICE} dice of {MOST_SIDES} sides, and {HIGHEST_TOTAL} in all."
        )
    return f"{count}d{sides}"


def _bonuses(data: Data) -> Iterator[Cell]:
    if attribute := data["fields"].get(data["leadership"]["attribute"]):
        yield cells.checkbox("adds_cha", f"Add the employer’s {attribute['label']} adjustment")
    numbers = dict(_numbers(data))
    number = cells.optional_choice("number", "Number from a sheet", numbers.items())
    hint = "It is added to the dice or, when rolling under, it is the target."
    yield number.on_own_line().hinted(hint if numbers else "Add attributes first, to use one here.")
    for cell in (
        cells.number("times", "Multiply that number by", -100, 100).starting(1).unsaid_at(1),
        cells.checkbox("or_leaders", "A group may use its leader’s number"),
    ):
        yield cell.when("number", *numbers).only_if(lambda _: bool(numbers))


def _numbers(data: Data) -> Iterator[tuple[str, str]]:
    """Each number on a sheet, and the modifier of each attribute that has one."""
    for whose, lacking in (("retainer", "employers"), ("employer", "retainers")):
        for key, field in data["fields"].items():
            if field["type"] in {"attribute", "number"} and field["whose"] != lacking:
                label = f"The {whose}’s {field['label']}"
                yield number_key(key, whose, as_modifier=False), label
                has_table = field["modifiers"] or data["abilities"]["modifiers"]
                if field["type"] == "attribute" and has_table:
                    yield number_key(key, whose, as_modifier=True), f"{label} modifier"
        if data["levels"]["highest"]:
            yield number_key("level", whose, as_modifier=False), f"The {whose}’s level"


def _luck() -> Iterator[Cell]:
    yield cells.number_or_none("natural_pass", "Always passes on a natural")
    yield cells.number_or_none("natural_fail", "Always fails on a natural")
    yield cells.checkbox("advantage", "It can have advantage or disadvantage")


def _by_score(track: str) -> Iterator[Cell]:
    yield cells.number_or_none("natural_gain", "The score rises on a natural")
    yield cells.number_or_none("hopeless_at", "Always fails at a score of").on_scale(track)
    yield cells.number_or_none("fearless_at", "Always passes at a score of").on_scale(track)


def _when(data: Data) -> Iterator[Cell]:
    yield replace(cells.text("hint", "When to roll it", may_be_empty=True, long=True), height=2)
    kinds = cells.several("kinds", "Who makes it", ((kind, kind) for kind in KINDS))
    yield kinds.on_own_line().unsaid_at(", ".join(KINDS))
    for call, label in CALLED_FOR.items():
        if call != "level_gained" or data["levels"]["highest"]:
            yield cells.checkbox(f"at_{call}", label)
    passes = cells.number("enough_passes", "Passes that are enough for one fight", 0, 20)
    passes = passes.hinted("After this many, they pass without a roll. With 0, they always roll.")
    yield replace(passes, show=lambda count, _: count or 0, read=lambda typed, _: typed or None)
