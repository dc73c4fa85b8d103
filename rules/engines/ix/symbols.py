"""The symbols on narrative dice, and how they cancel out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules import limits
from rules.numerals import tidy
from rules.refusal import Refusal

MOST_SYMBOLS = 4
"""On one face."""
_WORD = r"success(?:es)?|failures?|breakthroughs?|calamit(?:y|ies)|boons?|banes?|[sf]"
_PART = re.compile(rf"(?:(no|a|[0-9]+) ?)?(?:net )?({_WORD}|[+-](?![0-9]))[ ,;.]*(?:and |with )?")
_BARE = re.compile(r"([+-]?[0-9]+)(?: ?[,;] ?| and | with |$)")


class NetSymbols(NamedTuple):
    """The symbols left after cancelling. Below zero, `successes` are Failures and `boons` Banes."""

    successes: int = 0
    boons: int = 0
    breakthroughs: int = 0
    calamities: int = 0

    def __str__(self) -> str:
        parts = [
            _count(self.successes, "Success", "Successes")
            or _count(-self.successes, "Failure", "Failures")
            or "no net Success",
            _count(self.boons, "Boon", "Boons") or _count(-self.boons, "Bane", "Banes"),
            _count(self.breakthroughs, "Breakthrough", "Breakthroughs"),
            _count(self.calamities, "Calamity", "Calamities"),
        ]
        return ", ".join(filter(None, parts))


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}" if number > 0 else ""


def net_of(faces: Iterable[str]) -> NetSymbols:
    """A Breakthrough is also a Success and a Calamity a Failure, but neither is ever cancelled."""
    faces = list(faces)
    breakthroughs, calamities = faces.count("Breakthrough"), faces.count("Calamity")
    symbols = "".join(faces)
    successes = symbols.count("S") + breakthroughs - symbols.count("F") - calamities
    return NetSymbols(successes, symbols.count("+") - symbols.count("-"), breakthroughs, calamities)


def can_show(dice: Sequence[Sequence[str]], wanted: NetSymbols) -> bool:
    """Whether some roll of dice with these faces comes to exactly this."""
    # Bit n of a number says that n - `offset` net Boons can come with the rest of a result.
    offset = MOST_SYMBOLS * len(dice)
    reached = {(0, 0, 0): 1 << offset}
    for faces in dice:
        before, reached = reached, defaultdict(int)
        for face in {net_of([each]) for each in faces}:
            for (successes, breakthroughs, calamities), boons in before.items():
                special = breakthroughs + face.breakthroughs, calamities + face.calamities
                if special[0] <= wanted.breakthroughs and special[1] <= wanted.calamities:
                    moved = boons << face.boons if face.boons > 0 else boons >> -face.boons
                    reached[successes + face.successes, *special] |= moved
    boons = reached.get((wanted.successes, wanted.breakthroughs, wanted.calamities), 0)
    return wanted.boons >= -offset and bool(boons >> (wanted.boons + offset) & 1)


def parse_net(typed: str) -> NetSymbols:
    """Read "2 successes, 1 bane", "SS-" or "-1, 2 boons". The count has any Breakthrough in it."""
    text, totals = tidy(typed), dict.fromkeys(("s", "f", "+", "-", "br", "ca"), 0)
    if bare := _BARE.match(text):
        totals["s"], text = int(bare[1]), text[bare.end() :]
    parts = list(_PART.finditer(text))
    if "".join(part[0] for part in parts) != text:
        raise Refusal("Type the net result, such as “2 successes, 1 bane”, “1 failure” or “0”.")
    for count, word in (part.groups() for part in parts):
        key = {"bo": "+", "ba": "-", "su": "s", "fa": "f"}.get(word[:2], word[:2])
        totals[key] += 0 if count == "no" else 1 if count in {None, "a"} else int(count)
    if not bare and not any(word[0] in "sf" for _, word in (part.groups() for part in parts)):
        totals["s"], totals["f"] = totals["br"], totals["ca"]
    net = NetSymbols(
        totals["s"] - totals["f"], totals["+"] - totals["-"], totals["br"], totals["ca"]
    )
    if max(map(abs, net)) > 2 * limits.DICE:
        raise Refusal(f"That is more than the limit of {limits.DICE} dice could show.")
    return net
