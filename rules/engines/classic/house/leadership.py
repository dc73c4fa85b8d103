"""How many follow an employer, of what level, and for what share."""

from collections.abc import Iterator

from rules.engines.classic.house.field_references import usual_leading
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import Group, Section
from rules.kinds import KINDS


def sections(data: Data) -> Iterator[Section]:
    field = data["fields"].get(data["leadership"]["attribute"])
    attribute = field["label"] if field else ""
    if attribute:
        modifier = cells.number("value", "Modifier", -100, 100)
        yield common.steps(
            *("reaction", f"{attribute}’s bonus to rolls", "leadership.reaction", attribute),
            modifier,
            used=lambda final: any(final["leadership"]["reaction"].values()),
        )
    yield common.steps(
        *("capacity", "Capacity", "leadership.capacity", attribute or "(0 is for all)"),
        cells.number("value", "Retainers"),
        hint="Each row holds until the next. One row is a fixed number, and none is no cap.",
        values=list(_caps(data)),
        may_be_empty=True,
        usual_threshold=usual_leading(data),
        used=lambda final: any(final["leadership"][key] for key in ("capacity", "caps_level")),
    )
    yield Section(
        key="other_shares",
        title="Shares of hirelings and mercenaries",
        hint="These are what new hires ask for, but for those who are paid by the month.",
        group=Group.PAY,
        values=[
            cells.share("leadership.hireling_share", "A hireling’s share"),
            cells.share("leadership.mercenary_share", "A mercenary’s share"),
        ],
        used=lambda final: any(
            final["leadership"][key] != "0" for key in ("hireling_share", "mercenary_share")
        ),
    )


def _caps(data: Data) -> Iterator[cells.Cell]:
    yield cells.several("leadership.counted", "Who counts", ((kind, kind) for kind in KINDS))
    if data["levels"]["highest"]:
        yield cells.checkbox("leadership.caps_level", "Their level is capped too")
        yield cells.share("leadership.level_part", "At this part of the employer’s, rounded down")
        yield cells.number("leadership.levels_below", "Levels below the employer, at least", 0, 9)
        yield cells.number("leadership.hires_from_level", "Employers hire from level", 0, 99)
    yield cells.checkbox("leadership.capacity_adds_proficiency", "Add the proficiency bonus")
