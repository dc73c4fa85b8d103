"""Jobs, as a GM edits them."""

from collections.abc import Iterator

from rules.engines.classic.house.recruiting_cells import by_size, money_or_none, sheet_values
from rules.engines.classic.schema.recruiting import JobRule
from rules.house import cells
from rules.house.cells import Data
from rules.house.sections import Group, RecordsSection, Section, Stage
from rules.searches import Supply

PERIODS = [(each, each.capitalize()) for each in ("day", "week", "month")]
KINDS = [(each, each.capitalize()) for each in ("hireling", "mercenary", "retainer")]
JOB = cells.heading("label", "Job")


def sections(data: Data) -> Iterator[Section]:
    yield RecordsSection(
        key="jobs",
        title="Jobs and their wages",
        hint="Only a retainer asks for a share, and fills a slot. "
        "With no wage, a job asks the usual one.",
        group=Group.PAY,
        stage=Stage.LISTS,
        path="applicants.jobs",
        columns=[
            cells.text("label", "Job"),
            cells.choice("kind", "Kind", KINDS),
            money_or_none("wage", "Wage"),
            cells.optional_choice("per", "By the", PERIODS, none="The usual"),
            cells.text("gear", "Gear", may_be_empty=True),
        ],
        like=JobRule(label="").model_dump(mode="json"),
        reserved=tuple(data["classes"]),
        may_be_empty=True,
    )
    yield RecordsSection(
        key="job_numbers",
        title="How many answer for each job",
        hint="Write “d6”, or by size with a chance of any: “2d6; small: 1 (65%)”. "
        "Left empty, it is the usual number. The price and days replace those of a paid search.",
        path="applicants.jobs",
        columns=[
            JOB,
            by_size(data, "number", "How many", Supply.parse),
            cells.number("odds", "Odds among anyone", 0),
            cells.checkbox("as_group", "Come as a group"),
            money_or_none("cost", "Search’s price"),
            cells.throw("days", "Search’s days", may_be_empty=True),
        ],
        is_fixed=True,
        used=_has_jobs,
    )
    yield _sheets(data)


def _sheets(data: Data) -> Section:
    name, wage = cells.text("name", "Ancestry"), cells.money("value", "Wage")
    columns = [
        JOB,
        cells.throw("hit_points", "Hit points", may_be_empty=True),
        sheet_values(data, "sheet", "On the sheet"),
        cells.pairs("other_wages", "Wages by ancestry", name, wage, "elf: 10", may_be_empty=True),
    ]
    if highest := data["levels"]["highest"]:
        columns.append(cells.number("level", "Level", 0, max(highest, 36)))
    if "morale" in data["tracks"]:
        label = data["tracks"]["morale"]["label"]
        columns.append(cells.number_or_none("morale", label).on_scale("morale"))
    return RecordsSection(
        key="job_sheets",
        title="Each job’s sheet",
        hint="Write each field as “name: value”, with semicolons between. The rest is rolled.",
        path="applicants.jobs",
        columns=columns,
        is_fixed=True,
        used=_has_jobs,
    )


def _has_jobs(data: Data) -> bool:
    return bool(data["applicants"]["jobs"])
