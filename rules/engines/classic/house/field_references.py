"""Dropping the book's references to a field that the GM has removed, or made unfit for them."""

from rules.engines.classic.schema.checks import SheetNumber
from rules.engines.classic.schema.fields import AbilityRules, SheetField
from rules.gear.schema import LoadRules
from rules.house.cells import Data
from rules.steps import look_up


def is_number(field: Data) -> bool:
    return field["type"] in {"attribute", "number"}


def attributes(data: Data) -> dict[str, Data]:
    """Those of a retainer's sheet."""
    return {
        key: field
        for key, field in data["fields"].items()
        if field["type"] == "attribute" and field["whose"] != "employers"
    }


def numbers(data: Data) -> dict[str, Data]:
    """Those of a retainer's sheet that are not attributes."""
    fields = data["fields"].items()
    return {k: f for k, f in fields if f["type"] == "number" and f["whose"] != "employers"}


def leading(data: Data) -> dict[str, Data]:
    """The fields that an employer could lead by."""
    return {k: f for k, f in data["fields"].items() if is_number(f) and f["whose"] != "retainers"}


def usual_leading(data: Data) -> int | None:
    """The usual value of what employers lead by, if they lead by anything."""
    field = data["fields"].get(data["leadership"]["attribute"])
    return field["default"] if field else None


def drop_dangling(book: Data, data: Data) -> None:
    """`book` is as it was before the fields were changed."""
    kept = attributes(data).keys()
    for use, key in AbilityRules.model_validate(data["abilities"]).uses.items():
        if key not in kept:
            data["abilities"][use] = ""
    if data["leadership"]["attribute"] not in leading(data):
        data["leadership"]["attribute"] = ""
    if data["rolls"]["wounds"] not in kept:
        data["rolls"]["wounds"] = ""
    flatten_leadership(book, data)
    for each in data["classes"].values():
        each["primes"] = [key for key in each["primes"] if key in kept]
        each["proficient"] = [key for key in each["proficient"] if key in kept]
        each["needs"] = {key: least for key, least in each["needs"].items() if key in kept}
        each["xp_bonuses"] = [
            bonus for bonus in each["xp_bonuses"] if bonus["needs"].keys() <= kept
        ]
    for source in data["applicants"]["sources"].values():
        if source["save"] not in leading(data):
            source["save"] = ""
    if data["equipment"]["armour_field"] not in numbers(data):
        data["equipment"]["armour_field"] = ""
    for loads in (data["equipment"]["loads"], data["equipment"]["other_loads"]):
        if loads["attribute"] and loads["attribute"] not in kept:
            _flatten_loads(loads, book["fields"][loads["attribute"]]["default"])
    _drop_factors(data)
    _drop_from_checks(data)


def flatten_leadership(book: Data, data: Data) -> None:
    """With nothing to read them by, the tables keep only what they gave a usual employer."""
    key = book["leadership"]["attribute"]
    if not key or data["leadership"]["attribute"]:
        return
    tables = [(data["leadership"], "reaction"), (data["leadership"], "capacity")]
    tables += [(track, "start") for track in data["tracks"].values()]
    for block, name in tables:
        if steps := {int(start): value for start, value in block[name].items()}:
            block[name] = {"0": look_up(steps, book["fields"][key]["default"])}


def _flatten_loads(loads: Data, usual: int) -> None:
    """With nothing to read them by, everyone carries what a usual retainer did."""
    rules = LoadRules.model_validate(loads)
    loads |= {"attribute": "", "allowance": {}}
    for typed, band in zip(loads["bands"], rules.bands, strict=True):
        typed |= {"up_to": rules.reach(band, usual), "per_point": 0}
        typed |= {"by_score": {}, "for_small": {}}


def _drop_factors(data: Data) -> None:
    fields = data["fields"].items()
    texts = {key for key, each in fields if each["type"] == "text" and each["whose"] != "retainers"}
    for track in data["tracks"].values():
        track["factors"] = {
            key: factor
            for key, factor in track["factors"].items()
            if factor["follows"] != "employer" or factor["field"] in texts
        }


def _drop_from_checks(data: Data) -> None:
    """A check that rolls under a field is nothing without it, and is left to refuse the change."""
    fields = {key: SheetField.model_validate(field) for key, field in data["fields"].items()}
    for rule in filter(None, [data["hiring"], *data["checks"].values()]):
        if not rule["roll_under"]:
            rule["from_sheet"] = [
                number
                for number in rule["from_sheet"]
                if SheetNumber.model_validate(number).is_on(fields, has_levels=True)
            ]
