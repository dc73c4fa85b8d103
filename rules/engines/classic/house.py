"""What a GM can change in a classic game."""

from collections.abc import Iterator

from rules.engines.classic import house_checks
from rules.engines.classic.sheets import HIGHEST_LEVEL
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import MappingSection, RecordsSection, Section
from rules.refusal import Refusal

METHODS = (
    ("per_head", "By heads, with a retainer’s part halved"),
    ("weighted", "A retainer counts as half a head"),
)


def sections(data: Data) -> Iterator[Section]:
    yield common.name()
    yield from house_checks.sections(data)
    yield from _charisma(data)
    yield from common.tracks(data)
    yield _shares()
    yield common.coins()
    yield from _wages(data)
    yield _classes(data)
    yield from common.candidates(trades=True)


def _charisma(data: Data) -> Iterator[Section]:
    modifier = cells.number("value", "Modifier", -100, 100)
    yield common.steps("reaction", "CHA’s bonus to rolls", "leadership.reaction", "CHA", modifier)
    yield common.steps(
        *("capacity", "Capacity", "leadership.capacity", "CHA"),
        cells.number("value", "Retainers"),
        values=[
            cells.number("leadership.levels_below", "Levels below the employer, at least", 0, 9),
            cells.checkbox("leadership.capacity_adds_proficiency", "Add the proficiency bonus"),
        ],
    )
    for key, track in data["tracks"].items():
        title, start = f"Starting {track['label'].lower()}", cells.number("value", track["label"])
        yield common.steps(f"{key}_start", title, f"tracks.{key}.start", "CHA", start.on_scale(key))


def _shares() -> Section:
    return Section(
        key="shares",
        title="Shares and XP",
        hint="These shares are what new hires ask for. Agreed terms stand.",
        values=[
            cells.share("leadership.junior_share", "A junior’s share"),
            cells.share("leadership.equal_share", "An equal’s share"),
            cells.choice("experience.method", "XP is divided", METHODS),
            cells.checkbox("leadership.from_cut", "Shares come out of the employer’s cut"),
            cells.checkbox("experience.for_retainers", "Retainers earn XP"),
            cells.checkbox("experience.one_level_at_a_time", "One level at a time"),
        ],
    )


def _wages(data: Data) -> Iterator[Section]:
    periods = ((each, each.capitalize()) for each in ("day", "week", "month"))
    yield common.steps(
        *("wages", "Asking wages and upkeep", "applicants.wage", "level"),
        cells.money("value", "Wage"),
        values=[
            cells.choice("applicants.per", "Wages are by the", periods),
            cells.money("upkeep", "Upkeep a day"),
        ],
    )
    name, wage = cells.text("name", "Who"), cells.money("value", "A month")
    if data["mercenaries"]:
        columns = [
            name,
            cells.number("ac", "Descending AC", -9, 19),
            cells.number("morale", "Morale", -100, 100).on_scale("morale"),
            cells.pairs("monthly", "A month", name, wage, "human: 5 gp; elf: 10 gp"),
        ]
        yield MappingSection(
            key="mercenaries", title="Mercenaries", path="mercenaries", columns=columns
        )
    if data["specialists"]:
        yield MappingSection(
            key="specialists", title="Specialists", path="specialists", columns=[name, wage]
        )


def _classes(data: Data) -> Section:
    classless, first, *_ = data["classes"]

    def check(changed: Data) -> None:
        (key, character_class), *others = changed["classes"].items()
        if key != classless or character_class["xp"] or not others:
            raise Refusal("The first row is for those with no class or XP. Another must follow it.")

    return RecordsSection(
        key="classes",
        title="Classes",
        hint=f"A new class attacks, saves and is equipped as the book’s "
        f"{data['classes'][first]['label'].lower()}. With no XP, you set its levels by hand.",
        path="classes",
        columns=[
            cells.text("label", "Class"),
            cells.number("hit_die", "Hit die", 1, 100),
            cells.rising_numbers("xp", "XP for level 2, 3…", HIGHEST_LEVEL - 1),
        ],
        like=data["classes"][first],
        reserved={"other"},
        check=check,
    )
