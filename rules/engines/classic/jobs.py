"""A classic game's jobs: where they are found, and what their holders are like."""

from collections.abc import Iterator

from rules.capabilities.recruiting import Troop
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.schema.recruiting import JobRule, at_size
from rules.engines.classic.sheets import ClassicSheets
from rules.field_specs import Sheet
from rules.searches import Supply
from rules.steps import look_up
from rules.terms import USUAL_PAYDAY, Terms
from rules.throws import Throw
from rules.wording import sentence_case


def at_size_of(book: ClassicBook, size: str) -> dict[str, JobRule]:
    """The jobs for which a place of this size may have someone."""
    return {
        key: job
        for key, job in book.applicants.jobs.items()
        if not (job.number and Supply.parse(at_size(job.number, size)).is_nobody)
    }


def is_rare(book: ClassicBook, class_key: str) -> bool:
    return bool(book.applicants.demihuman_one_in) and book.classes[class_key].ancestry != "human"


def highest_led(book: ClassicBook, employer_level: int) -> int:
    return max(employer_level - book.leadership.levels_below, 0)


def fitting(sheets: ClassicSheets, values: Sheet) -> Sheet:
    """Those of the values that a sheet can hold, since house rules may have changed its fields."""
    fields = sheets.retainer_layout.by_key
    return {k: value for k, value in values.items() if k in fields and not fields[k].fault(value)}


def sheet_values(sheets: ClassicSheets, job: JobRule) -> Sheet:
    return fitting(sheets, ({"level": job.level} if job.level else {}) | job.sheet)


def scores(book: ClassicBook, job: JobRule) -> dict[str, int]:
    return {"morale": job.morale} if job.morale is not None and "morale" in book.tracks else {}


def as_troop(sheets: ClassicSheets, job: JobRule) -> Troop:
    """Its holders as a group, who all have the usual attributes and average hit points."""
    book = sheets.book
    classless = book.classes.get(sheets.classless)
    usual_dice = f"d{classless.hit_die}" if classless else book.combat.hit_points
    throw = Throw.parse(job.hit_points or usual_dice)
    hit_points = throw.total([(die.sides + 1) // 2 for die in throw.dice])
    sheet = {"trade": job.label, "hp_max": max(hit_points, 1)} | sheet_values(sheets, job)
    wage = look_up(book.applicants.wage, job.level) if job.wage is None else job.wage
    per = job.per or book.applicants.per
    upkeep = 0 if job.kind == "mercenary" and book.applicants.mercenaries_monthly else book.upkeep
    terms = Terms(wage, per, upkeep=upkeep, payday=USUAL_PAYDAY[per])
    return Troop(job.label, job.kind, sheet, scores(book, job), terms, sentence_case(job.gear))


def price_list(sheets: ClassicSheets) -> Iterator[Troop]:
    book = sheets.book
    unarmoured = book.combat.pivot - next((each.ac for each in book.combat.armour.values()), 0)
    for name, soldier in book.mercenaries.items():
        morale = {"morale": soldier.morale}
        for ancestry, wage in soldier.monthly.items():
            label = _of_ancestry(name, ancestry)
            sheet = {"trade": label, "ac_bonus": unarmoured - soldier.ac, "damage": "d6"}
            yield Troop(label, "mercenary", sheet, morale, Terms(wage, "month", payday="month"))
    for name, wage in book.specialists.items():
        yield Troop(name, "hireling", {"trade": name}, {}, Terms(wage, "month", payday="month"))
    for job in book.applicants.jobs.values():
        if job.kind != "retainer":
            yield as_troop(sheets, job)
            for ancestry, wage in job.other_wages.items():
                changes = {"label": _of_ancestry(job.label, ancestry), "wage": wage}
                yield as_troop(sheets, job.model_copy(update=changes))


def _of_ancestry(name: str, ancestry: str) -> str:
    return name if ancestry == "human" else f"{ancestry.capitalize()} {name.lower()}"
