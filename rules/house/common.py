"""The sections that every game has."""

from collections.abc import Iterator
from functools import partial

from rules import limits
from rules.house import cells
from rules.house.cells import Data
from rules.house.sections import (
    Group,
    MappingSection,
    RecordsSection,
    Section,
    Stage,
)
from rules.money import Coinage
from rules.refusal import Refusal

WIDEST_SCORE = 100
LONGEST_NAME, LONGEST_QUIRK, LONGEST_RULING = 50, 300, 2_000


def name() -> Section:
    values = [cells.text("name", "Name")]
    return Section(key="name", title="The game’s name", group=Group.GAME, values=values)


def conditions() -> Section:
    return Section(
        key="conditions",
        title="Conditions",
        hint="They are suggested when you tag someone, and change no figure.",
        group=Group.COMBAT,
        values=[cells.lines("conditions", "Conditions", limits.CONDITION_NAME, True)],
        used=lambda data: bool(data["conditions"]),
    )


def rulings() -> Section:
    return Section(
        key="rulings",
        title="Rulings",
        hint="How the table reads the rules where the book is unclear. They change no figure.",
        group=Group.GAME,
        values=[cells.lines("rulings", "Where the book is unclear", LONGEST_RULING, True)],
        used=lambda data: bool(data["rulings"]),
    )


def steps(
    key: str, title: str, path: str, by: str, value: cells.Cell, scale: str = "", **more: object
) -> Section:
    """A table that gives a value from each threshold up. `scale` is a score to read it by."""
    options: Data = {"hint": "Each row holds until the next one starts."} | more
    start = cells.number("name", f"From {by}").named("from").on_scale(scale)
    return MappingSection(key=key, title=title, path=path, columns=[start, value], **options)


def coins() -> Section:
    return Section(
        key="coins",
        title="Coins",
        group=Group.PAY,
        stage=Stage.COINS,
        hint="Worth is counted in the smallest unit, and so is every sum in the campaign. "
        "To keep sums as they are, leave the main coin’s worth alone and change the others.",
        values=[cells.text("coinage.main", "The main coin")],
        path="coinage.coins",
        columns=[
            cells.text("code", "Written as"),
            cells.text("name", "Name"),
            cells.number("value", "Worth", 1, 1_000_000),
            cells.checkbox("shown", "Used in totals"),
        ],
        check=_check_coins,
    )


def _check_coins(data: Data) -> None:
    for fault in Coinage.model_validate(data["coinage"]).faults():
        raise Refusal(fault)


def tracks(
    data: Data, *, widest: int = WIDEST_SCORE, any_shifts: bool = False
) -> Iterator[Section]:
    """`widest` is how far from 0 a range can reach. With 0, ranges stay as the book has them.

    With `any_shifts`, a score can be given causes where the book has none.
    """
    ranges = bool(widest)
    for key, track in data["tracks"].items():
        path, label = f"tracks.{key}", track["label"]
        ends = (("least", "Lowest"), ("most", "Highest")) if ranges else ()
        yield RecordsSection(
            key=f"{key}_shifts",
            title=f"{label}: range and shifts" if ranges else f"{label}: shifts",
            values=[cells.number(f"{path}.{end}", s, -widest, widest) for end, s in ends],
            path=f"{path}.reasons",
            columns=[
                cells.text("label", "Cause"),
                cells.number("by", "Shift", -WIDEST_SCORE, WIDEST_SCORE),
                cells.checkbox("ill_treatment", "Is ill-treatment"),
            ]
            if track["reasons"] or any_shifts
            else [],
            may_be_empty=any_shifts,
            used=lambda data: True,
            hint="As a sum it has no limits: the range is its chart’s." if track["factors"] else "",
            check=partial(_check_range, key),
        )
        word = cells.text("value", "Is called")
        yield steps(f"{key}_words", f"{label} in words", f"{path}.words", label, word, scale=key)


def _check_range(key: str, data: Data) -> None:
    if data["tracks"][key]["least"] >= data["tracks"][key]["most"]:
        raise Refusal("Lowest must be below Highest.")


def candidates(data: Data, *, trades: bool = False) -> Iterator[Section]:
    names = f"people.names.{next(iter(data['people']['names']))}"
    yield Section(
        key="names",
        title="Candidates’ names",
        values=[
            cells.lines(f"{names}.given", "Given names", LONGEST_NAME),
            cells.lines(f"{names}.family", "Family names", LONGEST_NAME),
        ],
    )
    quirks = ("looks", "manners", "remarks", "keepsakes")
    yield Section(
        key="quirks",
        title="Candidates’ quirks",
        values=[cells.lines(f"people.{each}", each.capitalize(), LONGEST_QUIRK) for each in quirks],
    )
    yield Section(
        key="motives",
        title="Candidates’ goals, fears and ties",
        values=[
            cells.lines(f"people.{each}", each.capitalize(), LONGEST_QUIRK)
            for each in ("goals", "fears", "ties")
        ],
        hint="Players can read these lists, but not who has which.",
    )
    if trades:
        parts = {"name": "Trade", "weapon": "Weapon", "damage": "Damage", "gear": "Gear"}
        columns = [cells.text(part, label) for part, label in parts.items()]
        yield Section(
            key="trades", title="Candidates’ trades", path="people.trades", columns=columns
        )
