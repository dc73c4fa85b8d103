"""What an offer is weighed by, and what a place holds against those who hire there."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engines.classic.house.circumstances import circumstances
from rules.house import cells
from rules.house.cells import Data
from rules.house.sections import RecordsSection, Section

MOST_PERCENT = 100_000
PROPOSED_BY = {
    "by_terms": "By the offer’s worth",
    "by_wage": "By the wage",
    "by_share": "By the share",
}


def sections(data: Data) -> Iterator[Section]:
    if not data["hiring"]:
        return
    yield _circumstances()
    yield Section(
        key="offers",
        title="Weighing an offer",
        hint="An offer’s worth is a percentage of what is asked: changes in wage and share add up.",
        values=[
            cells.number("offers.days_in_a_task", "Days’ wages in a fee for one adventure", 1),
            cells.money("offers.unasked_wage", "If no wage is asked, a day’s that adds 100%"),
        ],
        used=_weighs_offers,
    )
    yield Section(
        key="signing",
        title="A sum for signing",
        hint="It is offered with the terms, and paid if they accept. With 0 there is none.",
        values=[
            cells.money("offers.signing", "The least, for each level"),
            cells.money("offers.signing_step", "+1 on the roll for each further"),
            cells.number("offers.signing_most", "The highest bonus", 0),
        ],
        used=lambda final: bool(final["offers"]["signing"]),
    )
    if data["marks"]:
        yield RecordsSection(
            key="marks",
            title="Reputation in a place",
            path="marks",
            columns=[
                cells.text("label", "For"),
                cells.number("each", "Each adds", -100, 0),
                cells.number_or_none("floor", "Down to"),
                cells.checkbox("personal", "Only for the character who earned it"),
            ],
            is_fixed=True,
        )


def _circumstances() -> Section:
    section = circumstances("hiring", "hiring", "the hiring roll")
    percent, step = cells.number("percent", "Percent", 0, MOST_PERCENT), cells.number("n", "Step")
    example = "0: -1; 90: 0; 150: 1"
    proposals = [
        cells.pairs(key, label, percent, step, example, may_be_empty=True)
        for key, label in PROPOSED_BY.items()
    ]
    hint = (
        f"{section.hint} An offer can propose one, by the percentage from which each step holds: "
        f"“{example}”. For a tick, 1 is yes."
    )
    return replace(section, hint=hint, columns=[*section.columns, *proposals])


def _weighs_offers(data: Data) -> bool:
    return any(each["by_terms"] or each["by_wage"] for each in data["hiring"]["contexts"].values())
