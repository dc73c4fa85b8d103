"""What narrative dice show, and what that comes to."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import limits
from rules.numerals import tidy
from rules.refusal import Refusal

_WORD = r"success(?:es)?|failures?|breakthroughs?|calamit(?:y|ies)|boons?|banes?|[sf]"
_PART = re.compile(rf"(?:(no|a|[0-9]+) ?)?(?:net )?({_WORD}|[+-](?![0-9]))[ ,;.]*(?:and |with )?")
_BARE = re.compile(r"([+-]?[0-9]+)(?: ?[,;] ?| and | with |$)")


class Net(NamedTuple):
    """Below zero, `successes` are Failures and `boons` are Banes."""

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


def net_of(faces: Iterable[str]) -> Net:
    """A Breakthrough is also a Success and a Calamity a Failure, but neither is ever cancelled."""
    faces = list(faces)
    breakthroughs, calamities = faces.count("Breakthrough"), faces.count("Calamity")
    symbols = "".join(faces)
    successes = symbols.count("S") + breakthroughs - symbols.count("F") - calamities
    return Net(successes, symbols.count("+") - symbols.count("-"), breakthroughs, calamities)


def parse_net(typed: str) -> Net:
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
    net = Net(totals["s"] - totals["f"], totals["+"] - totals["-"], totals["br"], totals["ca"])
    if max(map(abs, net)) > 2 * limits.DICE:
        raise Refusal(f"That is more than the limit of {limits.DICE} dice could show.")
    return net
