"""The rows of a check's results, as typed: putting them in order, and refusing gaps."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

from rules.house.cells import FURTHEST
from rules.house.sections import Table, errors_prefixed
from rules.numerals import parse_whole
from rules.refusal import Refusal
from rules.wording import format_number


class Band(NamedTuple):
    """A row, with the numbers that it covers. An end that is left empty is infinite."""

    low: float
    high: float
    row: Table

    @property
    def name(self) -> str:
        return f"“{self.row['label']}”"

    def as_typed(self) -> Table:
        low, high = ("" if abs(end) == inf else str(end) for end in (self.low, self.high))
        return self.row | {"from": low, "to": high}


def arranged(rows: list[Table], roll_under: bool) -> list[Table]:
    """In order, with nothing between them. A row that is out of order is cut into the others."""
    if len(rows) < 2:
        raise Refusal("It needs two results at least.")
    bands = [_band(position, row) for position, row in enumerate(rows, start=1)]
    if roll_under and len(bands) == 2:
        return _pass_and_fail(rows)
    if roll_under and all((band.low, band.high) == (-inf, inf) for band in bands[:2]):
        bands[:2] = bands[0]._replace(high=0), bands[1]._replace(low=1)
    bands = _in_order(bands)
    _refuse_gaps(bands)
    _refuse_doubles(bands)
    if roll_under and (bands[0].row["tone"] == "bad" or bands[-1].row["tone"] != "bad"):
        raise Refusal(
            "When rolling under, a pass comes first and a failure last. "
            "From and To are by how much the roll is over its target."
        )
    return [band.as_typed() for band in bands]


def _band(position: int, row: Table) -> Band:
    def end(key: str, empty: float) -> float:
        with errors_prefixed(f"Row {position}: {key.capitalize()}"):
            return parse_whole(row[key], -FURTHEST, FURTHEST, asks=False) if row[key] else empty

    return Band(end("from", -inf), end("to", inf), row)


def _pass_and_fail(rows: list[Table]) -> list[Table]:
    passes, fails = sorted(rows, key=lambda row: row["tone"] == "bad")
    if passes["tone"] == "bad" or fails["tone"] != "bad":
        raise Refusal("Rolling under takes two results: the pass, and then the one that fails.")
    bands = [Band(-inf, inf, row) for row in (passes, fails)]
    _refuse_doubles(bands)
    return [band.as_typed() for band in bands]


def _in_order(bands: list[Band]) -> list[Band]:
    first, *others, last = bands
    # The outer ends of the first and last rows count for nothing, so may be the wrong way round.
    if first.low > first.high:
        first = first._replace(low=-inf)
    if last.high < last.low == bands[-2].high + 1:
        last = last._replace(high=inf)
    placed = [first]
    for band in (*others, last):
        if (band.low, band.high) == (-inf, inf):
            raise Refusal(f"Say which numbers give {band.name}.")
        if band.low > band.high:
            raise Refusal(f"{band.name} ends before it starts.")
        if band.low > placed[-1].low and placed[-1].high != inf:
            placed.append(band)
        else:
            rest = [part for each in placed for part in _left_by(band, each)]
            placed = sorted([*rest, band], key=lambda each: each.low)
    return placed


def _left_by(new: Band, old: Band) -> Iterator[Band]:
    """What is left of a band on either side of a new one."""
    if new.low <= old.low and old.high <= new.high:
        raise Refusal(
            f"{new.name} would leave nothing of {old.name}. Give it a From and a To that leave "
            f"some, or empty the name of {old.name} to remove that."
        )
    if old.low < new.low:
        yield old._replace(high=min(old.high, new.low - 1))
    if new.high < old.high:
        yield old._replace(low=max(old.low, new.high + 1))


def _refuse_gaps(bands: list[Band]) -> None:
    for below, above in pairwise(bands):
        both = f"{below.name} and {above.name}"
        if above.low <= below.high:
            raise Refusal(f"{both} overlap at {format_number(int(above.low))}.")
        if above.low > below.high + 1:
            missed = format_number(int(below.high) + 1)
            raise Refusal(f"There is a gap between {both}: nothing covers {missed}.")


def _refuse_doubles(bands: list[Band]) -> None:
    """A name may come twice only for the same result, as when a new row has split it."""
    meanings: dict[str, tuple[str, str]] = {}
    for band in bands:
        meaning = band.row["tone"], band.row["effect"]
        if meanings.setdefault(band.row["label"], meaning) != meaning:
            raise Refusal(f"{band.name} is there twice.")
