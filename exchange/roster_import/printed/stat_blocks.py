"""One person's stat block as the cells of a row. What is not understood goes to the notes."""

import re
from fractions import Fraction

from exchange.roster_import import classes, statuses
from exchange.roster_import.printed import statistics as stats
from exchange.roster_import.printed.entries import LONGEST_NAME, PrintedEntry, is_a_calling
from exchange.roster_import.printed.statistics import DICE, Statistic
from rules.system import System

NAME, NOTES = "Name", "GM notes"
AVERAGE_HIT_DIE = Fraction(9, 2)
USUAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20)
_TAKEN = "\0"
_AFTER_THE_NAME = re.compile(r"(, | ?[:;(\[—] ?| - |(?<=\w{4})\. | \| )")
_WEAPON = re.compile(
    rf"(?i)\bHit: \d+ \(({DICE})"
    rf"|(?:\b(?:Att|Atk|Attacks?)\b[^;\n\0]{{0,80}}?|[^\W\d] ?\()(?<!\w)({DICE})"
    rf"|\0[,;]? ({DICE}) [^\W\d]"
)
"""Damage that has no label: "Hit: 4 (1d6 + 1)", "spear (d8)" or "WIL 9, d6 sword"."""
_TO_HIT = re.compile(r"(?i)([-+]\d\d?) to hit|Attack Roll: ([-+]\d\d?)")
_MORE_HIT_POINTS = re.compile(r"(?:, ?\d{1,3}(?= ?(?:[,;.)\n]|$)))+| each\b| ea\.")
_LOOSE_ENDS = re.compile(r"[(\[][\0,; ]*\0[\0,; ]*[)\]]|\0")


class StatBlock:
    """`cells` are by their headings. `each_hp` has the hit points of a group, head by head."""

    def __init__(self, entry: PrintedEntry, system: System) -> None:
        self.system = system
        self.cells: dict[str, str] = {NAME: ""}
        self.each_hp: list[str] = []
        self.doubts: list[str] = []
        text = "\n".join(entry.lines)
        found = stats.finder_for(system).find(text)
        end_of_head = min([len(entry.lines[0]), *(each.start for each in found)])
        end_of_head = self._read_head(text, end_of_head)
        rest = self._read_statistics(text, [e for e in found if e.start >= end_of_head])
        rest = self._read_class(rest[end_of_head:])
        self._read_attack(rest)
        self._estimate_hit_points(found)
        self.cells[NOTES] = _tidied(rest)

    def _read_head(self, text: str, end: int) -> int:
        """Takes the name, and gives where it ends."""
        name, *rest = _AFTER_THE_NAME.split(text[:end], maxsplit=1)
        if rest and (aside := re.match(r" ?\(([^()]*)\)", text[len(name) : end])):
            is_of_the_name = aside[1].lstrip("x× ").isdecimal() or statuses.mentioned(aside[1])
            name += aside[0] if is_of_the_name else ""
        words = name.split(" ")
        if len(words) > LONGEST_NAME:
            name = " ".join(words[:2])
            self.doubts.append("No name stands out, so the first words are taken for one.")
        # The class may follow with no comma: "Tam F1" or "Tam Fighter 1".
        for count in (1, 2):
            tail = " ".join(words[-count:])
            if len(words) > count and tail[-1:].isdecimal() and self._is_a_class(tail):
                name = " ".join(words[:-count]).removesuffix(" the")
        self.cells[NAME] = name.strip(" ,.:;-(")
        return len(name)

    def _is_a_class(self, text: str) -> bool:
        layout = self.system.sheets.retainer_layout
        return classes.has_a_class(text, layout) and not re.fullmatch(r"\w{1,2} \d+", text)

    def _read_statistics(self, text: str, found: list[Statistic]) -> str:
        """Gives the text with what was taken blanked out."""
        letters = list(text)
        for heading, value, start, end in found:
            if heading in (stats.OTHER, stats.HIT_DICE):
                continue
            if heading in self.cells:
                if heading in stats.OPENERS and value != self.cells[heading]:
                    self.doubts.append(
                        f"A second {heading} goes to the notes. "
                        "If it is someone else’s, give them a line that starts with their name."
                    )
                continue
            self.cells[heading] = _as_dice(value) if heading == stats.DAMAGE else value
            more = _MORE_HIT_POINTS.match(text, end) if heading == stats.HP else None
            if more and (others := re.findall(r"\d+", more[0])):
                self.each_hp = [value, *others]
                continue
            stop = more.end() if more else end
            # A remark such as "(chain mail)" needs the figure that it is about.
            if not re.match(r" ?\([^()]*\)| or | ?/", text[stop : stop + 80]):
                letters[start:stop] = _TAKEN * (stop - start)
        return "".join(letters)

    def _read_class(self, rest: str) -> str:
        """Beside the name it may be any trade. Further on, it must be a class and its level."""
        if stats.CLASS in self.cells:
            return rest
        left = stats.finder_for(self.system).find(rest)
        first = min([(rest + _TAKEN).index(_TAKEN), *(each.start for each in left)])
        for part in re.finditer(r"(?:(?! - )[^,;:.()\[\]|—\n\0])+", rest):
            text = re.sub(r"(?i)^(?:- |(?:an?|the|male|female) )+", "", part[0].strip())
            if any(each.start < part.end() and part.start() < each.end for each in left):
                continue
            if part.start() < first:
                fits = is_a_calling(text, self.system)
            elif rest.endswith(_TAKEN, 0, part.start()) and len(text) > 3:
                fits = self._is_a_class(text)  # As in "Level 2 Thief".
            else:
                is_apart = not re.search(r"[:(] ?$", rest[: part.start()])
                fits = is_apart and text[-1:].isdecimal() and self._is_a_class(text)
            if fits:
                self.cells[stats.CLASS] = self._without_ancestry(text)
                is_whole = self.cells[stats.CLASS] == text
                return rest[: part.start()] + _TAKEN + rest[part.end() :] if is_whole else rest
        return rest

    def _without_ancestry(self, text: str) -> str:
        """The class in "human fighter 2"."""
        shorter = re.sub(r"(?i)\b(?:human|(?:half-?)?(?:elf|elven|orc)|dwarf|dwarven) ", "", text)
        return shorter if not self._is_a_class(text) and self._is_a_class(shorter) else text

    def _read_attack(self, rest: str) -> None:
        """These stay in the notes as well, beside the weapon's name."""
        without_hit_dice = re.sub(r"(?i)\b(?:HD|Hit Dice|HP|Hit Points)\b[^,;\n]*", "", rest)
        if weapon := _WEAPON.search(without_hit_dice):
            self.cells.setdefault(stats.DAMAGE, _as_dice(next(filter(None, weapon.groups()))))
        if to_hit := _TO_HIT.search(rest):
            self.cells.setdefault(stats.TO_HIT, to_hit[1] or to_hit[2])

    def _estimate_hit_points(self, found: list[Statistic]) -> None:
        printed = next((each.value for each in found if each.heading == stats.HIT_DICE), "")
        dice = re.match(r"(?:([½¼]|\d/\d)|(\d+)(?:d(\d+))?)([-+]\d+)?", printed.replace(" ", ""))
        if dice and stats.HP not in self.cells:
            each = Fraction(int(dice[3]) + 1, 2) if dice[3] else AVERAGE_HIT_DIE
            count = Fraction(1, 2) if dice[1] else int(dice[2])
            self.cells[stats.HP] = str(max(int(count * each) + int(dice[4] or 0), 1))
            self.doubts.append("No hit points are printed, so they have their hit dice’s average.")


def _as_dice(damage: str) -> str:
    """Older books print the range: 1-6 is 1d6, 2-8 is 2d4 and 2-7 is 1d6+1."""
    if not (found := re.fullmatch(r"(\d+)-(\d+)", damage)):
        return damage.replace(" ", "").lower()
    least, most = int(found[1]), int(found[2])
    if least and most % least == 0 and most // least in USUAL_DICE:
        return f"{least}d{most // least}"
    return f"1d{most - least + 1}{least - 1:+}" if most - least + 1 in USUAL_DICE else damage


def _tidied(rest: str) -> str:
    """What is left, without the punctuation of what was taken."""
    lines = []
    for line in _LOOSE_ENDS.sub(_TAKEN, rest).split("\n"):
        line = re.sub(r"\0(?:[\0,;:.| ]*\0)?", _TAKEN, line)
        line = re.sub(r"(?<=[,;.(|] )\0[,;:.| ]*|(?<=\()\0[,;: ]*|[,;| ]*\0(?=[,;.)]|$)", "", line)
        line = " ".join(line.replace(_TAKEN, " ").split()).strip(",;:|-— ").lstrip(". ")
        if line.startswith("(") and re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)\.?", line):
            line = line.removesuffix(".")[1:-1].strip(",;: ")
        lines.append(line)
    return "\n".join(line for line in lines if re.search(r"\w", line))
