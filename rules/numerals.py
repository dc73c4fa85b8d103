"""Exact numbers from the ways in which people write them."""

import re
import unicodedata
from fractions import Fraction

from rules.refusal import Refusal
from rules.wording import plain

NUMERAL = r"(?:\d+ )?\d+/\d+|\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|[.,]?\d+(?:[.,]\d+)*"
LONGEST = 100

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_GROUPED_BY_DOTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+,\d+|[1-9]\d{0,2}(?:\.\d{3}){2,}")
_VULGAR = re.compile("[¼-¾⅐-⅞]")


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


def parse_whole(typed: str, least: int, most: int) -> int:
    """Read a whole number, with or without separators: "1,200"."""
    found = re.fullmatch(rf"([+-]?) ?({NUMERAL})(?: ?xp)?", tidy(typed))
    number = read_numeral(found[2]) * (-1 if found[1] == "-" else 1) if found else None
    if number is None or number.denominator != 1 or not least <= number <= most:
        raise Refusal(f"Type a whole number from {plain(least)} to {plain(most)}.")
    return int(number)
