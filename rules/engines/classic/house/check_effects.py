"""What a GM can have a check's result do, and the book's own results in words."""

from collections.abc import Iterator

from rules.effects import Absent, Answer, Ask, Decline, Effect, Hire, Leave, Shift
from rules.house.cells import Data
from rules.refusal import Refusal
from rules.wording import check_name, signed

NOTHING = "nothing"
RULINGS: dict[str, tuple[str, Effect]] = {
    "flees": ("nerve", Absent(how="fled")),
    "withdraws": ("nerve", Absent(how="withdrew")),
    "surrenders": ("nerve", Absent(how="surrendered")),
    "leaves": ("leaves", Leave(how="quit")),
}
"""Each with its topic, and what the GM is asked to confirm."""
ANSWERS_TO_OFFERS: dict[str, Effect] = {
    "undecided": Decline(stance="undecided"),
    "hesitant": Decline(stance="hesitant"),
    "refused": Decline(stance="refused"),
    "hire": Hire(),
}
SHIFTS = (1, 2, 5, 10, -1, -2, -5, -10)
WORDS = {
    "hire": "is hired",
    "refused": "refuses",
    "hesitant": "wants a better offer",
    "undecided": "can be asked again",
    "mark_place": "counts against hiring here",
}


def for_checks(has_score: bool) -> dict[str, str]:
    """The choices, by key. The first is a new row's."""
    rulings = {key: f"A ruling: {key}" for key in RULINGS}
    shifts = {f"{by:+}": f"Score {signed(by)}" for by in SHIFTS if has_score}
    return {NOTHING: "Nothing"} | rulings | shifts


def for_hiring() -> dict[str, str]:
    return {key: WORDS[key].capitalize() for key in ANSWERS_TO_OFFERS}


def effects_of(rule: Data, band: Data) -> list[Data]:
    """Those of a row that has one of the choices above."""
    return [effect.model_dump(mode="json") for effect in _effects(rule, band)]


def _effects(rule: Data, band: Data) -> Iterator[Effect]:
    choice = band["effect"]
    if choice in ANSWERS_TO_OFFERS:
        yield ANSWERS_TO_OFFERS[choice]
    elif choice in RULINGS:
        topic, effect = RULINGS[choice]
        answers = (Answer(label=choice.capitalize(), effects=(effect,)), Answer(label="Waive"))
        text = f"rolled “{band['label']}”, and by the house rules {choice}."
        yield Ask(topic=topic, text=text, answers=answers)
    elif choice != NOTHING:
        yield shift(rule, int(choice), band["label"].lower())


def shift(rule: Data, by: int, cause: str) -> Shift:
    if not rule["track"]:
        raise Refusal("To move a score, it must belong to one.")
    return Shift(track=rule["track"], by=by, reason=f"{check_name(rule['label'])}: {cause}")


def in_words(outcome: Data) -> str:
    """What one of the book's outcomes does."""
    occasional = (effect for effects in outcome["by_occasion"].values() for effect in effects)
    words = []
    for effect in (*outcome["effects"], *occasional):
        match effect["do"]:
            case "ask":
                choices = [each["label"].lower() for each in effect["answers"] if each["effects"]]
                words.append(f"a ruling: {' or '.join(choices)}")
            case "shift" | "shift_once":
                words.append(f"score {signed(effect['by'])}")
            case kind:
                words.append(WORDS.get(effect.get("stance", kind), "as in the book"))
    return "; ".join(dict.fromkeys(words)).capitalize() or "Nothing"
