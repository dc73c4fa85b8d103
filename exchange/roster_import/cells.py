"""Parsing a roster's cells: numbers, money, shares and choices."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from exchange.roster_import.columns import PERIOD_WORDS, ColumnHeading, normalize_name
from exchange.roster_import.questions import ImportQuestion, ImportQuestions
from rules import limits
from rules.field_specs import FieldSpec
from rules.money import Coinage
from rules.numerals import parse_whole, tidy
from rules.refusal import Refusal
from rules.shares import parse_share

T = TypeVar("T")

LARGEST_BARE_SHARE = 10
DASHES = {"-", "--", "–", "—", "−", "n/a"}
DECIMAL = ImportQuestion(
    "decimal", "The decimal mark is", ((",", "A comma: 1,5"), (".", "A point: 1.5"))
)
_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:[ t][\d:]+)?|\d\d?[-/. ]+{_MONTH}\b.*|{_MONTH}[-/. ]+\d.*"
)
_EITHER_WAY = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,])")
_DECIMAL = re.compile(r"(?<![\d.,])\d*([.,])(?:\d\d?|\d{4,})(?![\d.,])|(?<![\d.,])0([.,])\d")
_PERIOD = re.compile(rf"(?:(\b(?:per|an?|each|every) | ?/ ?)| )({'|'.join(PERIOD_WORDS)})\.?$")
_NOTHING = {"none", "free", "unpaid", "nil", "nothing"}
TICKS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)


def _figure(text: str) -> str:
    """The tidy text of a number, unless a spreadsheet has made something else of it."""
    if re.fullmatch(r"#[a-z/0]+[!?]?|#+", text.casefold()):
        raise Refusal(f"“{text}” is a spreadsheet’s error. Type what was meant.")
    if re.fullmatch(r"-?[0-9](?:\.[0-9]{1,15})?e[+-]0[0-9]", text.casefold()):
        return f"{Decimal(text):f}"
    if _DATE.fullmatch(tidied := tidy(text)):
        raise Refusal(
            f"“{text}” is a date. A spreadsheet makes one of a typed fraction such as 1/2. "
            "Type what was meant."
        )
    if re.search(r"\d[^\d/(\[]*[-–] ?\d", tidied):
        raise Refusal(f"“{text}” may be a range, a date or a subtraction. Type one figure.")
    return tidied


def whole_number(text: str, least: int, most: int) -> int:
    """In a whole number, "2.000" can only be two thousand."""
    tidied = _EITHER_WAY.sub(lambda found: found[0].replace(found[1], ""), _figure(text))
    if "/" in tidied:
        raise Refusal(f"“{text}” has two figures. Type one.")
    try:
        return parse_whole(tidied, least, most)
    except Refusal as refusal:
        raise Refusal(f"“{text}” doesn’t fit. {refusal.message}") from None


def whole_numbers(text: str, least: int, most: int) -> list[int]:
    """One number or two: "5", "5/8" or "5 [14]"."""
    parts = re.split(r"[/(\[]| of ", _figure(text).rstrip(")]"), maxsplit=1)
    return [whole_number(part.strip(), least, most) for part in parts]


def yes_or_no(text: str) -> bool:
    return one_of(text.casefold(), TICKS, "yes or no")


def one_of(text: str, known: Mapping[str, T], wanted: str) -> T:
    for spelling in (text, normalize_name(text)):
        if spelling in known:
            return known[spelling]
    raise Refusal(f"“{text[:40]}” is not {wanted}.")


def period(text: str) -> str:
    word = re.sub(r"^(?:per |an? |each |every |/)", "", tidy(text))
    return one_of(word, PERIOD_WORDS, "day, week, month, adventure or task")


def words(text: str, longest: int = limits.NAME) -> str:
    if len(text) > longest:
        raise Refusal(f"The limit is {longest:,} characters.")
    return text if longest > limits.NAME else " ".join(text.split())


@lru_cache(maxsize=1_024)
def choice(text: str, spec: FieldSpec) -> int | str | None:
    wanted = normalize_name(text)
    named = (
        key
        for key, label in spec.choices
        if wanted in (normalize_name(str(key)), normalize_name(label))
    )
    return next(named, None)


@lru_cache(maxsize=1_024)
def abbreviated(text: str, spec: FieldSpec) -> int | str | None:
    """The one choice that up to three letters can stand for: "F", "Fig" or "MU"."""
    short, matches = normalize_name(text), []
    for key, label in spec.choices if 0 < len(short) <= 3 else ():
        initials = "".join(word[0] for word in re.findall(r"\w+", label.casefold()))
        if short == initials or normalize_name(label).startswith(short):
            matches.append(key)
    return matches[0] if len(matches) == 1 else None


def for_field(text: str, spec: FieldSpec) -> bool | int | str:
    """For a field that has no choices."""
    if isinstance(spec.default, bool):
        return yes_or_no(text)
    if isinstance(spec.default, int):
        return whole_number("0" if text.casefold() == "nm" else text, spec.least, spec.most)
    return words(text, limits.NOTE if spec.long else limits.NAME)


def share(text: str, heading: ColumnHeading) -> Fraction:
    if text.casefold() in DASHES | _NOTHING:
        return Fraction()
    tidied = _figure(text)
    is_bare = bool(re.fullmatch(r"[\d.,]+", tidied))
    if is_bare and re.fullmatch(r"[3-5]\d{4}", tidied):
        raise Refusal(f"“{text}” looks like a date that a spreadsheet made of a typed fraction.")
    if re.fullmatch(r"0\.([36])\1{6}\d*|([36])\2\.\2{5}\d*%", tidied):  # A spreadsheet's third.
        return Fraction(1 if "33" in tidied else 2, 3)
    found = parse_share(f"{text}%" if is_bare and heading.percent else text)
    if is_bare and heading.percent and 0 < found <= Fraction(1, 100):
        raise Refusal(f"Under a heading in percent, “{text}” is unclear. Add its % sign.")
    if is_bare and found > LARGEST_BARE_SHARE:
        raise Refusal(f"Is “{text}” {text}% or {text} shares? Add “%” or “shares”.")
    return found


class MoneyReader:
    """Reads sums of money. `texts` are all that the file has, which may show its decimal mark."""

    def __init__(self, coinage: Coinage, texts: Iterable[str], questions: ImportQuestions) -> None:
        self.coinage, self.questions = coinage, questions
        marks = {a or b for text in texts for a, b in _DECIMAL.findall(text[:100])}
        self.has_decimal_commas = "," in marks

    def amount(self, text: str, heading: ColumnHeading) -> int:
        tidied = _EITHER_WAY.sub(self._settled, _figure(text))
        return 0 if tidied in _NOTHING else self.coinage.parse(tidied, bare=heading.coin)

    def balance(self, text: str, heading: ColumnHeading) -> int:
        """Accounts write a negative one as "(3)" or "3-"."""
        tidied = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", _figure(text))
        unsigned = tidied.removeprefix("-")
        if unsigned != tidied and "+" in tidied:
            raise Refusal(f"Does the minus in “{text}” cover all of it? Type one figure.")
        return self.amount(unsigned, heading) * (1 if unsigned == tidied else -1)

    def rate(self, text: str, heading: ColumnHeading) -> tuple[int, str]:
        """A sum and its period, which is empty if neither the cell nor its heading has one."""
        tidied = re.sub(r",? ?(?:each|apiece|per head|per man)$", "", _figure(text))
        found = _PERIOD.search(tidied)
        # In "10 d" the word is a coin, if the game has such a coin. In "10/d" it is a day.
        if found and (found[1] or not self.coinage.worth_of(found[2])):
            return self.amount(tidied[: found.start()].strip(), heading), PERIOD_WORDS[found[2]]
        return self.amount(tidied, heading), heading.period

    def _settled(self, found: re.Match[str]) -> str:
        numeral, mark = found[0], found[1]
        as_decimal, as_thousands = f"{numeral}0", numeral.replace(mark, "")
        if mark == "," and not self.has_decimal_commas and not self.questions.answer(DECIMAL):
            return as_thousands
        evidence = " The file has decimal commas." if self.has_decimal_commas else ""
        reason = (
            f"Is “{numeral}” {as_thousands}, or a little over {numeral[:-4]}?{evidence} "
            "Say which decimal mark it uses."
        )
        return as_decimal if mark == self.questions.insist(DECIMAL, reason) else as_thousands
