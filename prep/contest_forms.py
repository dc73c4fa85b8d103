"""The form for an opposed check, and for each round of a contest."""

from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import NameField, NumberField
from campaigns.web.forms import ActForm
from campaigns.web.opposed_fields import LEGENDS, pool_of, side_fields
from prep.contests import Contender, find_contest, opposition_of
from prep.forms import MOST_SEGMENTS
from rules.capabilities.opposition import SIDES, Side
from rules.refusal import Refusal

UNNAMED: dict[Side, str] = {"first": "The challenger", "second": "The defender"}
LONGEST_NAME = 50
"""Two of them must fit in the name of a clock."""


class OpposedForm(ActForm):
    verb = "Roll"
    preview_template = "prep/opposed_preview.html"
    preview_renews_seen = False
    stale_message = "The contest has moved on since you opened this. Send it again for a new round."

    def build(self) -> None:
        self.opposition = opposition = opposition_of(self.system)
        clock_id = self.carry("contest")
        self.contest = find_contest(self.campaign, clock_id) if clock_id else None
        self.title = "Roll a round of the contest" if self.contest else "Roll an opposed check"
        self.intro = opposition.rule
        for side in SIDES:
            name = NameField("Who", required=False)
            name.widget.attrs |= {"placeholder": UNNAMED[side], "class": "starts-row"}
            fields: dict[str, Any] = {f"{side}_name": name, **side_fields(opposition, side)}
            self.ask_for(LEGENDS[side], **fields)
        if self.contest:
            self.intro = f"Each side adds its {opposition.score_label} to its clock."
            self.initial = {
                f"{side}_{key}": value
                for side, clock in self.contest.items()
                for key, value in clock.contender.items()
            }
            self.initial["public"] = all(clock.public for clock in self.contest.values())
        else:
            hint = f"The first side to gather this many {opposition.score_label} wins."
            self.ask_for(
                goal=NumberField(
                    label="Make it a contest, to",
                    help_text=f"{hint} Leave it empty for one roll.",
                    required=False,
                    min_value=2,
                    max_value=MOST_SEGMENTS,
                )
            )
        self.ask_for(public=forms.BooleanField(label="Players can see it", required=False))

    def seen(self) -> str:
        clocks = self.contest.values() if self.contest else ()
        return fingerprint([(clock.filled, clock.segments) for clock in clocks])

    def _contender(self, side: Side) -> Contender:
        name = self.typed(f"{side}_name") or UNNAMED[side]
        if len(name) > LONGEST_NAME:
            raise Refusal(f"The limit for a name is {LONGEST_NAME} characters.", f"{side}_name")
        pool = pool_of(self.opposition, side, self.typed)
        return Contender(name, pool, self.typed(f"{side}_result"))

    def preview(self) -> dict[str, Any]:
        sides = {side: self._contender(side) for side in SIDES}
        check = self.opposition.prepare({side: each.pool for side, each in sides.items()})
        rolls = [(sides[side].name, roll.working()) for side, roll in check.rolls.items()]
        return {"rolls": rolls, "is_a_round": bool(self.contest or self.typed("goal"))}

    def answers(self) -> dict[str, Any]:
        sides = {side: self._contender(side) for side in SIDES}
        return {"sides": sides, "contest": self.contest, **self.picked("goal", "public")}
