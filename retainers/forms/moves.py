from typing import Any

from campaigns.fingerprints import fingerprint
from campaigns.web.forms import ActForm
from retainers.actions import rulings
from retainers.models import Engagement
from rules.moves import Move
from rules.refusal import Refusal


def named_move(form: ActForm) -> Move:
    key = form.carry("move")
    if key not in form.system.moves:
        raise Refusal("This game has no such move.")
    return form.system.moves[key]


class MoveForm(ActForm):
    def build(self, engagement: Engagement) -> None:
        self.move, self.retainer = named_move(self), engagement.retainer
        self.title, self.intro, self.verb = (
            f"{self.move.label}: {self.retainer}",
            self.move.hint,
            "Do it",
        )
        self.field_specs = self.move.field_specs(rulings.situation(engagement))
        self.ask_for_specs("", self.field_specs, {})

    def seen(self) -> str:
        return fingerprint(sorted(self.retainer.sheet.items())) if self.field_specs else ""

    def answers(self) -> dict[str, Any]:
        return {"move": self.move, "options": self.sheet(self.field_specs)}


class MoveForAllForm(ActForm):
    can_go_stale = False  # It names nobody, and is for whoever is present.

    def build(self, engagements: list[Engagement]) -> None:
        self.move = named_move(self)
        self.title = self.verb = f"{self.move.label} for everyone present"

    def answers(self) -> dict[str, Any]:
        return {"move": self.move}
