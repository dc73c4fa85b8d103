"""Outside `rules/`, no code or template names a game or uses a key of its sheets."""

import ast
import re
import tomllib

import pytest

from rules.games import load_system, system_names
from tests.server import ROOT

EXEMPT = (
    "retainers/upgrades/",  # It reads what release 0.1 stored, which no later rules can change.
    "exchange/roster_import/foundry.py",  # "ose" is Foundry's name for one of its own systems.
    "exchange/exports/foundry.py",  # Likewise, and "loyalty" and "morale" are its fields.
)
GAMES = {*system_names(), *system_names().values()} - {"plain"}
"""The word "plain" has other uses, so that game is caught where a game's key is compared."""
SHEET_KEYS = {
    key
    for system in map(load_system, system_names())
    for key in (
        *system.sheets.employer_layout.by_key,
        *system.sheets.retainer_layout.by_key,
        *system.scores.tracks,
    )
}
SHEET = r"\b(?:\w+_)?(?:sheet|scores)(?:_before)?"


def sources():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = set(project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]) - {"rules"}
    for package in sorted(packages):
        for path in (ROOT / package).rglob("*.py"):
            if not path.relative_to(ROOT).as_posix().startswith(EXEMPT):
                yield path


def is_sheet(node):
    return re.search(f"{SHEET}$", ast.unparse(node))


def keys_used(node):
    match node:
        case ast.Subscript(value=sheet, slice=key) if is_sheet(sheet):
            return [key]
        case ast.Call(func=ast.Attribute(value=sheet), args=[key, *_]) if is_sheet(sheet):
            return [key]
        case ast.Compare(left=key, comparators=[sheet]) if is_sheet(sheet):
            return [key]
        case ast.BinOp(left=sheet, right=ast.Dict(keys=keys)) if is_sheet(sheet):
            return keys
        case ast.keyword(arg="sheet" | "scores", value=ast.Dict(keys=keys)):
            return keys
    return []


def leaks_in_python(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and node.value in GAMES:
            yield node.value
        elif isinstance(node, ast.Compare) and "system_key == 'plain'" in ast.unparse(node):
            yield "plain"
        for key in keys_used(node):
            if isinstance(key, ast.Constant) and key.value in SHEET_KEYS:
                yield key.value


def leaks_in_template(source):
    keys = re.findall(SHEET + r"""(?:\.get\(["']|\[["']|\.)(\w+)""", source)
    games = [game for game in GAMES if re.search(rf"\b{re.escape(game)}\b", source)]
    return [key for key in keys if key in SHEET_KEYS] + games


def leaks(paths, find):
    assert paths
    found = {path: list(find(path.read_text(encoding="utf-8"))) for path in paths}
    return {str(path.relative_to(ROOT)): names for path, names in found.items() if names}


def test_no_module_names_a_game_or_a_sheet_key():
    assert leaks(list(sources()), leaks_in_python) == {}


def test_no_template_names_a_game_or_a_sheet_key():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    templates.remove(ROOT / "templates/site/licences.html")  # A notice must name its game.
    assert leaks(templates, leaks_in_template) == {}


@pytest.mark.parametrize(
    ("find", "source", "leak"),
    [
        (leaks_in_python, 'retainer.sheet["level"]', "level"),
        (leaks_in_python, 'leader_sheet.get("cha", 0)', "cha"),
        (leaks_in_python, '"xp" in sheet', "xp"),
        (leaks_in_python, 'sheet | {"hp_max": 4}', "hp_max"),
        (leaks_in_python, 'act.change(row, sheet={"class": "fighter"})', "class"),
        (leaks_in_python, 'retainer.scores["loyalty"]', "loyalty"),
        (leaks_in_python, 'campaign.system_key == "blitz"', "blitz"),
        (leaks_in_python, 'campaign.system_key == "plain"', "plain"),
        (leaks_in_template, "{{ retainer.sheet.level }}", "level"),
        (leaks_in_template, "{{ sheet['cha'] }}", "cha"),
        (leaks_in_template, '{% if system.name == "Ix" %}', "Ix"),
    ],
)
def test_a_leak_is_noticed(find, source, leak):
    assert list(find(source)) == [leak]
