"""Classes, as a GM edits them."""

from rules.engines.classic.schema.levels import HIGHEST_LEVEL
from rules.house import cells
from rules.house.cells import Data
from rules.house.sections import RecordsSection, Section, Stage
from rules.refusal import Refusal


def classes(data: Data) -> Section:
    classless, first, *_ = data["classes"]

    def check(changed: Data) -> None:
        (key, character_class), *others = changed["classes"].items()
        if key != classless or character_class["xp"] or not others:
            raise Refusal("The first row is for those with no class or XP. Another must follow it.")

    return RecordsSection(
        key="classes",
        title="Classes",
        stage=Stage.LISTS,
        hint=f"A new class attacks, saves and is equipped as the book’s "
        f"{data['classes'][first]['label'].lower()}. With no XP, you set its levels by hand.",
        path="classes",
        columns=[
            cells.text("label", "Class"),
            cells.number("hit_die", "Hit die", 1, 100),
            cells.rising_numbers("xp", "XP for level 2, 3…", HIGHEST_LEVEL - 1),
        ],
        like=data["classes"][first],
        reserved={"other"},
        check=check,
    )
