"""The house-rule section for one check: between the values that a GM types and its rule."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from typing import get_args

from rules.engines.classic.house import bands, check_effects
from rules.engines.classic.schema.checks import Call, NaturalRoll, OutcomeBand
from rules.house.cells import Data, get_path, set_path
from rules.house.sections import Section, Table, unused_key
from rules.money import Coinage
from rules.refusal import Refusal

CALLS: tuple[Call, ...] = get_args(Call)
NO_NUMBER: Data = {
    "field": "",
    "whose": "retainer",
    "times": 1,
    "as_modifier": False,
    "or_leaders": False,
}


@dataclass(frozen=True, kw_only=True)
class CheckSection(Section):
    """One check, at `path`. `rule` is the book's, or a start for one that the book lacks.

    Its cells read and write the rule's own keys, and those of `_plain_values`. What a game
    offers no cell for stays as it is.
    """

    rule: Data
    usual: dict[str, Data] = field(default_factory=dict)
    """The book's outcomes, by the choice that gives a row their effects."""

    def title_of(self, table: Table) -> str:
        return super().title_of(table) if self.path.startswith("checks.") else self.title

    def read(self, data: Data, coinage: Coinage) -> Table:
        table = super().read(self.rule | _plain_values(self.rule), coinage)
        lapsed = (
            cell for cell in self.values if cell.spec.choices and cell.spec.fault(table[cell.key])
        )
        return table | {cell.key: cell.spec.default for cell in lapsed}

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        start = None
        for band in data["outcomes"]:
            effect = band.get("effect") or f"book_{band['key']}"
            yield "", band | {"from": start, "to": band["up_to"], "effect": effect}
            start = None if band["up_to"] is None else band["up_to"] + 1

    def without_lapsed(self, stored: Table) -> Table:
        """A check that is not in use stands in the way of no other change."""
        return (
            {"in_use": False} if stored.get("in_use") is False else super().without_lapsed(stored)
        )

    def tidy(self, typed: object) -> Table:
        table = super().tidy(typed)
        return table | {"rows": bands.arranged(table["rows"], table["roll_under"])}

    def write(self, data: Data, table: Table, coinage: Coinage) -> None:
        if not table.get("in_use", True):
            self._remove(data)
            return
        rule = deepcopy(self.rule if self.is_extra else get_path(data, self.path))
        plain = _plain_values(rule)
        typed = rule | plain
        super().write(typed, table, coinage)
        rule = {key: typed[key] for key in rule}
        rule |= _sources(typed) | _calls(typed, plain) | {"naturals": _naturals(typed, plain)}
        set_path(data, self.path, rule)

    def _remove(self, data: Data) -> None:
        block, _, key = self.path.partition(".")
        if key:
            del data[block][key]
        else:
            data[block] = None

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        outcomes = dict[str, Data]()
        # Modifiers reach past any number, so the last band has no end, whatever was typed.
        rows[-1][1]["to"] = None
        for _, band in rows:
            outcome = self.usual.get(band["effect"]) or {
                "key": band["label"],
                "effects": check_effects.effects_of(data, band),
            }
            key = unused_key(outcome["key"], outcomes)
            own = {"key": key, "label": band["label"], "tone": band["tone"], "up_to": band["to"]}
            outcomes[key] = OutcomeBand.model_validate(outcome | own).model_dump(mode="json")
        data["outcomes"] = list(outcomes.values())


def number_key(field: str, whose: str, as_modifier: bool) -> str:
    """How a number on a sheet is chosen: "wil", "wil modifier" or "employer wil"."""
    owner, form = "employer " if whose == "employer" else "", " modifier" if as_modifier else ""
    return f"{owner}{field}{form}"


def _plain_values(rule: Data) -> Data:
    """The parts of a rule that are lists, as single values that a form can hold."""
    number = next(iter(rule["from_sheet"]), NO_NUMBER)
    best, worst = _best_and_worst(rule)
    naturals = rule["naturals"]
    calls = {*rule["called_for"], *(["casualties"] if rule["in_battle"] else [])}
    return {
        "in_use": True,
        "adds_score": rule["track"] in rule["adds"],
        "adds_cha": "reaction" in rule["adds"],
        "number": number_key(number["field"], number["whose"], number["as_modifier"]),
        "times": number["times"],
        "or_leaders": number["or_leaders"],
        "natural_pass": next((n["roll"] for n in naturals if n["outcome"] == best), None),
        "natural_fail": next((n["roll"] for n in naturals if n["outcome"] == worst), None),
        "natural_gain": next((n["roll"] for n in naturals if n["effects"]), None),
        **{f"at_{call}": call in calls for call in CALLS},
    }


def _best_and_worst(rule: Data) -> tuple[str, str]:
    first, last = rule["outcomes"][0]["key"], rule["outcomes"][-1]["key"]
    return (first, last) if rule["roll_under"] else (last, first)


def _sources(typed: Data) -> Data:
    wanted = {typed["track"]: typed["adds_score"] and typed["track"], "reaction": typed["adds_cha"]}
    adds = [each for each in dict.fromkeys([*typed["adds"], *wanted]) if wanted.get(each, True)]
    from_sheet = typed["from_sheet"][1:]
    if chosen := typed["number"]:
        of_employer = chosen.startswith("employer ")
        key, _, modifier = chosen.removeprefix("employer ").partition(" ")
        number = {
            "field": key,
            "whose": "employer" if of_employer else "retainer",
            "times": typed["times"],
            "as_modifier": bool(modifier),
            "or_leaders": typed["or_leaders"] and not of_employer,
        }
        from_sheet = [number, *from_sheet]
    return {"adds": adds, "from_sheet": from_sheet}


def _calls(typed: Data, was: Data) -> Data:
    """A check that the GM has casualties call for is one for battle."""
    changed = [call for call in CALLS if typed[f"at_{call}"] != was[f"at_{call}"]]
    kept = [call for call in typed["called_for"] if call not in changed]
    return {
        "called_for": kept + [call for call in changed if typed[f"at_{call}"]],
        "in_battle": typed["at_casualties" if "casualties" in changed else "in_battle"],
    }


def _naturals(typed: Data, was: Data) -> list[Data]:
    rolls = typed["natural_pass"], typed["natural_fail"]
    if rolls[0] is not None and rolls[0] == rolls[1]:
        raise Refusal(f"A natural {rolls[0]} can’t both pass and fail.")
    naturals = [
        NaturalRoll(roll=roll, outcome=outcome).model_dump(mode="json")
        for roll, outcome in zip(rolls, _best_and_worst(typed), strict=True)
        if roll is not None
    ]
    if (roll := typed["natural_gain"]) is None:
        return naturals
    if was["natural_gain"] is None:
        gain = check_effects.shift(typed, 1, f"a natural {roll}")
        return [*naturals, NaturalRoll(roll=roll, effects=(gain,)).model_dump(mode="json")]
    books = next(each for each in typed["naturals"] if each["effects"])
    return [*naturals, books | {"roll": roll, "outcome": ""}]
