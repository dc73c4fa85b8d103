"""A score's history, as a dated list and as a chart."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from campaigns.journal.entries import dated
from campaigns.models import Campaign
from retainers.models import Retainer, ScoreEvent
from rules.tracks import Track
from rules.wording import signed

PAGE = 20
MOST_CHARTED = 60
LEFT, RIGHT, TOP, BOTTOM = 30, 590, 8, 128
SPARK_WIDTH, SPARK_HEIGHT = 52, 16


class Line(NamedTuple):
    date: str
    reason: str
    change: str
    score: str
    at_limit: bool
    working: dict[str, Any] | None


class Chart(NamedTuple):
    points: str
    dots: list[tuple[str, str, str]]
    levels: list[tuple[str, str]]
    first_day: int


class History(NamedTuple):
    key: str
    track: Track
    score: str
    word: str
    chart: Chart
    lines: list[Line]
    has_older: bool


def histories(campaign: Campaign, retainer: Retainer, page: int) -> list[History]:
    found = []
    for key, track in campaign.system.tracks_for(retainer.kind).items():
        if key not in retainer.scores or not retainer.makes_checks:
            continue
        events = ScoreEvent.objects.filter(retainer=retainer, track=key, act__undone=False)
        events = events.order_by("-id")
        listed = events[(page - 1) * PAGE : page * PAGE + 1].values_list(
            "day", "reason", "change", "score", "opening", "at_limit", "roll__working"
        )
        lines = [
            Line(
                dated(campaign, day),
                reason,
                "" if opening or not change else signed(change),
                track.show(score),
                at_limit,
                working,
            )
            for day, reason, change, score, opening, at_limit, working in listed
        ]
        moves = events.filter(Q(opening=True) | ~Q(change=0))[:MOST_CHARTED]
        chart = _chart(
            track, list(moves.values_list("day", "score", "reason"))[::-1], campaign.today
        )
        score = retainer.scores[key]
        shown = (track.show(score), track.word(score))
        found.append(History(key, track, *shown, chart, lines[:PAGE], len(lines) > PAGE))
    return found


def _chart(track: Track, moves: Sequence[tuple[int, int, str]], today: int) -> Chart:
    first = min(moves[0][0], today)

    def x(day: int) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (min(day, today) - first) / max(today - first, 1):.0f}"

    def y(score: int) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * _height(track, score):.0f}"

    ends = [*(x(day) for day, _, _ in moves[1:]), str(RIGHT)]
    steps = zip(moves, ends, strict=True)
    every = max((track.most - track.least) // 5, 1)
    return Chart(
        points=" ".join(f"{x(day)},{y(score)} {end},{y(score)}" for (day, score, _), end in steps),
        dots=[(x(day), y(n), f"Day {day}: {track.show(n)}, {why}") for day, n, why in moves],
        levels=[
            (y(level), track.show(level)) for level in range(track.least, track.most + 1, every)
        ],
        first_day=first,
    )


def sparkline(track: Track, trail: Sequence[int]) -> str:
    """The points of a small step chart of the last few values."""
    width = SPARK_WIDTH // max(len(trail), 1)
    heights = (round(SPARK_HEIGHT - 1 - (SPARK_HEIGHT - 2) * _height(track, n)) for n in trail)
    return " ".join(f"{n * width},{y} {(n + 1) * width},{y}" for n, y in enumerate(heights))


def _height(track: Track, score: int) -> float:
    return (score - track.least) / (track.most - track.least)
