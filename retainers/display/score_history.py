"""A score's history, as a dated list and as a chart."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.journal.entries import dated
from campaigns.models import Campaign
from retainers import sums
from retainers.models import Retainer, ScoreEvent
from rules.factors import BASE, Line
from rules.tracks import Track
from rules.wording import signed

PAGE = 20
MOST_CHARTED = 60
LEFT, RIGHT, TOP, BOTTOM = 30, 590, 8, 128
SPARK_WIDTH, SPARK_HEIGHT = 52, 16


class ScoreLine(NamedTuple):
    """One event in a score's history."""

    date: str
    reason: str
    change: str
    score: str
    at_limit: bool
    working: dict[str, Any] | None


class ScoreChart(NamedTuple):
    """The geometry of a score's chart."""

    points: str
    dots: list[tuple[str, str, str]]
    levels: list[tuple[str, str]]
    first_day: int


class ScoreHistory(NamedTuple):
    """One score's value, its chart and a page of its events."""

    key: str
    track: Track
    score: str
    word: str
    chart: ScoreChart
    lines: list[ScoreLine]
    has_older: bool
    sum: list[tuple[str, str]]
    """Its lines, if it is a sum."""


def _events(retainer: UUID, track: str, page: int) -> QuerySet[ScoreEvent, Any]:
    columns = ("day", "reason", "change", "score", "opening", "at_limit", "roll__working")
    events = ScoreEvent.objects.of_score(retainer, track).values_list(*columns)
    return events[(page - 1) * PAGE : page * PAGE + 1]


def _moves(retainer: UUID, track: str) -> QuerySet[ScoreEvent, Any]:
    moves = ScoreEvent.objects.of_score(retainer, track).moves()
    return moves[:MOST_CHARTED].values_list("day", "score", "reason")


def histories(campaign: Campaign, retainer: Retainer, page: int) -> list[ScoreHistory]:
    found = []
    for key, track in campaign.system.scores.tracks_for(retainer.kind).items():
        if key not in retainer.scores or not retainer.makes_checks:
            continue
        listed = _events(retainer.id, key, page)
        lines = [
            ScoreLine(
                dated(campaign, day),
                reason,
                "" if opening or not change else signed(change),
                track.show(score),
                at_limit,
                working,
            )
            for day, reason, change, score, opening, at_limit, working in listed
        ]
        chart = _chart(track, list(_moves(retainer.id, key))[::-1], campaign.today)
        score = retainer.scores[key]
        shown = (track.show(score), track.word(score))
        has_older, summed = len(lines) > PAGE, _sum(track, retainer, key)
        found.append(ScoreHistory(key, track, *shown, chart, lines[:PAGE], has_older, summed))
    return found


def _sum(track: Track, retainer: Retainer, key: str) -> list[tuple[str, str]]:
    if not (counted := sums.counted_lines(retainer, key)):
        return []
    # PostgreSQL keeps a JSON object's keys in an order of its own.
    names = dict.fromkeys([BASE, *track.factors, *counted])
    base, *lines = (counted[name] for name in names if name in counted)
    if shifts := retainer.scores[key] - sums.total(counted):
        lines.append(Line("Shifts and adjustments", shifts))
    return [(base.label, track.show(base.adds)), *((label, signed(n)) for label, n in lines)]


def _chart(track: Track, moves: Sequence[tuple[int, int, str]], today: int) -> ScoreChart:
    first = min(moves[0][0], today)
    least, most = _span(track, [score for _, score, _ in moves])

    def x(day: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (min(day, today) - first) / max(today - first, 1):.0f}"

    def y(score: int) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * _height(score, least, most):.0f}"

    ends = [*(x(day) for day, _, _ in moves[1:]), str(RIGHT)]
    steps = zip(moves, ends, strict=True)
    every = max((most - least) // 5, 1)
    return ScoreChart(
        points=" ".join(f"{x(day)},{y(score)} {end},{y(score)}" for (day, score, _), end in steps),
        dots=[(x(day), y(n), f"Day {day}: {track.show(n)}, {why}") for day, n, why in moves],
        levels=[(y(level), track.show(level)) for level in range(least, most + 1, every)],
        first_day=first,
    )


def sparkline(track: Track, trail: Sequence[int]) -> str:
    """The points of a small step chart of the last few values."""
    width = SPARK_WIDTH // max(len(trail), 1)
    span = _span(track, trail)
    heights = (round(SPARK_HEIGHT - 1 - (SPARK_HEIGHT - 2) * _height(n, *span)) for n in trail)
    return " ".join(f"{n * width},{y} {(n + 1) * width},{y}" for n, y in enumerate(heights))


def _span(track: Track, scores: Sequence[int]) -> tuple[int, int]:
    """A sum can pass either end of its range, and the chart then grows to hold it."""
    held = [track.least, track.most, *map(track.clamp, scores)]
    return min(held), max(held)


def _height(score: int, least: int, most: int) -> float:
    """A score from before its range was narrowed is drawn at the edge."""
    return (max(least, min(most, score)) - least) / (most - least)
