"""Formatting numbers and lists for sentences."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from unicodedata import combining, normalize

MINUS = "\N{MINUS SIGN}"


def format_number(number: int) -> str:
    return f"{number:,}".replace("-", MINUS)


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else format_number(number)


def sentence_case(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def check_name(label: str) -> str:
    """Such as "Morale check". A "WIL save" says what it is already."""
    is_whole = label.lower().rpartition(" ")[2] in {"check", "roll", "save", "test", "throw"}
    return label if is_whole else f"{label} check"


def pluralize(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=256)
def percent(chance: Fraction) -> str:
    """A chance in whole percent that never rounds a possibility away."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%"


def join_names(names: Sequence[str], most: int = 4) -> str:
    """Names in a sentence: "Ada, Bo and 7 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def fold_for_search(text: str) -> str:
    """As a search compares it: in lower case, without accents, and with one kind of apostrophe."""
    if text.isascii():
        return text.lower()
    bare = (each for each in normalize("NFKD", text) if not combining(each))
    return "".join(bare).casefold().replace("’", "'").replace(MINUS, "-")
