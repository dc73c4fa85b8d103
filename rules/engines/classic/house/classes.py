"""Classes, as a GM edits them."""

from dataclasses import dataclass

from rules.engines.classic.house.rolls import drop_lost_classes
from rules.engines.classic.schema.classes import ClassicClass
from rules.engines.classic.schema.levels import HIGHEST_LEVEL
from rules.house import cells
from rules.house.cells import Data
from rules.house.sections import RecordsSection, Section, Stage, Table, unused_key
from rules.refusal import Refusal

BLANK = ClassicClass(label="", hit_die=6, attack={0: 0}).model_dump(mode="json")


@dataclass(frozen=True, kw_only=True)
class ClassesSection(RecordsSection):
    """A GM's own class stays theirs, under the key that sheets hold, if the book gains its name.

    Its row is stored with no key, since a key would make it the book's class.
    """

    def with_keys(self, rows: list[Table], data: Data) -> list[Table]:
        free = _yielded(data, [row.get("key", "") for row in rows])
        return [
            row if not row.get("key") and unused_key(row["label"], ()) in free else keyed
            for row, keyed in zip(rows, super().with_keys(rows, data), strict=True)
        ]

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        for key in _yielded(data, [key for key, _ in rows]):
            del data["classes"][key]
        super().store(data, rows)


def _yielded(data: Data, kept: list[str]) -> set[str]:
    return {key for key, each in data["classes"].items() if each["yields_key"]} - set(kept)


def classes(data: Data) -> Section:
    classless = next(iter(data["classes"]), None)
    like = next(iter(list(data["classes"].values())[1:]), BLANK)
    attributes = [
        (key, field["label"])
        for key, field in data["fields"].items()
        if field["type"] == "attribute" and field["whose"] != "employers"
    ]

    def check(changed: Data) -> None:
        drop_lost_classes(changed)
        if changed["levels"]["first_class"] not in changed["classes"]:
            changed["levels"]["first_class"] = ""
        if changed["classes"]:
            (key, first), *others = changed["classes"].items()
            if key != (classless or key) or first["xp"] or not others:
                raise Refusal(
                    "The first row is for those with no class or XP. Another must follow it."
                )

    hint = "The first row is for those who have no class. With no rows, the game has no classes."
    if like is not BLANK:
        hint += f" A new class attacks, saves and is equipped as the {like['label'].lower()}."
    return ClassesSection(
        key="classes",
        title="Classes",
        stage=Stage.LISTS,
        hint=f"{hint} With no table of XP, you set its levels by hand.",
        path="classes",
        columns=[
            cells.text("label", "Class"),
            cells.number("hit_die", "Hit die", 1, 100),
            cells.rising_numbers("xp", "XP for level 2, 3…", HIGHEST_LEVEL - 1),
            cells.number_or_none("last_hit_die", "Most hit dice, if unusual"),
            cells.number_or_none("flat_hp", "HP after the last die"),
            cells.several("primes", "Primes", attributes),
            cells.text("ancestry", "Ancestry").starting("human"),
        ],
        may_be_empty=True,
        like=like,
        reserved={"other"},
        check=check,
    )
