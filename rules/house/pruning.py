"""Taking out the effects and answers that name a score or a check which the rules have lost."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Pruner:
    """It works on plain JSON: a part of a book, or a ruling's stored answers."""

    scores: Collection[str]
    checks: Collection[str]

    def pruned(self, part: Any) -> Any:
        """Effects lie at any depth, since an answer can ask further questions."""
        if isinstance(part, list):
            return [self.pruned(each) for each in part if not self._is_lost(each)]
        if isinstance(part, dict):
            return {key: self.pruned(each) for key, each in part.items()}
        return part

    def leaves_nothing(self, answers: list[dict[str, Any]]) -> bool:
        """Whether a question loses every answer that did anything."""
        with_effects = [each for each in answers if each["effects"]]
        return bool(with_effects) and all(map(self._is_lost, with_effects))

    def _is_lost(self, part: object) -> bool:
        match part:
            case {"do": "shift" | "shift_once", "track": track}:
                return track in self.scores
            case {"do": "make_check", "check": check}:
                return check in self.checks
            case {"do": "ask", "answers": list(answers)}:
                return self.leaves_nothing(answers)
            case {"effects": list(effects), **rest} if rest.keys() == {"label"}:
                return any(map(self._is_lost, effects))
        return False
