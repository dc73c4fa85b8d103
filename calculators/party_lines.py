"""Parsing the list of people that is typed into a calculator."""

import re

from rules.calculators import PartyMember
from rules.refusal import Refusal
from rules.shares import parse_share

_GAP = re.compile(r"\s*[,;=(\t]\s*|\s+[-–—]\s+|\s+")
_PART = re.compile(r"[%¼-¾⅐-⅞]|\d[/.,]\d|\b(?:half|quarter|third|full|double)$|\bshares?\b")
"""What can't be the end of a name. Its words are in lower case, unlike "Otto the Third"."""


def parse_share_line(line: str) -> PartyMember:
    """Reads "Tam", "Tam: 1/2", "Tam 1/2" or "Tam (half)"."""
    if ":" in line:
        name, _, share = line.rpartition(":")
        return PartyMember(name=name.strip() or "?", share=share.strip() or "1")
    for gap in _GAP.finditer(line):
        name, share = line[: gap.start()], line[gap.end() :].removesuffix(")")
        if name and _is_a_share(share):
            if gap[0].strip(" ") or _PART.search(share):
                return PartyMember(name=name, share=share)
            raise _unclear(line)
    if re.search(r"\d|\bhalf\b(?!-)", line) or _PART.search(line):
        raise _unclear(line)
    return PartyMember(name=line)


def parse_xp_line(line: str, *, retainer: bool) -> PartyMember:
    """XP follows the game's rule, so a share beside a name would be passed over."""
    if _PART.search(line):
        raise Refusal(
            f"“{line}” has a share, but XP is split by the game’s rule. Give names alone.",
            "retainers" if retainer else "characters",
        )
    return PartyMember(name=line, retainer=retainer)


def _is_a_share(text: str) -> bool:
    try:
        parse_share(text)
    except Refusal:
        return False
    return True


def _unclear(line: str) -> Refusal:
    message = f"Is all of “{line}” a name? Put the share after a colon, as in “{line}: 1”."
    return Refusal(message, "parties")
