"""What each event asks of the GM, and what the answers do, as a GM edits them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules import effects
from rules.house import cells
from rules.house.cells import Cell, Data
from rules.house.sections import Group, Section, Table, refuse_duplicates, unused_key
from rules.money import Coinage
from rules.refusal import Refusal


class Happening(NamedTuple):
    """An event. `text` is what its ruling says in a game that has none, and `does` may be done."""

    title: str
    topic: str
    text: str
    does: tuple[str, ...]
    is_in_service: bool = True


DOES: dict[str, tuple[str, effects.Effect]] = {
    "pay": ("Pays what is owed", effects.PayOwed()),
    "bonus": ("Pays a bonus", effects.Gift()),
    "wergild": ("Pays their kin", effects.Gift(kind="wergild")),
    "grievance": ("Counts as ill-treatment", effects.Grievance()),
    "flees": ("They flee", effects.Absent(how="fled")),
    "leaves": ("They leave", effects.Leave(how="quit")),
    "dies": ("They die", effects.Perish()),
}
UPSETS = ("bonus", "grievance", "leaves")
EVENTS = {
    "late_pay": Happening(
        "Late pay", "late_pay", "was not paid in full on payday.", ("pay", "grievance", "leaves")
    ),
    "short_share": Happening(
        "A short share", "short_share", "got less than the agreed share.", UPSETS
    ),
    "down": Happening("No hit points left", "down", "is down.", ("dies", "flees", *UPSETS)),
    "level_gained": Happening("A level gained", "", "has gained a level.", ("bonus", "leaves")),
    "employer_died": Happening(
        "An employer’s death", "", "is shaken by their employer’s death.", ("flees", "leaves")
    ),
    "death": Happening("A retainer’s death", "", "has died.", ("wergild",), is_in_service=False),
    "left_aggrieved": Happening(
        "Leaving with a grievance", "reputation", "left after ill-treatment.", (), False
    ),
}
DEFER = effects.DeferPay().model_dump(mode="json")


@dataclass(frozen=True, kw_only=True)
class EventSection(Section):
    """The first ruling of one event. An answer can move a score, do one thing, and roll a check."""

    event: str
    usual: dict[str, Data]
    """The book's answers, by key."""

    def read(self, data: Data, coinage: Coinage) -> Table:
        rulings = data["events"].get(self.event) or [{"text": EVENTS[self.event].text}]
        return super().read(rulings[0], coinage)

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        return ((key, _parts(key, answer, self.event)) for key, answer in self.usual.items())

    def write(self, data: Data, table: Table, coinage: Coinage) -> None:
        first, *others = data["events"].get(self.event) or [{"topic": EVENTS[self.event].topic}]
        super().write(first, table, coinage)
        data["events"][self.event] = [first, *others] if first["answers"] else others

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        refuse_duplicates([row["label"] for _, row in rows])
        data["answers"] = [
            {"label": row["label"], "effects": self._effects(key, row)} for key, row in rows
        ]

    def _effects(self, key: str, row: Data) -> list[Data]:
        book = self.usual.get(key, {"label": "", "effects": []})
        if _parts(key, book, self.event) | row == _parts(key, book, self.event):
            return list(book["effects"])
        made = []
        if row.get("track") and row["by"]:
            shift = effects.Shift(track=row["track"], by=row["by"], reason=self.title)
            made.append(shift.model_dump(mode="json"))
        if row["does"] in self.usual:
            made += _other_effects(self.usual[row["does"]])
        elif row["does"]:
            made.append(DOES[row["does"]][1].model_dump(mode="json"))
        if self.event == "late_pay" and not any(e["do"] in {"pay_owed", "leave"} for e in made):
            made.append(DEFER)
        if row.get("check"):
            if any(each["do"] in {"leave", "perish"} for each in made):
                raise Refusal(f"“{row['label']}” ends their service, so it can’t roll a check.")
            made.append(effects.MakeCheck(check=row["check"]).model_dump(mode="json"))
        return made


def _first(answer: Data, do: str) -> Data:
    return next((each for each in answer["effects"] if each["do"] == do), {})


def _other_effects(answer: Data) -> list[Data]:
    in_columns = (_first(answer, "shift"), _first(answer, "make_check"), DEFER)
    return [each for each in answer["effects"] if each not in in_columns]


def _parts(key: str, answer: Data, event: str) -> Data:
    """An answer as a row. What no choice describes is a choice of its own, under `key`."""
    others, shift = _other_effects(answer), _first(answer, "shift")
    same = (n for n in EVENTS[event].does if others == [DOES[n][1].model_dump(mode="json")])
    return {
        "label": answer["label"],
        "does": next(same, key if others else ""),
        "track": shift.get("track", ""),
        "by": shift.get("by", 0),
        "check": _first(answer, "make_check").get("check", ""),
    }


def sections(data: Data, *, without: tuple[str, ...] = ()) -> Iterator[Section]:
    """`without` are the events that never happen in this game."""
    for event, happening in EVENTS.items():
        if event not in without:
            answers = (data["events"].get(event) or [{"answers": []}])[0]["answers"]
            usual: dict[str, Data] = {}
            for answer in answers:
                usual[unused_key(f"book {answer['label']}", usual)] = answer
            yield EventSection(
                key=f"when_{event}",
                title=happening.title,
                hint="The ruling that is put to you, with a row for each answer. "
                "With no rows, nothing is asked.",
                group=Group.EVENTS,
                values=[cells.text("text", "After their name, it says", long=True)],
                columns=list(_columns(data, event, usual)),
                may_be_empty=True,
                event=event,
                usual=usual,
            )


def _columns(data: Data, event: str, usual: dict[str, Data]) -> Iterator[Cell]:
    does = [(name, DOES[name][0]) for name in EVENTS[event].does]
    for key, answer in usual.items():
        if _parts(key, answer, event)["does"] == key:
            does.append((key, f"As the book’s “{answer['label']}”"))
    yield cells.text("label", "Answer")
    yield cells.optional_choice("does", "Effect", does, "Nothing", lapses=True)
    if EVENTS[event].is_in_service and (tracks := _labels(data["tracks"])):
        yield cells.optional_choice("track", "Score", tracks, lapses=True)
        yield cells.number("by", "Moves by", -100, 100).when("track", *dict(tracks))
    if EVENTS[event].is_in_service and (checks := _labels(data.get("checks", {}))):
        yield cells.optional_choice("check", "Then rolls", checks, lapses=True)


def _labels(records: Data) -> list[tuple[str, str]]:
    return [(key, record["label"]) for key, record in records.items()]
