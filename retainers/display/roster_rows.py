"""The rows of the roster: one for each engagement that is on the books."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils.functional import cached_property

from campaigns.models import Campaign
from retainers.actions import check_setup
from retainers.display.score_history import sparkline
from retainers.display.tags import condition_tag, tags
from retainers.models import Engagement
from rules.capabilities.sheets import Profile
from rules.checks import Check, Situation
from rules.field_specs import Sheet
from rules.shares import show_share
from rules.system import System
from rules.terms import show_wage
from rules.tracks import Track
from rules.wording import percent

PAGE = 600
ENGAGEMENT_COLUMNS = (
    *("id", "employer_id", "leader_id", "retainer_id", "owed", "late", "ending"),
    *("wage", "per", "upkeep", "share", "pay_percent", "generous"),
)
RETAINER_COLUMNS = (
    *("name", "kind", "status", "absence", "heads", "hp", "fills_slot", "makes_checks"),
    *("sheet", "scores", "trail", "fight", "conditions"),
)


class ShownScore(NamedTuple):
    label: str
    value: str


@dataclass
class Follower:
    """As much of a row as its employer's heading adds up."""

    employer_id: UUID
    leader_id: UUID
    owed: int
    ending: str
    kind: str
    fills_slot: bool
    makes_checks: bool


@dataclass
class RosterRow(Follower):
    """An engagement and its retainer. What is costly is worked out only if the row is drawn."""

    system: System
    today: int
    leader_sheet: Sheet
    moods: list[str]

    id: UUID
    retainer_id: UUID
    late: bool
    wage: int
    per: str
    upkeep: int
    share: Fraction
    pay_percent: int
    generous: bool

    name: str
    status: str
    absence: str
    heads: int
    hp: int
    sheet: Sheet
    scores: dict[str, int]
    trail: list[int]
    fight: dict[str, int]
    conditions: list[tuple[str, int]]

    @cached_property
    def profile(self) -> Profile:
        return self.system.sheets.retainer_profile(self.sheet, self.kind)

    @property
    def tags(self) -> list[str]:
        if self.ending:
            return [self.ending]
        state = tags(self.status, self.absence, self.hp, self.profile.hp_max, self.late, self.heads)
        return state + [condition_tag(*each) for each in self.conditions]

    @property
    def shown_wage(self) -> str:
        return show_wage(self.wage, self.per, self.system.coinage, self.pay_percent)

    @property
    def shown_share(self) -> str:
        return show_share(self.share) if self.share else ""

    @cached_property
    def main_track(self) -> Track | None:
        return next(iter(self.system.scores.tracks_for(self.kind).values()), None)

    @cached_property
    def shown_scores(self) -> list[ShownScore]:
        """The main score first. Empty for one who has left, or who makes no checks."""
        tracks = self.system.scores.tracks_for(self.kind)
        if self.ending or not self.makes_checks or next(iter(tracks), None) not in self.scores:
            return []
        return [
            ShownScore(track.label, track.show(self.scores[key])) for key, track in tracks.items()
        ]

    @property
    def sparkline(self) -> str:
        return sparkline(self.main_track, self.trail) if self.main_track else ""

    @property
    def odds(self) -> list[tuple[Check, str]]:
        """Each check that one click rolls, with the chance of passing it."""
        if self.ending or not self.makes_checks:
            return []
        situation = Situation(self.leader_sheet, self.sheet, self.scores)
        prepare = check_setup.check_conditions(
            self.today, self.generous, self.fight, self.moods
        ).prepare
        return [
            (check, percent(prepare(self.system, check, situation).chance_of_passing))
            for check in self.system.scores.checks_for(self.kind)
            if check.one_click
        ]


def rows(campaign: Campaign, *conditions: Q) -> list[RosterRow]:
    """Everyone who serves, or is not yet square; or those of them who meet the conditions."""
    system, moods = campaign.system, check_setup.stored_moods(campaign)
    columns = (*ENGAGEMENT_COLUMNS, *(f"retainer__{name}" for name in RETAINER_COLUMNS))
    engagements = Engagement.of(campaign).on_the_books().filter(*conditions)
    found = []
    # Two model instances for each row would take longer to make than the row takes to draw.
    for leader_sheet, *values in engagements.values_list("leader__sheet", *columns):
        row: dict[str, Any] = dict(zip(ENGAGEMENT_COLUMNS + RETAINER_COLUMNS, values, strict=True))
        theirs = moods.get(row["retainer_id"], [])
        found.append(
            RosterRow(
                system=system, today=campaign.today, leader_sheet=leader_sheet, moods=theirs, **row
            )
        )
    return found


def followers(campaign: Campaign, employers: Collection[UUID]) -> list[Follower]:
    """Those on the books whom these employ or lead."""
    theirs = Q(employer__in=employers) | Q(leader__in=employers)
    engagements = Engagement.of(campaign).on_the_books().filter(theirs)
    found = engagements.values_list(
        *("employer_id", "leader_id", "owed", "ending"),
        *("retainer__kind", "retainer__fills_slot", "retainer__makes_checks"),
    )
    return [Follower(*values) for values in found]
