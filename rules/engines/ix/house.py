"""What a GM can change in Ix."""

import re
from collections.abc import Iterator

from rules.engines.ix.checks import AVERAGE
from rules.engines.ix.sheets import CHARACTERISTICS
from rules.engines.ix.symbols import MOST_SYMBOLS
from rules.house import cells, common, equipment, events
from rules.house.cells import Data
from rules.house.sections import Group, MappingSection, RecordsSection, Section, in_group
from rules.refusal import Refusal

MOST_FACES = 20
ORDINARY_PAY = 100
ROLE_CHARACTERISTICS, ROLE_SKILLS = 2, 3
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
    yield common.conditions()
    yield MappingSection(
        key="skills",
        title="Skills",
        hint="The pairings are stand-ins. A skill that isn’t here uses the best characteristic.",
        group=Group.CHECKS,
        path="skills",
        columns=[
            cells.text("name", "Skill"),
            cells.choice("value", "Rolled with", ((k, k.capitalize()) for k in CHARACTERISTICS)),
        ],
        may_be_empty=True,
    )
    yield Section(
        key="dice",
        group=Group.CHECKS,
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
        group=Group.CHECKS,
        title="Difficulties",
        path="difficulties",
        columns=[cells.number("name", "Trial dice", 0, 10).named("dice"), called],
        check=lambda changed: _needs("difficulties", AVERAGE, "Average", changed),
    )
    yield from in_group(Group.SCORES, *common.tracks(data, widest=WIDEST_SCORE))
    yield RecordsSection(
        key="packages",
        group=Group.SCORES,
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
        group=Group.PAY,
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
        group=Group.PAY,
        title="Hazard pay",
        path="hazard_pay",
        columns=[cells.number("name", "Percent of the wage", 1).named("percent"), called],
        check=lambda changed: _needs("hazard_pay", ORDINARY_PAY, "ordinary pay", changed),
    )
    yield RecordsSection(
        key="xp",
        group=Group.LEVELS,
        title="XP",
        values=[cells.number("session_xp", "XP a session", 0)],
        path="merits",
        columns=[cells.text("label", "Deed"), cells.number("xp", "XP", 0)],
        is_fixed=True,
    )
    yield from in_group(Group.COMBAT, *_encounters(data["encounters"]))
    yield _roles(data)
    yield from in_group(Group.CANDIDATES, *common.candidates(data))
    yield from equipment.sections(data, equipment.SheetParts())
    yield from events.sections(data, without=("level_gained",))


def _encounters(rules: Data) -> Iterator[Section]:
    yield RecordsSection(
        key="stages",
        title="Stages and encounter budgets",
        hint=f"Budgets are in XP, for a party of {rules['usual_party']}.",
        values=[
            cells.number("encounters.per_character", "For each character more or fewer", 0),
            cells.number("encounters.least", "The least budget", 0),
        ],
        path="encounters.stages",
        columns=[
            cells.text("label", "Stage"),
            cells.number("from_xp", "From XP earned", 0),
            *(cells.number(f"budgets.{k}", name, 1) for k, name in rules["difficulties"].items()),
            cells.number("peril", rules["peril_label"], 0),
        ],
        is_fixed=True,
    )
    yield RecordsSection(
        key="foes",
        title="What foes cost",
        path="encounters.foes",
        columns=[cells.text("label", "Foes"), cells.number("xp", "XP each", 0)],
        is_fixed=True,
    )


def _roles(data: Data) -> Section:
    templates = ((key, each["label"]) for key, each in data["templates"].items())
    characteristics = ((key, key.capitalize()) for key in CHARACTERISTICS)
    return RecordsSection(
        key="roles",
        title="Roles",
        hint="A role has two characteristics and three skills, the most important first. "
        "Those who are already hired keep their sheets.",
        group=Group.CANDIDATES,
        path="roles",
        columns=[
            cells.text("label", "Role"),
            cells.choice("template", "Template", templates),
            cells.several("characteristics", "Characteristics", characteristics),
            cells.as_text(cells.text("skills", "Skills"), ", ".join, _read_skills),
            cells.as_text(cells.text("combat", "Fights with"), str, _read_skill),
            cells.text("duties", "Duties", may_be_empty=True),
            cells.text("gear", "Gear", may_be_empty=True),
        ],
        like=next(iter(data["roles"].values())) | {"duties": "", "gear": ""},
        check=_check_roles,
    )


def _read_skills(typed: str) -> list[str]:
    skills = list(dict.fromkeys(filter(None, map(str.strip, re.split(r"[,;\n]", typed)))))
    if len(skills) != ROLE_SKILLS:
        raise Refusal("Name three skills, with commas between.")
    return skills


def _read_skill(typed: str) -> str:
    if re.search(r"[,;\n]", typed):
        raise Refusal("Name one skill.")
    return typed


def _check_roles(data: Data) -> None:
    """A search can find any template, and a promotion lead to it."""
    roles = data["roles"].values()
    for role in roles:
        if len(role["characteristics"]) != ROLE_CHARACTERISTICS:
            raise Refusal(f"{role['label']} needs two characteristics.")
    for key, template in data["templates"].items():
        if all(role["template"] != key for role in roles):
            raise Refusal(f"The template {template['label']} needs at least one role.")
