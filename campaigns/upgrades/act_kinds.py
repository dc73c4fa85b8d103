"""The kind of an act of release 0.1, which stored none, told from the words of its story."""

import re
from collections.abc import Sequence

_OPENINGS = {
    "undo": ["Undone: "],
    "ruling": ["Ruling on "],
    "setup": [
        "The rules were changed",
        "The campaign’s settings were changed",
        "The calendar was changed",
        r"Imported \d",
    ],
    "prep": [
        "A clock was ",
        "The party has (had a hand in|left alone) ",
        "Between sessions, ",
        "The preparation note was edited",
    ],
    "hiring": ["Looking for work in ", "The party has mended its name"],
    "check": ["The GM showed a roll"],
    "order": [r"Round \d+ for "],
    "time": [r"[\d,]+ days? passed$", "The party is now at "],
}
_PHRASES = {
    "hiring": [
        " turned up in ",
        " looking for work",
        " is hidden from the players again",
        " hired ",
        "’s offer of ",
        " no longer holds the matter of ",
        " to post a notice in ",
    ],
    "expedition": [" set out(,|$)", r" came back after \d", " was amended$"],
    "check": [
        r": .+ (rises|falls|stays) (to|at) ",
        r": [^:]+ [+−-]\d+$",
        " check: ",
        r"^[\d,]+ .* checks$",
    ],
    "order": [
        "’s (Pool|Company)",
        " (was dealt|took|retrained,|went into the Reserve)( |$)",
        "’s kit changed$",
        " Advancement Points?$",
    ],
    "service": [
        " the service of ",
        " now serves for ",
        "’s service now runs ",
        " (went on|is back from) (paid |unpaid )?leave",
        " now number ",
        " passed (from|to) ",
        " (died|retired|quit|(was|were) dismissed|stayed behind|joined the party)",
        " (is away|is back|are back)",
    ],
    "money": [
        " (paid|gave|received|forgave|bought) ",
        r" spent (?!\d+ Service Marks)",
        " earned a fee of ",
        " (purse|fund) holds ",
        " was split",
    ],
    "setup": [" began$", " was put on the map$", " is now called "],
    "prep": [r": (full|\d+ of \d+)$"],
    "sheet": [
        " (sheet was|notes were) edited$",
        r" went from \S+ to \S+ of ",
        " XP$",
        " Service Mark",
        " rested, ",
        r" for [\d,]+ retainers?$",
    ],
}
_PATTERNS = [
    *((kind, re.compile(f"^({'|'.join(each)})")) for kind, each in _OPENINGS.items()),
    *((kind, re.compile("|".join(each))) for kind, each in _PHRASES.items()),
]


def kind_of(story: Sequence[str]) -> str:
    """A name or a note can mislead it, and what it doesn't know goes with service."""
    if any(line.startswith("Ruling: ") for line in story):
        return "ruling"
    # A file's title can be of any length, and a long one would be slow to search.
    title = story[0][:600]
    return next((kind for kind, pattern in _PATTERNS if pattern.search(title)), "service")
