"""The list of scores, where each starts, and the factors of one that is a sum."""

from collections.abc import Iterator
from functools import partial

from rules.engines.classic.house.field_references import usual_leading
from rules.engines.classic.schema.fields import BUILT_IN_KEYS
from rules.factors import BASE, REVERSED
from rules.house import cells, common
from rules.house.cells import Cell, Data
from rules.house.pruning import Pruner
from rules.house.sections import RecordsSection, Section, Stage
from rules.kinds import KINDS
from rules.limits import LAST_DAY
from rules.refusal import Refusal

MOST_SCORES, MOST_FACTORS = 6, 30
KIND_NAMES = [(kind, kind.capitalize()) for kind in KINDS]
NEW_SCORE: Data = {
    "least": 2,
    "most": 12,
    "kinds": [kind for kind, flags in KINDS.items() if flags.makes_checks],
    "start": {"0": 7},
    "words": {"2": "low", "6": "middling", "9": "high"},
    "public": False,
    "reasons": {},
    "when_lowest": None,
    "factors": {},
    "reversal": "",
}
NEW_FACTOR: Data = {"follows": "picks", "field": "", "reversible": False, "grades": {}}
NEW_GRADE: Data = {"adds": 0, "kind": "", "days": None, "words": []}
FOLLOWS = {
    "picks": "Your pick",
    "kind": "Their kind, or your pick",
    "late_pay": "Late pay, or your pick",
    "service": "Time served",
    "employer": "The employer’s sheet",
}
GRADE_HINTS = {
    "picks": "You pick one of these for each retainer, or none.",
    "kind": "Each kind has its usual grade until you pick another.",
    "late_pay": "You pick among the rows that have no days. Late pay takes the place of your pick.",
    "service": "Each row holds until the next one starts.",
    "employer": "The first row holds that has one of its words on the employer’s sheet.",
}


def sections(data: Data) -> Iterator[Section]:
    yield RecordsSection(
        key="scores",
        title="Scores",
        hint="Numbers that move in play and keep a history, such as loyalty. The roster shows "
        "the first. Removing one removes the checks that are rolled on it.",
        stage=Stage.SCORES,
        path="tracks",
        columns=[
            cells.text("label", "Score"),
            cells.several("kinds", "Who has it", KIND_NAMES),
            cells.checkbox("public", "Players see it"),
        ],
        like=NEW_SCORE,
        reserved={*BUILT_IN_KEYS, *data["fields"], "reaction"},
        may_be_empty=True,
        check=partial(_check_scores, frozenset(data["tracks"])),
    )
    for key, track in data["tracks"].items():
        yield from common.tracks({"tracks": {key: track}}, any_shifts=True)
        yield _start(data, key)
        yield _factors(data, key)
        for name, factor in track["factors"].items():
            yield _grades(key, name, track["label"], factor)


def _check_scores(before: frozenset[str], data: Data) -> None:
    if len(data["tracks"]) > MOST_SCORES:
        raise Refusal(f"The limit is {MOST_SCORES} scores.")
    for track in data["tracks"].values():
        if not track["kinds"]:
            raise Refusal(f"Say who has {track['label']}: {', '.join(KINDS)}.")
    if lost := before - data["tracks"].keys():
        _forget(data, lost)


def _forget(data: Data, lost: frozenset[str]) -> None:
    """A score's checks go with it, and so does any answer that shifts it or rolls one of them."""
    checks = {key for key, check in data["checks"].items() if check["track"] in lost}
    data["checks"] = {key: check for key, check in data["checks"].items() if key not in checks}
    for check in filter(None, [data["hiring"], *data["checks"].values()]):
        check["adds"] = [key for key in check["adds"] if key not in lost]
    if data["equipment"]["morale_score"] in lost:
        data["equipment"]["morale_score"] = ""
    for block in ("hiring", "checks", "events", "tracks"):
        data[block] = Pruner(lost, checks).pruned(data[block])


def _start(data: Data, key: str) -> Section:
    label, attribute = data["tracks"][key]["label"], data["leadership"]["attribute"]
    by = data["fields"][attribute]["label"] if attribute else "attribute"
    return common.steps(
        f"{key}_start",
        f"Starting {label.lower()}",
        f"tracks.{key}.start",
        by,
        cells.number("value", label).on_scale(key),
        usual_threshold=usual_leading(data),
        **{} if attribute else {"hint": "Employers lead by no attribute, so one row is enough."},
    )


def _factors(data: Data, key: str) -> Section:
    texts = [
        (name, field["label"])
        for name, field in data["fields"].items()
        if field["type"] == "text" and field["whose"] != "retainers"
    ]
    label = data["tracks"][key]["label"]
    return RecordsSection(
        key=f"{key}_factors",
        title=f"{label}: standing factors",
        hint=f"With factors, {label.lower()} is its starting value plus those that hold, and has "
        "no limits. Each factor gets a table of its own, for its grades.",
        stage=Stage.LISTS,
        values=[cells.text(f"tracks.{key}.reversal", "What turns a minus to a plus", True)],
        path=f"tracks.{key}.factors",
        columns=[
            cells.text("label", "Factor"),
            cells.choice("follows", "Follows", FOLLOWS.items()),
            cells.optional_choice("field", "The employer’s field", texts),
            cells.checkbox("reversible", "Its minus can be turned"),
        ],
        like=NEW_FACTOR,
        reserved={BASE, REVERSED},
        may_be_empty=True,
        check=partial(_check_factors, key),
    )


def _check_factors(key: str, data: Data) -> None:
    if len(data["tracks"][key]["factors"]) > MOST_FACTORS:
        raise Refusal(f"The limit is {MOST_FACTORS} factors.")


def _grades(key: str, name: str, score: str, factor: Data) -> Section:
    return RecordsSection(
        key=f"{key}_factor_{name}",
        title=f"{score} factor: {factor['label']}",
        hint=GRADE_HINTS[factor["follows"]],
        path=f"tracks.{key}.factors.{name}.grades",
        columns=[
            cells.text("label", "Grade"),
            cells.number("adds", "Adds"),
            *_conditions(factor["follows"]),
        ],
        like=NEW_GRADE,
        may_be_empty=True,
    )


def _conditions(follows: str) -> Iterator[Cell]:
    match follows:
        case "kind":
            yield cells.optional_choice("kind", "Usual for", KIND_NAMES)
        case "late_pay":
            yield cells.number_or_none("days", "From days late", 0, LAST_DAY)
        case "service":
            yield cells.number_or_none("days", "From days served", 0, LAST_DAY)
        case "employer":
            words = cells.text("words", "Words, with commas")
            yield cells.as_text(words, ", ".join, _split)


def _split(typed: str) -> list[str]:
    return [word.strip() for word in typed.split(",") if word.strip()]
