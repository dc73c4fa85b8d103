import json
import shlex
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from exchange.roster_import import files
from exchange.roster_import.classes import EMPLOYER
from exchange.roster_import.columns import normalize_name, sheet_column
from exchange.roster_import.questions import ImportQuestion
from exchange.roster_import.reading import ParsedRoster
from exchange.roster_import.rows import Recruit
from retinue.management.base import read_file, refusing
from rules import limits
from rules.games import load_system, system_names
from rules.system import System
from rules.terms import PERIODS

OWN_OPTIONS = ("per", "decimal", "sheet")
"""The questions that have an option of their own. `--answer` takes any."""


class Command(BaseCommand):
    help = "Print as JSON what importing a roster would create. Nothing is written."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", type=Path, nargs="+", metavar="FILE")
        parser.add_argument("--system", required=True, choices=list(system_names()))
        parser.add_argument("--per", choices=PERIODS, default="", help="for a wage with no period")
        parser.add_argument("--decimal", choices=[",", "."], default="", help="the decimal mark")
        parser.add_argument("--sheet", default="", help="the sheet of a workbook, by its title")
        parser.add_argument(
            "--has-header", action="store_true", help="the first row is a header, though unknown"
        )
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="QUESTION=ANSWER",
            help="any other choice that the page offers",
        )

    def handle(self, *, paths: list[Path], system: str, answer: list[str], **rest: Any) -> None:
        answers = dict(each.partition("=")[::2] for each in answer)
        choices = {key: rest[key] for key in (*OWN_OPTIONS, "has_header") if rest[key]} | answers
        game = load_system(system)
        with refusing():
            text, remarks = files.as_text(
                [read_file(p, limits.ROSTER_FILE + 1) for p in paths], game
            )
            roster = ParsedRoster(text, game, choices)
        asked = roster.questions.asked
        if faults := roster.faults():
            keys = dict.fromkeys(each.question for each in roster.problems)
            hints = [f"Add {_option(asked[key])}" for key in keys if key and key in asked]
            raise CommandError("\n".join([*faults, *hints]))
        for key, given in choices.items():
            is_taken = key in asked and roster.questions.answer(asked[key]) == given
            if not is_taken and (key in asked or key in answers):
                offered = "\n".join(map(_option, asked.values()))
                raise CommandError(f"“{key}={given}” is not one of this file’s choices:\n{offered}")
        for remark in (*remarks, *roster.remarks()):
            self.stderr.write(remark, style_func=str)
        spellings: dict[str, str] = {}
        rows = [
            _described(
                game, each, spellings.setdefault(normalize_name(each.employer), each.employer)
            )
            for each in roster.recruits
        ]
        self.stdout.write("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")


def _option(question: ImportQuestion) -> str:
    """How to answer it, and what with."""
    key, answers = question.key, " | ".join(shlex.quote(each) for each, _ in question.options)
    option = f"--{key} X" if key in OWN_OPTIONS else f"--answer {key}=X"
    return f"{option}, where X is {answers}"


def _described(system: System, recruit: Recruit, employer: str) -> dict[str, Any]:
    terms, given = recruit.terms, recruit.given
    sheets = system.sheets
    layout = sheets.employer_layout if recruit.kind == EMPLOYER else sheets.retainer_layout
    has_level = sheet_column(layout.level_field) in given
    return {
        "name": recruit.name,
        "kind": recruit.kind,
        "employer": employer or None,
        "level": sheets.level(recruit.sheet) if has_level else None,
        "loyalty": recruit.scores.get(system.scores.loyalty_key),
        "share": str(terms.share) if "share" in given else None,
        "wage": {"minor": terms.wage, "per": terms.per} if "wage" in given else None,
        "upkeep": terms.upkeep if "upkeep" in given else None,
        "owed": recruit.owed if "owed" in given else None,
        "status": None if recruit.kind == EMPLOYER else recruit.status,
        "scores": recruit.scores,
        "sheet": recruit.sheet,
        **recruit.record,
    }
