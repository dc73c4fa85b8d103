"""The fields of a sheet, and what its attributes do, as a GM edits them."""

from collections.abc import Iterator
from functools import partial

from rules.engines.classic.house import field_references
from rules.engines.classic.schema.fields import BUILT_IN_KEYS, FORM_KEYS, SheetField
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import RecordsSection, Section, Stage
from rules.refusal import Refusal

FURTHEST = 9_999
TYPES = (("attribute", "Attribute"), ("number", "Number"), ("text", "Text"), ("tick", "Tick"))
WHOSE = (("retainers", "Retainers"), ("employers", "Employers"), ("both", "Both"))
USES = {
    "melee": "To hit in melee",
    "melee_damage": "Melee damage",
    "missile": "To hit with missiles",
    "missile_damage": "Missile damage",
    "armour_class": "Armour class",
    "hit_points": "Hit points",
}


def sections(data: Data) -> Iterator[Section]:
    yield _fields(data)
    if data["fields"]:
        yield _uses(data)
    if field_references.attributes(data):
        yield from _modifiers()


def _fields(data: Data) -> Section:
    numbers = (
        cells.number("least", "Lowest", -FURTHEST, FURTHEST),
        cells.number("most", "Highest", -FURTHEST, FURTHEST),
        cells.number("default", "Usual", -FURTHEST, FURTHEST),
        cells.throw("roll", "Rolled as", may_be_empty=True),
    )
    usual = SheetField(label="", roll="3d6", in_stat_line=True).model_dump(mode="json")
    first = next(iter(field_references.attributes(data).values()), usual)
    return RecordsSection(
        key="fields",
        title="Attributes and other fields",
        hint="What a sheet has besides a name, a trade and hit points. An attribute is a number "
        "that can have a modifier. Candidates are rolled; anyone else starts with the usual value.",
        stage=Stage.FIELDS,
        path="fields",
        columns=[
            cells.text("label", "Name"),
            cells.choice("type", "Type", TYPES),
            cells.choice("whose", "Whose", WHOSE),
            *(cell.when("type", "attribute", "number") for cell in numbers),
            cells.checkbox("in_stat_line", "In the stat line"),
        ],
        like=first | {"whose": "retainers", "modifiers": {}, "hint": ""},
        reserved={
            *BUILT_IN_KEYS,
            *FORM_KEYS,
            *data["tracks"],
            *(f"score_{k}" for k in data["tracks"]),
        },
        may_be_empty=True,
        check=partial(_check_fields, data),
    )


def _check_fields(book: Data, data: Data) -> None:
    for field in filter(field_references.is_number, data["fields"].values()):
        if field["least"] > field["most"]:
            raise Refusal(f"The lowest {field['label']} is above the highest.")
        if not field["least"] <= field["default"] <= field["most"]:
            ends = f"from {field['least']} to {field['most']}"
            raise Refusal(f"The usual {field['label']} must be {ends}.")
    field_references.drop_dangling(book, data)


def _uses(data: Data) -> Section:
    attributes = [(key, each["label"]) for key, each in field_references.attributes(data).items()]
    leads = [(key, each["label"]) for key, each in field_references.leading(data).items()]
    return Section(
        key="attribute_uses",
        title="What attributes do",
        hint="Hiring, capacity and starting scores can be read by one of the employer’s numbers. "
        "The others add a retainer’s modifier.",
        stage=Stage.SCORES,
        values=[
            cells.optional_choice("leadership.attribute", "Leads by", leads, lapses=True),
            *(
                cells.optional_choice(f"abilities.{use}", label, attributes, lapses=True)
                for use, label in USES.items()
            ),
            cells.checkbox("abilities.are_modifiers", "An attribute is its own modifier"),
        ],
        used=lambda now: any([now["leadership"]["attribute"], *map(now["abilities"].get, USES)]),
        check=partial(field_references.flatten_leadership, data),
    )


def _modifiers() -> Iterator[Section]:
    modifier = cells.number("value", "Modifier", -100, 100)
    yield common.steps(
        *("modifiers", "Attribute modifiers", "abilities.modifiers", "score", modifier),
        hint="What an attribute adds. Each row holds until the next one starts.",
        may_be_empty=True,
    )
    yield AttributesSection(
        key="own_modifiers",
        title="Modifiers for one attribute",
        hint="In place of the usual table. Each entry is a score, and the modifier from there up.",
        path="fields",
        columns=[
            cells.heading("label", "Attribute"),
            cells.pairs(
                *("modifiers", "Modifiers", cells.number("name", "Score"), modifier),
                example="3: -1; 9: 0; 15: 1",
                may_be_empty=True,
                long=True,
            ),
        ],
        is_fixed=True,
        used=lambda now: any(each["modifiers"] for each in now["fields"].values()),
    )
    yield common.steps(
        *("attribute_rolls", "From a roll to an attribute", "abilities.from_3d6", "roll"),
        cells.number("value", "Attribute"),
        hint="For a game in which a candidate’s roll is looked up, and is not itself the score.",
        may_be_empty=True,
    )


class AttributesSection(RecordsSection):
    """A row for each attribute. The other fields are left as they are."""

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        return ((key, each) for key, each in data["fields"].items() if each["type"] == "attribute")

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        for key, typed in rows:
            data["fields"][key] |= typed
