"""Shares and XP, as a GM edits them."""

from rules.engines.classic.schema.experience import ExperienceRules
from rules.house import cells
from rules.house.cells import Data
from rules.house.sections import Section

METHODS = (
    ("per_head", "By heads, and a retainer keeps only their part"),
    ("weighted", "A retainer counts as part of a head"),
    ("each", "Not at all: each character has the whole"),
)


def has_levels(data: Data) -> bool:
    return bool(data["levels"]["highest"])


def _has_xp(data: Data) -> bool:
    return has_levels(data) or ExperienceRules.model_validate(data["experience"]).is_earned


def shares(data: Data) -> Section:
    return Section(
        key="shares",
        title="Shares and XP" if _has_xp(data) else "Shares",
        hint="These shares are what new hires ask for. Agreed terms stand.",
        values=[
            cells.share("leadership.junior_share", "A junior’s share"),
            cells.share("leadership.equal_share", "An equal’s share"),
            cells.choice("experience.method", "XP is divided", METHODS).only_if(_has_xp),
            cells.checkbox("leadership.from_cut", "Shares come out of the employer’s cut"),
            cells.checkbox("experience.for_retainers", "Retainers earn XP").only_if(_has_xp),
            cells.checkbox("experience.one_level_at_a_time", "One level at a time").only_if(
                has_levels
            ),
        ],
    )
