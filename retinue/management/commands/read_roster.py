import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from retainers.importing import files
from retainers.importing.columns import squeezed
from retainers.importing.people import EMPLOYER
from retainers.importing.reading import Choices, Roster
from retainers.importing.recruits import Recruit
from retinue.management.base import read_file, refusing
from rules import limits
from rules.systems import load_system, system_names
from rules.terms import PERIODS


class Command(BaseCommand):
    help = "Print as JSON what importing a roster would create. Nothing is written."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", type=Path, nargs="+", metavar="FILE")
        parser.add_argument("--system", required=True, choices=list(system_names()))
        parser.add_argument("--per", choices=PERIODS, default="", help="for a wage with no period")
        parser.add_argument("--decimal", choices=[",", "."], default="", help="the decimal mark")

    def handle(
        self, *, paths: list[Path], system: str, per: str, decimal: str, **rest: Any
    ) -> None:
        game = load_system(system)
        with refusing():
            text, remarks = files.as_text(
                [read_file(p, limits.ROSTER_FILE + 1) for p in paths], game
            )
            roster = Roster(text, game, Choices(per, decimal))
        if faults := roster.faults():
            asked = {f"Add --{each.question}." for each in roster.problems if each.question}
            raise CommandError("\n".join([*faults, *sorted(asked)]))
        for remark in (*remarks, *roster.remarks()):
            self.stderr.write(remark, style_func=str)
        spellings: dict[str, str] = {}
        rows = [
            _described(each, spellings.setdefault(squeezed(each.employer), each.employer))
            for each in roster.recruits
        ]
        self.stdout.write("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]")


def _described(recruit: Recruit, employer: str) -> dict[str, Any]:
    terms, given = recruit.terms, recruit.given
    return {
        "name": recruit.name,
        "kind": recruit.kind,
        "employer": employer or None,
        "level": recruit.sheet["level"] if "sheet.level" in given else None,
        "loyalty": recruit.scores.get("loyalty"),
        "share": str(terms.share) if "share" in given else None,
        "wage": {"minor": terms.wage, "per": terms.per} if "wage" in given else None,
        "upkeep": terms.upkeep if "upkeep" in given else None,
        "owed": recruit.owed if "owed" in given else None,
        "status": None if recruit.kind == EMPLOYER else recruit.status,
        "scores": recruit.scores,
        "sheet": recruit.sheet,
        **recruit.record,
    }
