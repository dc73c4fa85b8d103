"""What a GM can change in Ix."""

import re
from collections.abc import Iterator

from rules.engines.ix.checks import AVERAGE
from rules.engines.ix.symbols import MOST_SYMBOLS
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import MappingSection, RecordsSection, Section
from rules.refusal import Refusal

MOST_FACES = 20
ORDINARY_PAY = 100
WIDEST_SCORE = 10
"""Scores become dice, and a usual pool must stay within the limit on those."""


def read_faces(typed: str) -> list[str]:
    faces = []
    for word in filter(None, re.split(r"[\s,;]+", typed.replace("−", "-"))):
        if word.lower() in {"blank", "breakthrough", "calamity"}:
            faces.append(word.capitalize().replace("Blank", ""))
        elif re.fullmatch(rf"[SF+-]{{1,{MOST_SYMBOLS}}}", word.upper()):
            faces.append(word.upper())
        else:
            raise Refusal(f"“{word}” is not a face. Use up to four of S, F, + and -.")
    if not 1 <= len(faces) <= MOST_FACES:
        raise Refusal(f"A die has from 1 to {MOST_FACES} faces.")
    return faces


def _show_faces(faces: list[str]) -> str:
    return " ".join(face or "blank" for face in faces)


def _no_longer_stand_ins(data: Data) -> None:
    data["stand_ins"]["dice"] = ""


def _needs(table: str, row: int, name: str, data: Data) -> None:
    if str(row) not in data[table]:
        raise Refusal(f"It needs a row for {row}, which is {name}.")


def sections(data: Data) -> Iterator[Section]:
    yield common.name()
    yield common.rulings()
    yield Section(
        key="dice",
        title="Die faces",
        hint="S is a Success, F a Failure, + a Boon and - a Bane. "
        "A face can also be blank, Breakthrough or Calamity.",
        values=[
            cells.as_text(
                cells.text(f"dice.{kind}.faces", f"{kind.title()} die", starts_row=True),
                _show_faces,
                read_faces,
            ).named(kind)
            for kind in data["dice"]
        ],
        check=_no_longer_stand_ins,
    )
    called = cells.text("value", "Is called")
    yield MappingSection(
        key="difficulties",
        title="Difficulties",
        path="difficulties",
        columns=[cells.number("name", "Trial dice", 0, 10).named("dice"), called],
        check=lambda changed: _needs("difficulties", AVERAGE, "Average", changed),
    )
    yield from common.tracks(data, widest=WIDEST_SCORE)
    yield RecordsSection(
        key="packages",
        title="Starting values",
        path="packages",
        columns=[
            cells.text("label", "Package"),
            *(
                cells.number(f"scores.{key}", track["label"], -WIDEST_SCORE, WIDEST_SCORE).on_scale(
                    key
                )
                for key, track in data["tracks"].items()
            ),
        ],
        is_fixed=True,
    )
    yield common.coins()
    yield RecordsSection(
        key="wages",
        title="Wages and upkeep",
        values=[
            cells.money("upkeep", "Upkeep a day"),
            cells.number("season", "Days in a season", 1),
            cells.number("raise_percent", "A raise, in percent", 0),
        ],
        path="tiers",
        columns=[cells.text("label", "Tier"), cells.money("wage", "A day")],
        is_fixed=True,
    )
    yield MappingSection(
        key="hazard_pay",
        title="Hazard pay",
        path="hazard_pay",
        columns=[cells.number("name", "Percent of the wage", 1).named("percent"), called],
        check=lambda changed: _needs("hazard_pay", ORDINARY_PAY, "ordinary pay", changed),
    )
    yield RecordsSection(
        key="xp",
        title="XP",
        values=[cells.number("session_xp", "XP a session", 0)],
        path="merits",
        columns=[cells.text("label", "Deed"), cells.number("xp", "XP", 0)],
        is_fixed=True,
    )
    yield from common.candidates()
