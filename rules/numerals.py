"""Parsing numbers, fractions and sums as people type them."""

import re
import unicodedata
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.refusal import Refusal
from rules.wording import format_number

NUMERAL = r"(?:\d+ )?\d+/\d+|\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*"
TIMES_SIGN = r"[*×]"
TIMES = rf"{TIMES_SIGN}|(?<![^\W\d])x(?![^\W\d])"
LONGEST = 100

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_GROUPED_BY_DOTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+,\d+|[1-9]\d{0,2}(?:\.\d{3}){2,}")
_DOT_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_VULGAR = re.compile("[¼-¾⅐-⅞]")


class SumTerm(NamedTuple):
    """A part of a sum: the texts that are multiplied, and whether they are added or taken away."""

    sign: int
    factors: list[str]


def tidy(text: str) -> str:
    """Lower case, single spaces, and "1½" as "1 1/2"."""
    if len(text) > LONGEST:
        raise Refusal(f"That is longer than the limit of {LONGEST} characters.")
    spelled = unicodedata.normalize("NFKC", _VULGAR.sub(r" \g<0>", text))
    spelled = spelled.replace("\N{FRACTION SLASH}", "/").replace("\N{MINUS SIGN}", "-")
    return " ".join(spelled.lower().split()).replace(" / ", "/")


def read_numeral(numeral: str) -> Fraction:
    """The value of a tidy text that matches `NUMERAL`."""
    whole = "0"
    if "/" in numeral:
        whole, _, digits = numeral.rpartition(" ")
    elif _GROUPED.fullmatch(numeral):
        digits = numeral.replace(",", "")
    elif _GROUPED_BY_DOTS.fullmatch(numeral):
        digits = numeral.replace(".", "").replace(",", ".")
    else:
        digits = numeral.replace(" ", "").replace(",", ".")
    try:
        return int(whole or 0) + Fraction(digits)
    except (ValueError, ZeroDivisionError):
        raise Refusal(f"“{numeral}” is not a number.") from None


def refuse_if_ambiguous(numeral: str) -> None:
    """Half the world writes twelve hundred as "1.200", and the other half means 1.2 by it."""
    if _DOT_AND_THREE_DIGITS.fullmatch(numeral):
        large, small = numeral.replace(".", ""), numeral.rstrip("0").rstrip(".")
        small += "0" if small == numeral else ""
        raise Refusal(f"“{numeral}” can be read in two ways. Write {large} or {small}.")


def split_sum(text: str, times: str = TIMES) -> list[SumTerm]:
    """The terms of a tidy text such as "3 x 50 - 20". Only the first may go without a sign."""
    pieces = re.split(r" ?([+-]) ?", text if text.startswith(("+", "-")) else f"+{text}")
    return [
        SumTerm(-1 if sign == "-" else 1, re.split(rf" ?(?:{times}) ?", term))
        for sign, term in zip(pieces[1::2], pieces[2::2], strict=True)
    ]


def read_sum(text: str, *, asks: bool = True) -> Fraction | None:
    """The value of a tidy number or sum. None if it is neither."""
    terms = split_sum(text)
    numerals = [factor for term in terms for factor in term.factors]
    if not all(re.fullmatch(NUMERAL, numeral) for numeral in numerals):
        return None
    for numeral in numerals if asks else ():
        refuse_if_ambiguous(numeral)
    return Fraction(sum(term.sign * prod(map(read_numeral, term.factors)) for term in terms))


def read_whole(typed: str, *, asks: bool = True) -> int | None:
    """The value of "1,200", "-3", "60+175" or "3 x 50 xp". None if it is not a whole number."""
    number = read_sum(re.sub(r"(?<=\d) ?xp\b", "", tidy(typed)), asks=asks)
    return int(number) if number is not None and number.denominator == 1 else None


def parse_whole(typed: str, least: int, most: int, *, asks: bool = True) -> int:
    """As `read_whole`, but refusing anything that is not a whole number within these bounds.

    "1.000" is refused as ambiguous, unless `asks` is off because the text is a stored one.
    """
    number = read_whole(typed, asks=asks)
    if number is None or not least <= number <= most:
        raise Refusal(f"Type a whole number from {format_number(least)} to {format_number(most)}.")
    return number
