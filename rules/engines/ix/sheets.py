"""An Ix retainer's sheet, and building one from a template and a role."""

import re
from collections.abc import Iterator
from typing import get_args

from rules import limits
from rules.capabilities.sheets import Profile, Sheets, SheetTable
from rules.engines.ix.book import Characteristic, IxBook, IxRole, RetainerTemplate
from rules.field_specs import FieldSpec, Sheet
from rules.kinds import NOT_PEOPLE
from rules.refusal import Refusal
from rules.wording import pluralize

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
BASELINE, RAISED, HIGHEST = 2, 3, 6
HIGHEST_RANK = 5
LEAST_WOUNDS = -99

EMPLOYER_FIELDS = (
    FieldSpec("concept", "Species and career", ""),
    FieldSpec("starting_xp", "Starting XP", 0, 0, limits.XP),
    FieldSpec("xp", "XP earned in play", 0, 0, limits.XP),
)


class IxSheets(Sheets):
    """Sheets with characteristics, skills and Wounds."""

    employer_fields = EMPLOYER_FIELDS
    hp_label = "Wounds"
    hp_hint = "Strain comes off Wounds, one for one."
    least_hp = LEAST_WOUNDS

    def __init__(self, book: IxBook) -> None:
        self.book, self.retainer_fields = book, tuple(retainer_fields(book))

    def retainer_sheet(self, values: Sheet) -> Sheet:
        sheet = super().retainer_sheet(values)
        read_skills(sheet["skills"])
        return sheet

    def one_of(self, sheet: Sheet) -> Sheet:
        """The group's Service Marks stay with the group."""
        return sheet | {"marks": 0}

    def employer_profile(self, sheet: Sheet) -> Profile:
        total = f" of {sheet['starting_xp'] + sheet['xp']:,}" if sheet["starting_xp"] else ""
        return Profile(sheet["concept"], f"{sheet['xp']:,}{total} XP earned in play")

    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile:
        return profile(self.book, sheet, kind)

    def defences(self, sheet: Sheet) -> list[tuple[str, str]]:
        return [("Resistance", str(sheet["resistance"]))]

    def retainer_tables(self, sheet: Sheet, kind: str) -> list[SheetTable]:
        return tables(self.book, sheet)


def retainer_fields(book: IxBook) -> Iterator[FieldSpec]:
    templates = tuple((key, each.label) for key, each in book.templates.items())
    first = book.templates[templates[0][0]]
    yield FieldSpec("role", "Role", "")
    yield FieldSpec(
        "template",
        "Stat template",
        templates[0][0],
        choices=templates,
        hint="Sets the tier only. The numbers are yours to change.",
    )
    yield FieldSpec("resistance", "Resistance", first.resistance, 0, 20)
    yield FieldSpec("hp_max", "Wounds", first.wounds, 1, 99)
    for key in CHARACTERISTICS:
        yield FieldSpec(key, key.capitalize(), BASELINE, 1, HIGHEST)
    yield FieldSpec("marks", "Service Marks", 0, 0, 99)
    yield FieldSpec("skills", "Skills", "", hint="Such as Riding 2, Survival 1", long=True)
    yield FieldSpec("duties", "Agreed duties", "", long=True)
    yield FieldSpec("signature", "Signature abilities", "", long=True)
    yield FieldSpec("bond", "A follower’s bond", "", hint="Why they serve, if not for coin")
    yield FieldSpec("combat", "Combat is among their duties", False)


def read_skills(typed: str) -> dict[str, int]:
    skills = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", typed))):
        name, _, rank = entry.rpartition(" ")
        if not name or rank not in map(str, range(1, HIGHEST_RANK + 1)):
            raise Refusal(
                f"“{entry[:80]}” needs a rank from 1 to {HIGHEST_RANK}, as in Riding 2.", "skills"
            )
        skills[name.strip()] = int(rank)
    return skills


def show_skills(skills: dict[str, int]) -> str:
    return ", ".join(f"{name} {rank}" for name, rank in sorted(skills.items(), key=lambda s: -s[1]))


def from_template(book: IxBook, key: str, role: IxRole) -> Sheet:
    template: RetainerTemplate = book.templates[key]
    named = {"combat": role.combat, "secondary": role.skills[0]}
    skills = dict(zip(role.skills, template.ranks, strict=False))
    for name, rank in template.skills.items():
        skills.setdefault(named.get(name, name), rank)
    scores = (
        dict.fromkeys(role.characteristics[: template.relevant], RAISED) | template.characteristics
    )
    return {
        "role": role.label,
        "template": key,
        "resistance": template.resistance,
        "hp_max": template.wounds,
        "skills": show_skills(skills),
        "duties": role.duties,
        "combat": book.templates[role.template].fights,
        **{str(name): score for name, score in scores.items()},
    }


def profile(book: IxBook, sheet: Sheet, kind: str) -> Profile:
    template = book.templates[sheet["template"]]
    title = sheet["role"] or (template.label if kind == "retainer" else kind.capitalize())
    line = f"Resistance {sheet['resistance']} · WIL {sheet['willpower']}"
    return Profile(
        title=f"{title}, follower" if sheet["bond"] else title,
        line=f"{line} · fights" if sheet["combat"] else line,
        hp_max=sheet["hp_max"],
        progress=pluralize(sheet["marks"], "Service Mark") if kind not in NOT_PEOPLE else "",
    )


def tables(book: IxBook, sheet: Sheet) -> list[SheetTable]:
    template = book.templates[sheet["template"]]
    characteristics = tuple((key[:3].upper(), str(sheet[key])) for key in CHARACTERISTICS)
    facts = {
        "Tier": book.tiers[template.tier].label,
        "Skills": sheet["skills"],
        "Duties": sheet["duties"],
        "Combat": "Agreed to" if sheet["combat"] else "Not agreed to",
        "Signature": sheet["signature"],
        "Serves for": sheet["bond"],
    }
    return [
        SheetTable("Characteristics", characteristics),
        SheetTable(template.label, tuple((label, text) for label, text in facts.items() if text)),
    ]
