"""What a stored ruling is about, read from the effects of its answers."""

from typing import Any

from retainers.models import Ruling
from rules.money import Coinage
from rules.terms import Terms


def effects_of(answers: list[dict[str, Any]], do: str) -> list[dict[str, Any]]:
    """The effects of one kind in any of these stored answers."""
    return [effect for answer in answers for effect in answer["effects"] if effect["do"] == do]


def check_called_for(ruling: Ruling) -> str | None:
    """The key of the check, if making it is all that the ruling asks."""
    match [effect for answer in ruling.answers for effect in answer["effects"]]:
        case [{"do": "make_check", "check": str(key)}]:
            return key
    return None


def level_chosen_for(ruling: Ruling) -> int | None:
    """The level, if the ruling asks which attribute it raises."""
    return next((each["level"] for each in effects_of(ruling.answers, "raise_attribute")), None)


def is_settled_by_terms(ruling: Ruling, before: Terms, after: Terms) -> bool:
    """Whether new terms give what the ruling asks for, or make its figure meaningless."""
    for asked in effects_of(ruling.answers, "set_terms"):
        if asked["wage"] is None:
            return after.share != before.share
        is_met = after.wage >= asked["wage"] if asked["wage"] else not after.wage
        return is_met or after.per != before.per
    return False


def outlasts_service(ruling: Ruling) -> bool:
    """Wergild and a bad name are the employer's to answer for, wherever the retainer goes."""
    owes_kin = any(gift["kind"] == "wergild" for gift in effects_of(ruling.answers, "gift"))
    return owes_kin or bool(effects_of(ruling.answers, "repute"))


def recoined(answers: list[dict[str, Any]], old: Coinage, new: Coinage) -> list[dict[str, Any]]:
    """The same answers, with any wage that a label names written in other coins."""
    written = []
    for answer in answers:
        label = answer["label"]
        for wage in filter(None, (each["wage"] for each in effects_of([answer], "set_terms"))):
            label = label.replace(old.show(wage), new.show(wage))
        written.append(answer | {"label": label})
    return written
