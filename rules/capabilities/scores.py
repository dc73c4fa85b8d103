"""A retainer's scores, such as loyalty, and the checks that are rolled on them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property

from rules.checks import Check
from rules.factors import BASE, REVERSED, Line, Picks, Service
from rules.field_specs import Sheet
from rules.tracks import Track


class Scores(ABC):
    """A game's scores and checks, by key."""

    tracks: Mapping[str, Track]
    checks: Mapping[str, Check] = {}
    loyalty_key = "loyalty"
    """Where a retainer's scores hold their loyalty, if they have any."""
    after_adventure: tuple[Check, Sheet] | None = None
    """The check that ends an expedition, with its options."""
    rewards_generous_terms: bool = False
    read_by = ""
    """The field of an employer's sheet on which starting scores depend, if there is one."""

    def tracks_for(self, kind: str) -> dict[str, Track]:
        """A kind's scores. The roster shows the first."""
        return {key: track for key, track in self.tracks.items() if kind in track.kinds}

    def fitting(self, scores: Mapping[str, int], kind: str) -> dict[str, int]:
        """Those of the scores that this kind has, each within its range."""
        tracks = self.tracks_for(kind)
        return {key: tracks[key].clamp(score) for key, score in scores.items() if key in tracks}

    @cached_property
    def sums(self) -> dict[str, Track]:
        """The scores that are sums of standing factors."""
        return {key: track for key, track in self.tracks.items() if track.factors}

    def sums_for(self, kind: str) -> dict[str, Track]:
        return {key: track for key, track in self.sums.items() if kind in track.kinds}

    def base(self, key: str, employer: Sheet) -> Line:
        """The first line of a sum."""
        return Line("Base", self.starting_scores(employer)[key])

    def lines(self, key: str, service: Service, picks: Picks) -> dict[str, Line]:
        """A sum, line by line: its base, and each factor that holds."""
        track, lines = self.sums[key], {BASE: self.base(key, service.employer)}
        reversal = track.reversal if REVERSED in picks else ""
        for name, factor in track.factors.items():
            if line := factor.line(service, picks.get(name), reversal):
                lines[name] = line
        return lines

    def checks_for(self, kind: str) -> list[Check]:
        return [check for check in self.checks.values() if self.is_made_by(check, kind)]

    def battle_check(self, kind: str) -> Check | None:
        """The one that casualties call for."""
        called = (check for check in self.checks_for(kind) if check.at_casualties)
        return max(called, key=lambda check: check.in_battle, default=None)

    def is_made_by(self, check: Check, kind: str) -> bool:
        return kind in check.kinds and (not check.track or kind in self.tracks[check.track].kinds)

    @cached_property
    def moods(self) -> frozenset[str]:
        """Those of all its checks."""
        return frozenset(mood for check in self.checks.values() for mood in check.moods)

    @abstractmethod
    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        """Where each track starts in this employer's service."""
