"""A check as a GM edits it: its dice, and the bands of its results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.effects import Absent, Answer, Ask, Effect, Leave, Shift
from rules.house import cells
from rules.house.cells import Cell, Data, get_path, set_path
from rules.house.sections import Section, Table, refuse_duplicates, unused_key
from rules.money import Coinage
from rules.refusal import Refusal
from rules.wording import format_number, signed

OWN_CHECKS = 4
MOST_DICE, MOST_SIDES, HIGHEST_TOTAL = 30, 100, 400
TONES = (("plain", "Passes"), ("good", "Does well"), ("bad", "Fails"))
SHIFTS = (1, 2, 5, 10, -1, -2, -5, -10)
EFFECTS = {"nothing": "Nothing", "flees": "A ruling: flees", "leaves": "A ruling: leaves"} | {
    f"{by:+}": f"Score {signed(by)}" for by in SHIFTS
}
EFFECT_WORDS = {
    "hire": "is hired",
    "refused": "refuses",
    "hesitant": "wants a better offer",
    "undecided": "can be asked again",
    "mark_place": "counts against hiring here",
}
NEW_CHECK: Table = {
    **{"label": "", "dice": "2d6", "base": 0, "roll_under": False},
    **{"adds_score": False, "adds_cha": False},
    "rows": [
        {"label": "Fails", "from": "", "to": "6", "tone": "bad", "effect": "flees"},
        {"label": "Passes", "from": "7", "to": "", "tone": "good", "effect": "nothing"},
    ],
}


def read_dice(typed: str) -> str:
    found = re.fullmatch(r"([1-9][0-9]?)? ?d([1-9][0-9]{0,2})", typed.lower().replace("%", "100"))
    if not found:
        raise Refusal("Write them as 2d6 or d100. A fixed bonus has its own box.")
    count, sides = int(found[1] or 1), int(found[2])
    if count > MOST_DICE or sides > MOST_SIDES or count * sides > HIGHEST_TOTAL:
        raise Refusal(
            f"The limit is {MOST_DICE} dice of {MOST_SIDES} sides, and {HIGHEST_TOTAL} in all."
        )
    return f"{count}d{sides}"


@dataclass(frozen=True, kw_only=True)
class CheckSection(Section):
    """The house-rule section for one check.

    `usual` has the book's outcomes by key. A band can have the effects of any of them.
    """

    usual: dict[str, Data] = field(default_factory=dict)

    def read(self, data: Data, coinage: Coinage) -> Table:
        if self.is_extra:
            return NEW_CHECK | {"track": next(iter(data["tracks"]))}
        rule = get_path(data, self.path)
        ticks = {
            "adds_score": rule["track"] in rule["adds"],
            "adds_cha": "reaction" in rule["adds"],
        }
        return super().read(rule | ticks, coinage)

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        start = None
        for band in data["outcomes"]:
            yield "", band | {"from": start, "to": band["up_to"], "effect": f"book_{band['key']}"}
            start = None if band["up_to"] is None else band["up_to"] + 1

    def write(self, data: Data, table: Table, coinage: Coinage) -> None:
        rule: Data = {"adds": []} if self.is_extra else get_path(data, self.path)
        super().write(rule, table, coinage)
        wanted = {rule["track"]: rule.pop("adds_score", False), "reaction": rule.pop("adds_cha")}
        sources = dict.fromkeys([*rule["adds"], *wanted])
        rule["adds"] = [each for each in sources if wanted.get(each, True)]
        set_path(data, self.path, rule)

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        bands, outcomes = [band for _, band in rows], dict[str, Data]()
        refuse_duplicates([band["label"] for band in bands])
        (_check_pass_and_fail if data["roll_under"] else _check_bands)(bands)
        for band in bands:
            outcome = self.usual.get(band["effect"]) or {
                "key": band["label"],
                "effects": [each.model_dump() for each in _effects(data, band)],
            }
            key = unused_key(outcome["key"], outcomes)
            own = {"key": key, "label": band["label"], "tone": band["tone"], "up_to": band["to"]}
            outcomes[key] = outcome | own
        data["outcomes"] = list(outcomes.values())


def _effects(rule: Data, band: Data) -> Iterator[Effect]:
    effect, cause = band["effect"], f"{rule['label']} check: {band['label'].lower()}"
    if effect in {"flees", "leaves"}:
        goes = Absent(how="fled") if effect == "flees" else Leave(how="quit")
        answers = (Answer(label=effect.capitalize(), effects=(goes,)), Answer(label="Waive"))
        text = f"rolled “{band['label']}”, and by the house rules {effect}."
        yield Ask(topic=effect, text=text, answers=answers)
    elif effect != "nothing":
        yield Shift(track=rule["track"], by=int(effect), reason=cause)


def _in_words(outcome: Data) -> str:
    """What one of the book's outcomes does."""
    occasional = (effect for effects in outcome["by_occasion"].values() for effect in effects)
    words = []
    for effect in (*outcome["effects"], *occasional):
        match effect["do"]:
            case "ask":
                words.append(f"a ruling: {effect['answers'][0]['label'].lower()}")
            case "shift" | "shift_once":
                words.append(f"score {signed(effect['by'])}")
            case kind:
                words.append(EFFECT_WORDS.get(effect.get("stance", kind), "as in the book"))
    return "; ".join(words).capitalize() or "Nothing"


def _check_pass_and_fail(bands: list[Data]) -> None:
    if [band["tone"] == "bad" for band in bands] != [False, True]:
        raise Refusal("Rolling under takes two results: the pass, and then the one that fails.")


def _check_bands(bands: list[Data]) -> None:
    """The first band has no floor and the last no ceiling, since modifiers reach past any."""
    if len(bands) < 2:
        raise Refusal("It needs two results at least.")
    for position, (low, high) in enumerate(pairwise(bands)):
        both = f"“{low['label']}” and “{high['label']}”"
        if low["to"] is None or high["from"] is None:
            raise Refusal(f"Say where {both} meet.")
        if position and low["from"] > low["to"]:
            raise Refusal(f"“{low['label']}” ends before it starts.")
        if high["from"] <= low["to"]:
            raise Refusal(f"{both} overlap at {format_number(high['from'])}.")
        if high["from"] > low["to"] + 1:
            raise Refusal(
                f"There is a gap between {both}: nothing covers {format_number(low['to'] + 1)}."
            )
    bands[-1]["to"] = None


def sections(data: Data) -> Iterator[Section]:
    yield _section("hiring", "The hiring roll", "hiring", data["hiring"], [], {})
    score = cells.checkbox("adds_score", "Add the retainer’s score")
    for key, rule in data["checks"].items():
        certain = {"hopeless_at": "Always fails at", "fearless_at": "Always passes at"}
        more = [
            cells.number_or_none(name, s) for name, s in certain.items() if rule[name] is not None
        ]
        more = [cell.on_scale(rule["track"]) for cell in more]
        title = f"The {rule['label'].lower()} check"
        yield _section(f"{key}_check", title, f"checks.{key}", rule, [*more, score], EFFECTS)
    track = cells.choice("track", "Score", ((k, t["label"]) for k, t in data["tracks"].items()))
    for n in range(1, OWN_CHECKS + 1):
        key = f"own_check_{n}"
        yield _section(key, "A check of your own", f"checks.{key}", {}, [track, score], EFFECTS)


def _section(
    key: str, title: str, path: str, rule: Data, more: list[Cell], effects: dict[str, str]
) -> Section:
    usual = {f"book_{each['key']}": each for each in rule.get("outcomes", ())}
    effects = {name: _in_words(each) for name, each in usual.items()} | effects
    return CheckSection(
        key=key,
        title=title,
        hint="The first and last results take every total beyond them. When rolling under, the "
        "bonuses make the target, the pass comes first, and From and To are not used.",
        values=[
            cells.text("label", "Name"),
            cells.as_text(cells.text("dice", "Dice"), str, read_dice),
            cells.number("base", "Fixed bonus"),
            *more,
            cells.checkbox("adds_cha", "Add the employer’s CHA"),
            cells.checkbox("roll_under", "Roll at or under"),
        ],
        path=path,
        columns=[
            cells.text("label", "Result"),
            cells.number_or_none("from", "From"),
            cells.number_or_none("to", "To"),
            cells.choice("tone", "Counts as", TONES),
            cells.choice("effect", "Effect", effects.items()),
        ],
        usual=usual,
        is_extra=not rule,
    )
