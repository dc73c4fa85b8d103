"""Taking out of a book whatever names a score that the GM has removed."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.house.cells import Data


def forget_scores(data: Data, lost: Collection[str]) -> None:
    """Its checks go with it, and so does any answer that would shift it or roll one of them."""
    if not lost:
        return
    checks = {key for key, check in data["checks"].items() if check["track"] in lost}
    data["checks"] = {key: check for key, check in data["checks"].items() if key not in checks}
    for check in filter(None, [data["hiring"], *data["checks"].values()]):
        check["adds"] = [key for key in check["adds"] if key not in lost]
    pruner = _Pruner(lost, checks)
    for block in ("hiring", "checks", "events", "tracks"):
        pruner.prune(data[block])


@dataclass(frozen=True)
class _Pruner:
    scores: Collection[str]
    checks: Collection[str]

    def prune(self, part: object) -> None:
        """Effects lie at any depth, since an answer's can ask further questions."""
        if isinstance(part, list):
            part[:] = [each for each in part if not self._is_lost(each)]
        if isinstance(part, list | dict):
            for each in part.values() if isinstance(part, dict) else part:
                self.prune(each)

    def _is_lost(self, part: object) -> bool:
        match part:
            case {"do": "shift" | "shift_once", "track": track}:
                return track in self.scores
            case {"do": "make_check", "check": check}:
                return check in self.checks
            case {"do": "ask", "answers": list(answers)}:
                with_effects = [each for each in answers if each["effects"]]
                return bool(with_effects) and all(map(self._is_lost, with_effects))
            case {"label": _, "effects": list(effects)} if len(part) == 2:
                return any(map(self._is_lost, effects))
        return False
