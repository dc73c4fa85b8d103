"""Telling people from the other rows of a roster: totals, headings and comments."""

import re
from collections.abc import Mapping

from exchange.roster_import import statuses
from exchange.roster_import.columns import Filled
from exchange.roster_import.questions import (
    LEAVE_OUT,
    LEFT_OUT,
    ImportQuestion,
    ImportQuestions,
    key_for,
)

PERSON, TOTAL, EMPLOYS = "person", "total", "employer"
DESCRIBING = {"class", "kind", "status"}
"""The cells that a person has and a total doesn't."""
_AS_A_PERSON = (PERSON, "Someone to add")
_HEADINGS = (
    LEAVE_OUT,
    ("dead", "A heading over the dead"),
    ("gone", "A heading over those who left"),
    (EMPLOYS, "The employer of those below"),
)
_TOTAL_WORD = re.compile(
    r"(?:sub|grand)?totals?|totale|totaal|sum|summe|gesamt|average|payroll|costs?|wages"
)
_FILLER = re.compile(
    r"sub|grand|per|an?|of|for|in|all|the|party|day|daily|week|weekly|month|monthly|wage|pay|"
    r"upkeep|owed|shares?|retainers|hirelings|henchmen|[cegps]p"
)
_FOLLOWERS = "(?:retainers|retinue|hirelings|henchmen|mercenaries|animals)"
_LIKE_A_HEADING = re.compile(rf"^[#*/=_-]|[:.]$|: |(?:\S+ ){{4}}|\b{_FOLLOWERS}\b", re.IGNORECASE)
_AROUND_AN_EMPLOYER = re.compile(rf"^{_FOLLOWERS} of |(?:['’]s?)? {_FOLLOWERS}$", re.IGNORECASE)
LONGEST_FOOTER = 5


def classify_row(filled: Filled, questions: ImportQuestions, *, is_wide: bool) -> str:
    """What a row is. `is_wide` says that most rows have several cells."""
    column, first = filled[0][0], filled[0][1][:200]
    meanings = {each.meaning for each, _ in filled}
    if len(filled) == 1 and first.startswith("# "):
        has_status = statuses.mentioned(first) & set(statuses.ENDED)
        return _heading(first[2:], questions, is_a_name=False) if has_status else LEFT_OUT
    if total := _total(filled, meanings, questions):
        return total
    if len(filled) == 1 and is_wide:
        is_a_name = column.meaning == "name"
        is_set_apart = first.isupper() or _LIKE_A_HEADING.search(first) or statuses.mentioned(first)
        if is_set_apart or not is_a_name:
            return _heading(first, questions, is_a_name=is_a_name)
    return PERSON


def _total(filled: Filled, meanings: set[str], questions: ImportQuestions) -> str:
    """Someone can be called Total, so one with an employer or another word is asked about."""
    name = next((text for column, text in filled if column.meaning == "name"), "")
    words = re.findall(r"[^\W\d]+", (name or filled[0][1])[:200].casefold())
    others = [word for word in words if not _TOTAL_WORD.fullmatch(word)]
    if not name:
        return TOTAL if others != words else ""
    is_plain = all(map(_FILLER.fullmatch, others))
    if others == words and not (is_plain and len(words) > 1):
        return ""
    is_unemployed = "employer" not in meanings
    if meanings & DESCRIBING:
        return total_or_person(name, questions) if is_unemployed and "total" in words else ""
    return TOTAL if is_plain and is_unemployed else total_or_person(name, questions)


def footer(rows: Mapping[int, Filled]) -> list[int]:
    """The last few rows, if they alone have no employer, class, kind or status."""
    meanings = {number: {column.meaning for column, _ in filled} for number, filled in rows.items()}
    if not any(each & {"wage", *DESCRIBING} for each in meanings.values()):
        return []  # Names and employers alone: an employer is often named once for several.
    bare = [number for number, each in meanings.items() if not each & {"employer", *DESCRIBING}]
    people = len(rows) - len(bare)
    is_a_footer = people > 1 and len(bare) <= LONGEST_FOOTER and bare == list(rows)[people:]
    return bare if is_a_footer else []


def employer_in(heading: str) -> str:
    """The name in a heading such as "Aldric’s retainers:"."""
    return _AROUND_AN_EMPLOYER.sub("", " ".join(heading.rstrip(":").split()))


def total_or_person(label: str, questions: ImportQuestions) -> str:
    options = ((TOTAL, "A total or a note, to leave out"), _AS_A_PERSON)
    question = ImportQuestion(key_for("total", label), f"“{label[:40]}” is", options)
    return questions.insist(question, f"Say whether “{label[:40]}” is someone to add.")


def _heading(text: str, questions: ImportQuestions, *, is_a_name: bool) -> str:
    options = (*_HEADINGS, _AS_A_PERSON) if is_a_name else _HEADINGS
    question = ImportQuestion(key_for("row", text), f"“{text[:40]}” is", options)
    return questions.insist(question, f"“{text[:40]}” may be a heading or a note. Say what it is.")
