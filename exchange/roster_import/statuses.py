"""Parsing someone's status: serving, on leave, dead or gone."""

import re

from exchange.roster_import import cells
from exchange.roster_import.columns import ColumnHeading, normalize_name, synonyms
from exchange.roster_import.questions import LEAVE_OUT, ImportQuestion, ImportQuestions, key_for
from rules import limits

ENDED = ("dead", "gone")
_WORDS = synonyms(
    {
        "serving": "active alive ok fine well healthy hired employed inservice wounded injured",
        "paid leave": "onleave leave onpaidleave leavepaid onleavepaid",
        "unpaid leave": "onunpaidleave leaveunpaid onleaveunpaid",
        "dead": "died deceased killed slain kia rip fallen",
        "gone": "left quit dismissed fired retired deserted departed former inactive resigned",
    }
)
_OPTIONS = (
    ("serving", "In service"),
    ("paid leave", "On paid leave"),
    ("unpaid leave", "On unpaid leave"),
    ("dead", "Dead"),
    ("gone", "Gone"),
    LEAVE_OUT,
)
_CROSS = "[†✝✞✟☠💀⚰🪦]\ufe0f?"
_REMARK = re.compile(r" ?[(\[,:;–—]| - |(?<=killed) |(?<=slain) |(?<=died) ")
_DOUBT = re.compile(
    r"\?|\b(?:not|but|maybe|presumed|raised|revived|resurrected|reincarnated|returned|rehired"
    r"|back|behind|until|now)\b"
)
_WHEREABOUTS = re.compile(r"\b(?:at|in|with|to|outside|guarding|town|camp|inn|home)\b")
_OPENS_WITH_AN_END = re.compile(
    "|".join([_CROSS, *(word for word, status in _WORDS.items() if status in ENDED)]), re.IGNORECASE
)
_OPENS_WITH_LEAVING = re.compile(
    r"(?:dismissed|quit|fired|resigned|deserted|retired|left)\b"
    r"(?![ -](?:hand|arm|leg|eye|ear|foot))",
    re.IGNORECASE,
)
_LAST_WORD = re.compile(r"[ ,:–—-]+([\w.]+)$")
_MARKED_NAME = re.compile(rf"^{_CROSS}|{_CROSS}$|[(\[][^()\[\]]*[)\]]$")


def parse_status(text: str) -> str | None:
    """Of "Dead", "†" or "Left (unpaid)". None if a remark may undo the word: "Dead (raised)"."""
    text = re.sub(_CROSS, ", dead, ", text[:200].casefold()).strip(" ,()[]")
    if "?" not in text and (plain := _WORDS.get(normalize_name(text))):
        return plain
    word, *rest = _REMARK.split(text, maxsplit=1)
    status, remark = _WORDS.get(normalize_name(word)), "".join(rest)
    agrees = mentioned(remark) <= {status} and not _DOUBT.search(text)
    is_only_elsewhere = normalize_name(word) == "left" and _WHEREABOUTS.search(remark)
    return status if status in ENDED and agrees and not is_only_elsewhere else None


def mentioned(text: str) -> set[str]:
    """The statuses for which the text has a word."""
    return {_WORDS[word] for word in re.findall(r"\w+", text.casefold()) if word in _WORDS}


def is_one_word(text: str) -> bool:
    """Whether the cell says nothing besides a status, and so need not be kept in the notes."""
    return normalize_name(text) in _WORDS or text.casefold() in cells.TICKS


def _meaning(text: str) -> ImportQuestion:
    return ImportQuestion(key_for("status", text), f"“{text[:40]}” means", _OPTIONS)


def of_cell(text: str, heading: ColumnHeading, questions: ImportQuestions) -> str:
    """A word for it, yes or no under a heading such as "Alive?", or else the GM's answer."""
    if status := parse_status(text):
        return status
    if heading.name in _WORDS and text.casefold() in cells.TICKS:
        opposite = {"alive": "dead", "active": "gone"}.get(heading.name, "serving")
        return _WORDS[heading.name] if cells.yes_or_no(text) else opposite
    return questions.insist(_meaning(text), f"Say what the status “{text[:40]}” means.")


def of_name(name: str, questions: ImportQuestions) -> tuple[str, str | None]:
    """The name without a mark such as "†" or "(dead)", and the status that the mark gives."""
    mark = _MARKED_NAME.search(name)
    if mark and (parse_status(mark[0]) in ENDED or mentioned(mark[0]) & set(ENDED)):
        unmarked = name.replace(mark[0], "").strip() or name
        return unmarked, of_cell(mark[0], ColumnHeading(""), questions)
    # "Dov RIP" is dead, but "Tam the Fallen" may be well.
    if (last := _LAST_WORD.search(name[-limits.NAME :])) and parse_status(last[1]) in ENDED:
        status = questions.insist(_meaning(name), f"Say what “{last[1]}” means in “{name[:40]}”.")
        return name.removesuffix(last[0]) if status in ENDED else name, status
    return name, None


def of_remark(text: str, heading: ColumnHeading, questions: ImportQuestions) -> str | None:
    """A note such as "Died in the barrow" may be about someone else, so it is asked about.

    So is a whole column with a heading such as "Died" or "Date of death".
    """
    if _tells_of_an_end(heading) and cells.TICKS.get(text.casefold(), True):
        label = f"An entry under “{heading.text[:40]}” means"
        question = ImportQuestion(key_for("under", heading.text), label, _OPTIONS)
        return questions.insist(question, f"Say what an entry under “{heading.text[:40]}” means.")
    is_an_end = _OPENS_WITH_AN_END.match(text) and parse_status(text) in ENDED
    if not is_an_end and not _OPENS_WITH_LEAVING.match(text):
        return None
    return questions.insist(_meaning(text), f"The notes say “{text[:40]}”. Say what that means.")


def _tells_of_an_end(heading: ColumnHeading) -> bool:
    """A heading that only ends in "left" counts what is left."""
    words = re.findall(r"\w+", heading.text.casefold())
    if words[1:] and words[-1] == "left" and words[0] not in ("date", "day", "session", "when"):
        return False
    return "death" in words or bool(mentioned(heading.text) & set(ENDED))


def of_struck(name: str, questions: ImportQuestions, *, is_employer: bool) -> str:
    """A line through a row is drawn for the dead, the dismissed and mistakes alike."""
    options = (("serving", "To be imported"), LEAVE_OUT) if is_employer else _OPTIONS
    question = ImportQuestion(key_for("struck", name), f"{name[:40]}, struck out, is", options)
    return questions.insist(question, f"{name} is struck through. Say what became of them.")
