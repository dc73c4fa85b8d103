"""One row of a roster, as someone to add."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from retainers.importing import cells, people
from retainers.importing.columns import IGNORED, NOTES, Heading, squeezed
from retainers.importing.people import EMPLOYER
from rules import limits
from rules.blanks import Blank, Sheet, fill
from rules.kinds import SWITCH_LABELS
from rules.refusal import Refusal
from rules.systems.base import System
from rules.terms import USUAL_PAYDAY, Terms
from rules.wages import ORDINARY

T = TypeVar("T")

TEXTS = ("gear", "character", "notes", "goal", "fear", "tie")
_EMPTY = {"", "-", "–", "—", "?", "n/a"}


_COUNTED = re.compile(r"^\d+ ?[x×]? \D|[x×(] ?\d+\)?$")


class Column(NamedTuple):
    letter: str
    heading: Heading
    meaning: str

    def __str__(self) -> str:
        return f"{self.letter} ({self.heading.text[:40]})" if self.heading.text else self.letter

    @property
    def title(self) -> str:
        return self.heading.text or f"Column {self.letter}"


class Problem(NamedTuple):
    """`question` names the choice that would settle it, if one would."""

    row: int
    column: str
    message: str
    question: str | None = None


@dataclass
class Recruit:
    """`kind` may be `EMPLOYER`. `given` has the keys of the cells that were used."""

    row: int
    name: str
    kind: str
    employer: str = ""
    leader: str = ""
    status: str = "serving"
    sheet: Sheet = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)
    terms: Terms = field(default_factory=Terms)
    owed: int = 0
    pay_percent: int = ORDINARY
    record: dict[str, Any] = field(default_factory=dict)
    given: set[str] = field(default_factory=set)


class RowReader:
    """Each cell is taken as it is used. What is left over goes to the GM's notes."""

    def __init__(
        self, system: System, amounts: cells.Amounts, row: int, filled: list[tuple[Column, str]]
    ) -> None:
        self.system, self.amounts, self.row, self.filled = system, amounts, row, filled
        self.cells = {
            column.meaning: (column, text)
            for column, text in filled
            if text.casefold() not in _EMPTY or column.meaning == "name"
        }
        self.used: set[str] = set()
        self.problems: list[Problem] = []
        self.doubts: list[Problem] = []

    def read(self, kind: str, per: str) -> Recruit:
        """`kind` and `per` are the GM's word on the whole file, or empty."""
        name = self._take("name", cells.words)
        if "name" not in self.cells:
            self._fault("name", Refusal("This row has no name."))
        recruit = Recruit(self.row, name or "", self._kind(kind))
        if recruit.kind == EMPLOYER:
            self._build(recruit, self.system.employer_blanks, self.system.employer_sheet)
        else:
            self._service(recruit, per)
        notes = [self._take("gm_notes", str) or "", *self._left_over()]
        recruit.record["gm_notes"] = "\n".join(filter(None, notes))
        if len(recruit.record["gm_notes"]) > limits.NOTE:
            self._fault("gm_notes", Refusal(f"The notes pass {limits.NOTE:,} characters."))
        recruit.given = self.used
        self.doubts += self._doubts(recruit)
        return recruit

    def _doubts(self, recruit: Recruit) -> Iterator[Problem]:
        """What can be imported, but may not be what the GM expects."""
        for key, (column, _) in self.cells.items():
            if key not in (*self.used, NOTES, IGNORED):
                yield Problem(
                    self.row, str(column), "It has no place on this sheet, and goes to the notes."
                )
        title = recruit.sheet.get("trade")
        if title and recruit.sheet["level"] and "sheet.trade" not in self.used:
            yield Problem(
                self.row, "", f"“{title}” is no class in this game, and is kept as a title."
            )
        if recruit.kind != EMPLOYER and "heads" not in self.used and _COUNTED.search(recruit.name):
            yield Problem(self.row, "", "This is one head. For a group, add a “Head count” column.")
        seems_dead = recruit.record.get("hp", 1) <= 0 or "dead)" in recruit.name.casefold()
        if seems_dead and "status" not in self.used:
            yield Problem(
                self.row, "", "They would be in service. For the dead, add a “Status” column."
            )

    def _take(self, key: str, read: Callable[..., T], *more: Any) -> T | None:
        """A cell's value. None if it is empty, at fault, or left for the notes by `read`."""
        if key not in self.cells:
            return None
        try:
            value = read(self.cells[key][1], *more)
        except Refusal as refusal:
            self._fault(key, refusal)
            self.used.add(key)
            return None
        if value is not None:
            self.used.add(key)
        return value

    def _headed(self, key: str, read: Callable[[str, Heading], T | None]) -> T | None:
        return self._take(key, read, self.cells[key][0].heading) if key in self.cells else None

    def _word(self, key: str, known: Mapping[str, str]) -> str | None:
        return self._take(key, lambda text: known.get(squeezed(text)))

    def _fault(self, key: str, refusal: Refusal) -> None:
        column = str(self.cells[key][0]) if key in self.cells else ""
        self.problems.append(Problem(self.row, column, refusal.message, refusal.field))

    def _left_over(self) -> Iterator[str]:
        for column, text in self.filled:
            if column.meaning not in (*self.used, IGNORED) and text.casefold() not in _EMPTY:
                yield f"{column.title}: {text}"

    def _kind(self, everyone: str) -> str:
        calling = (
            people.KINDS.get(squeezed(self.cells["class"][1])) if "class" in self.cells else None
        )
        kind = self._word("kind", people.KINDS) or calling or "retainer"
        return everyone if everyone and (everyone == EMPLOYER) != (kind == EMPLOYER) else kind

    def _service(self, recruit: Recruit, per: str) -> None:
        system, record = self.system, recruit.record
        recruit.employer = self._take("employer", cells.words) or ""
        recruit.leader = self._take("leader", cells.words) or ""
        recruit.status = self._headed("status", people.status) or "serving"
        record |= {key: self._take(key, cells.words, limits.NOTE) or "" for key in TEXTS}
        record |= {
            key: on for key in SWITCH_LABELS if (on := self._take(key, cells.tick)) is not None
        }
        record["heads"] = self._take("heads", cells.whole, 1, limits.HEADS) or 1
        for key, track in system.tracks_for(recruit.kind).items():
            score = self._take(f"score.{key}", cells.whole, track.least, track.most)
            recruit.scores |= {} if score is None else {key: score}
        hit_points = self._take("hp", cells.wholes, system.least_hp, limits.HIT_POINTS) or []

        def finish(sheet: Sheet) -> Sheet:
            if hit_points and hit_points[-1] > 0:
                sheet.setdefault("hp_max", hit_points[-1])
            sheet = fill(system.retainer_blanks, sheet)
            for key, score in recruit.scores.items():
                sheet = system.scored(sheet, key, score)
            return system.retainer_sheet(sheet)

        self._build(recruit, system.retainer_blanks, finish)
        record |= {"hp": hit_points[0]} if hit_points else {}
        recruit.sheet = self._take("ac", self._armoured, recruit.sheet) or recruit.sheet
        recruit.terms = self._terms(system.usual_terms(recruit.kind), per)
        scales = {squeezed(name): percent for percent, name in system.pay_scales.items()}
        recruit.pay_percent = (
            self._take("pay_scale", cells.one_of, scales, "a pay scale of this game") or ORDINARY
        )
        recruit.owed = self._headed("owed", self.amounts.balance) or 0

    def _armoured(self, text: str, sheet: Sheet) -> Sheet:
        return self.system.with_armour_class(sheet, cells.wholes(text, -20, 40))

    def _build(
        self, recruit: Recruit, blanks: tuple[Blank, ...], finish: Callable[[Sheet], Sheet]
    ) -> None:
        by_key = {blank.key: blank for blank in blanks}
        sheet = {
            key: value
            for key, blank in by_key.items()
            if (value := self._take(f"sheet.{key}", people.for_blank, blank)) is not None
        }
        sheet = (self._take("class", people.calling, by_key, sheet) or {}) | sheet
        try:
            recruit.sheet = finish(sheet)
        except Refusal as refusal:
            self._fault(f"sheet.{refusal.field}", Refusal(refusal.message))
            recruit.sheet = fill(blanks, {})
        self.used |= {f"sheet.{key}" for key in sheet.keys() & {"level"}}

    def _terms(self, usual: Terms, usual_per: str) -> Terms:
        """No wage or upkeep is made up. A share that is left out is the usual one."""
        wage, per = self._headed("wage", self.amounts.rate) or (0, "")
        per = self._take("per", cells.period) or per or usual_per
        if wage and not per:
            question = "This wage has no period. Say whether it is by the day, week or month."
            self._fault("wage", Refusal(question, "per"))
        share, from_cut = self._headed("share", cells.share), self._take("from_cut", cells.tick)
        terms = replace(usual, wage=wage, per=per or usual.per, upkeep=self._upkeep())
        terms = replace(terms, share=terms.share if share is None else share)
        if from_cut and terms.share > 1:
            self._fault("share", Refusal("A share of the employer’s cut can’t pass 100%."))
        payday = self._word("payday", people.PAYDAYS) or USUAL_PAYDAY.get(terms.per, "")
        return replace(
            terms,
            from_cut=usual.from_cut and terms.share < 1 if from_cut is None else from_cut,
            payday="" if payday == "none" else payday,
            autopay=bool(self._take("autopay", cells.tick)),
        )

    def _upkeep(self) -> int:
        upkeep, per = self._headed("upkeep", self.amounts.rate) or (0, "")
        if upkeep and per not in {"", "day"}:
            self._fault(
                "upkeep",
                Refusal(f"This is by the {per}. Give upkeep a day, or send it to the notes."),
            )
        return upkeep
