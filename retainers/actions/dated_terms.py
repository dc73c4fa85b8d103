"""Dated facts in words, for the sheet, the journal and previews."""

from typing import NamedTuple

from campaigns.fingerprints import fingerprint
from rules.capabilities.pay import scales_of
from rules.history import STEPS, Fact, History, successor
from rules.system import System
from rules.wording import pluralize


class DatedTerm(NamedTuple):
    """One dated fact in words. `key` identifies it in the link that corrects it."""

    key: str
    what: str
    when: str


def listed_terms(system: System, facts: History) -> list[DatedTerm]:
    """The latest first."""
    return [
        DatedTerm(key_of(fact), what(system, fact), when(facts, fact)) for fact in reversed(facts)
    ]


def key_of(fact: Fact) -> str:
    return fingerprint(*fact)


def describe(system: System, facts: History, fact: Fact) -> str:
    return f"{what(system, fact)}, {when(facts, fact)}"


def what(system: System, fact: Fact) -> str:
    show = system.coinage.show
    match fact.term:
        case "wage" if fact.value:
            per = pluralize(fact.period, "day") if fact.period else fact.per
            return f"Wage of {show(fact.value)}/{per}"
        case "upkeep" if fact.value:
            return f"Upkeep of {show(fact.value)} a day"
        case "wage" | "upkeep":
            return f"No {fact.term}"
        case "rate":
            return rate_name(system, fact.value)
        case "hazard":
            return f"Hazard pay: {rate_name(system, fact.value)}"
        case "heads":
            return f"{'Gained' if fact.value > 0 else 'Lost'} {abs(fact.value):,}"
        case "prepaid":
            return "Wage prepaid by a patron"
    return fact.term.capitalize()


def when(facts: History, fact: Fact) -> str:
    if fact.term == "heads":
        return f"on day {fact.day}"
    following = successor(facts, fact) if fact.term in STEPS else None
    until = following.day if following else fact.until
    return f"from day {fact.day}" if until is None else f"from day {fact.day} until day {until}"


def rate_name(system: System, percent: int) -> str:
    """A rate that the rules no longer name goes by its figure alone."""
    return f"{scales_of(system.pay).get(percent, 'An earlier rate')} (×{percent / 100:g})"
