"""The columns and rows that a campaign of release 0.1 lacks, worked out from those that it has."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from uuid import uuid4

from retainers.upgrades.dated_facts import Row, Span, Tables, span_facts

NEW_COLUMNS: dict[str, Row] = {
    "employers": {"history": []},
    "retainers": {"history": []},
    "expeditions": {"house_json": "{}", "switches": [], "differences": []},
    "participants": {"from_cut": False, "earns_xp": False, "ordinary_fee": 0, "pay_percent": 100},
}
READ = ("employers", "retainers", "engagements", "expeditions", "participants")


def fill_in(campaign: Row, tables: dict[str, list[Row]]) -> None:
    """Rows are keyed by column, in their order. The new rows go under "awards"."""
    known = _tables(campaign, tables)
    for person, facts in _histories(known, tables["employers"], tables["retainers"]).items():
        known.rows[person]["history"] = facts
    for expedition in tables["expeditions"]:
        expedition |= _rules(campaign)
    for row in tables["participants"]:
        if row["retainer_id"] and row["engagement_id"]:
            row["from_cut"] = known.rows[row["engagement_id"]]["from_cut"]
            row["earns_xp"] = known.rows[row["retainer_id"]]["earns_xp"] or row["xp"] > 0
            row["ordinary_fee"] = row["fee"]
    tables["awards"] = list(_classes_taken(known, tables["retainers"]))


def follow_acts_back(
    campaign: Row, tables: dict[str, list[Row]], footprints: Iterable[Row]
) -> None:
    """Add to each footprint the dated facts as they stood before its act, so that undo has them.

    The footprints are of the standing acts, the latest first. On the way, each expedition is
    given the rules that it was settled under.
    """
    campaign = dict(campaign)
    expeditions = {row["id"]: row for row in tables["expeditions"]}
    known = _tables(campaign, {name: [dict(row) for row in tables[name]] for name in READ})
    for footprint in footprints:
        touched = list(_undo(footprint, campaign, known))
        for row in touched:
            if row["id"] in expeditions and (row["voided"] or row["ended"] is None):
                if not row.get("dated"):
                    expeditions[row["id"]] |= _rules(campaign)
                row["dated"] = True
        if (calendar := json.loads(campaign["calendar_json"])) != known.calendar:
            known.calendar, touched = calendar, list(known.rows.values())
        _note_histories(footprint, known, touched)
        for pins in (footprint["pins"], footprint["relies"]):
            pins += [each.replace(".away", ".history") for each in pins if each.endswith(".away")]


def _tables(campaign: Row, tables: Mapping[str, list[Row]]) -> Tables:
    return Tables(json.loads(campaign["calendar_json"]), **{name: tables[name] for name in READ})


def _rules(campaign: Row) -> Row:
    return {"house_json": campaign["house_json"], "switches": campaign["switches"]}


def _undo(footprint: Row, campaign: Row, known: Tables) -> Iterator[Row]:
    """Yields the rows that it changes."""
    campaign |= footprint["before"].get("campaigns.Campaign", {}).get(campaign["id"], {})
    changes = [each for rows in footprint["before"].values() for each in rows.items()]
    changes += [(pk, {"voided": True}) for ids in footprint["added"].values() for pk in ids]
    for pk, before in changes:
        telling = {name: old for name, old in before.items() if name in _TELLING}
        if telling and pk in known.rows:
            known.rows[pk] |= telling
            yield known.rows[pk]


_TELLING = {"voided", "timeline", "began", "ended", "per", "away", "hazard", "went"}
"""The columns that dated facts are worked out from."""


def _note_histories(footprint: Row, known: Tables, touched: list[Row]) -> None:
    ids = {row.get(name) for row in touched for name in ("id", "retainer_id", "employer_id")}
    people = [known.rows[pk] for pk in ids if pk and "history" in known.rows[pk]]
    employers = [row for row in people if "away" in row]
    retainers = {row["id"]: row for row in people if "away" not in row}
    for employer in employers:
        if span_facts("away", known.absences(employer["id"])) != employer["history"]:
            for spell in known.linked("engagements", employer["id"]):
                retainers[spell["retainer_id"]] = known.rows[spell["retainer_id"]]
    for pk, facts in _histories(known, employers, retainers.values()).items():
        row = known.rows[pk]
        if facts != row["history"] and not row["voided"]:
            label = "retainers.Employer" if "away" in row else "retainers.Retainer"
            footprint["before"].setdefault(label, {}).setdefault(pk, {})["history"] = facts
            row["history"] = facts


def _histories(known: Tables, employers: Iterable[Row], retainers: Iterable[Row]) -> dict[Any, Any]:
    absences: dict[object, list[Span]] = {row["id"]: known.absences(row["id"]) for row in employers}
    found = {pk: span_facts("away", spans) for pk, spans in absences.items()}
    for retainer in retainers:
        for spell in known.linked("engagements", retainer["id"]):
            if spell["employer_id"] not in absences:
                absences[spell["employer_id"]] = known.absences(spell["employer_id"])
        found[retainer["id"]] = known.retainer_facts(retainer["id"], absences)
    return found


def _classes_taken(known: Tables, retainers: Iterable[Row]) -> Iterator[Row]:
    """For each who earned XP with no class and has one now: the step at which it was capped."""
    for retainer in retainers:
        rows = known.linked("participants", retainer["id"])
        sheets = [
            row["sheet_before"] | {"xp": row["sheet_before"].get("xp", 0) + row["xp"]}
            for row in rows
            if row["sheet_before"].get("level") == 0 and row["xp"]
        ]
        if sheets and retainer["sheet"].get("level") and not retainer["voided"]:
            yield {
                "id": uuid4().hex,
                "voided": False,
                "employer_id": None,
                "retainer_id": retainer["id"],
                "participant_id": None,
                "sheet_before": max(sheets, key=lambda sheet: sheet["xp"]),
                "offered": 0,
                "took_class": retainer["sheet"]["class"],
            }
