"""From release 0.1's one timeline of rates for each engagement, to dated facts.

Every day costs what it did. The facts are lists in the order of `rules.history.Fact`.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

Row = dict[str, Any]
Fact = list[Any]
Span = tuple[int, int]

FOREVER = 2**62
ORDINARY = 100


class ReleasedStretch(NamedTuple):
    day: int
    wage: int
    period: int
    upkeep: int
    heads: int
    duty: str
    away: bool
    percent: int
    prepaid: bool
    until: int
    per: str


class Tables:
    """The rows of one campaign that have not been undone, by id."""

    def __init__(self, calendar: Row, **tables: Iterable[Row]) -> None:
        self.calendar = calendar
        self.rows = {row["id"]: row for rows in tables.values() for row in rows}
        self._linked: dict[tuple[str, object], list[Row]] = defaultdict(list)
        for row in self.rows.values():
            kind = "engagements" if "timeline" in row else "participants"
            for link in ("retainer_id", "employer_id"):
                self._linked[kind, row.get(link)].append(row)

    def linked(self, table: str, person: object) -> list[Row]:
        return [row for row in self._linked[table, person] if not row["voided"]]

    def absences(self, employer: object) -> list[Span]:
        """The days on which all who served them were marked as serving one who was away."""
        stretches = [s for row in self.linked("engagements", employer) for s in _stretches(row)]
        here = _merged((each.day, each.until) for each in stretches if not each.away)
        away = [(each.day, each.until) for each in stretches if each.away]
        if self.rows[employer]["away"]:
            away.append((max((until for _, until in here if until < FOREVER), default=0), FOREVER))
        return _less(_merged(away), here)

    def retainer_facts(self, retainer: object, absences: dict[object, list[Span]]) -> list[Fact]:
        """`absences` has those of each of their employers."""
        spells = self.linked("engagements", retainer)
        stretches, unpaid = [], []
        for spell in spells:
            theirs = list(_stretches(spell, is_last=spell is spells[-1]))
            stretches += theirs
            away = _merged((each.day, each.until) for each in theirs if each.away)
            # Where only some of a retinue was marked so, unpaid leave costs the same.
            unpaid += _less(away, absences[spell["employer_id"]])
        unpaid += ((each.day, each.until) for each in stretches if each.duty == "unpaid leave")
        spans = {
            "unpaid leave": unpaid,
            "paid leave": [(s.day, s.until) for s in stretches if s.duty == "paid leave"],
            "prepaid": [(s.day, s.until) for s in stretches if s.prepaid],
        }
        hazards = list(self._hazards(retainer, stretches))
        return _sorted(
            *(fact for term, each in spans.items() for fact in span_facts(term, _merged(each))),
            *(["hazard", day, percent, until, "", 0] for day, until, percent in hazards),
            *self._steps(_beneath(stretches, hazards)),
        )

    def _hazards(
        self, retainer: object, stretches: list[ReleasedStretch]
    ) -> Iterator[tuple[int, int, int]]:
        """The expeditions whose rate still stands on all of their days."""
        for row in self.linked("participants", retainer):
            expedition = self.rows[row["expedition_id"]]
            began, ended, percent = (expedition[name] for name in ("began", "ended", "hazard"))
            if row["went"] and percent != ORDINARY and ended is not None and began < ended:
                during = (each for each in stretches if each.day < ended and each.until > began)
                if all(each.percent == percent for each in during):
                    yield began, ended, percent

    def _steps(self, stretches: Sequence[ReleasedStretch]) -> Iterator[Fact]:
        held: dict[str, tuple[int, str, int]] = {"rate": (ORDINARY, "", 0)}
        heads = stretches[0].heads if stretches else 0
        for each in stretches:
            steps = {
                "wage": (each.wage, *self._period(each)),
                "upkeep": (each.upkeep, "", 0),
                "rate": (each.percent, "", 0),
            }
            for term, (value, per, period) in steps.items():
                if held.get(term) != steps[term]:
                    yield [term, each.day, value, None, per, period]
            if each.heads != heads:
                yield ["heads", each.day, each.heads - heads, None, "", 0]
            held, heads = steps, each.heads

    def _period(self, stretch: ReleasedStretch) -> tuple[str, int]:
        """A wage's period by name; and in days too, if the calendar has changed since."""
        lengths = {
            "day": 1,
            "week": self.calendar.get("week", 7),
            "month": self.calendar.get("pay_month", 30),
            "adventure": 0,
            "task": 0,
        }
        for per in (stretch.per, *lengths):
            if lengths[per] == stretch.period:
                return per, 0
        return stretch.per if stretch.per in {"week", "month"} else "week", stretch.period


def span_facts(term: str, spans: Iterable[Span]) -> list[Fact]:
    return [[term, day, 0, None if until == FOREVER else until, "", 0] for day, until in spans]


def _stretches(spell: Row, is_last: bool = False) -> Iterator[ReleasedStretch]:
    """Cut to the days served. A retainer's last spell runs on, in case it is taken up again."""
    end = FOREVER if is_last or spell["ended"] is None else spell["ended"]
    timeline = spell["timeline"]
    days = [spell["began"], *(each[0] for each in timeline[1:]), end]
    for number, rates in enumerate(timeline):
        day, until = max(days[number], spell["began"]), min(days[number + 1], end)
        if day < until:
            yield ReleasedStretch._make([day, *rates[1:], until, spell["per"]])


def _beneath(
    stretches: list[ReleasedStretch], hazards: list[tuple[int, int, int]]
) -> list[ReleasedStretch]:
    """The stretches with the standing rate in place of each hazard's: the one before it."""
    edges = sorted({day for began, ended, _ in hazards for day in (began, ended)})
    found, standing = [], ORDINARY
    for each in stretches:
        for day in [each.day, *(edge for edge in edges if each.day < edge < each.until)]:
            if not any(began <= day < ended for began, ended, _ in hazards):
                standing = each.percent
            found.append(
                each._replace(day=day, percent=standing if standing <= each.percent else ORDINARY)
            )
    return found


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for day, until in sorted(spans):
        if merged and day <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], until)
        else:
            merged.append((day, until))
    return merged


def _less(spans: list[Span], others: list[Span]) -> list[Span]:
    """What is left of some spans outside others. Both are in order and apart."""
    left = []
    for day, until in spans:
        for other_day, other_until in others:
            if other_day < until and other_until > day:
                left.append((day, other_day))
                day = other_until
        left.append((day, until))
    return [(day, until) for day, until in left if day < until]


def _sorted(*facts: Fact) -> list[Fact]:
    return sorted(facts, key=lambda fact: (fact[1], fact[0], fact[2], fact[3] or 0))
