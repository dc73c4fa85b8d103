"""Checks across the rows of a campaign file. Its sums are left to the audit."""

from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from typing import Any, get_args

from campaigns.models import GameRow
from exchange.campaign_file import format
from exchange.campaign_file.format import Row
from exchange.campaign_file.reading import CampaignFile, check_rules, errors_at
from retainers.actions import party_rulings
from retainers.models import Retainer
from retainers.models.items import HOLDER_FIELDS
from retainers.models.ledger import ENTRY_KINDS
from rules import history, limits
from rules.capabilities.advancement import records_xp
from rules.field_specs import FieldSpec
from rules.games import load_system
from rules.refusal import Refusal

_BARGAIN = {"wage", "per", "share"}


def require(holds: object, rule: str) -> None:
    if not holds:
        raise Refusal(rule)


class CampaignFileValidator:
    def __init__(self, contents: CampaignFile) -> None:
        self.campaign, self.tables, _ = contents
        self.check_rules = cache(partial(check_rules, self.campaign.system_key))
        self.system = self.campaign.system
        self.rows = {r["id"]: r for rows in self.tables.values() for r in rows if "id" in r}
        self.undone = {act["id"] for act in self.tables["acts"] if act["undone"]}
        self.opened = {
            (event["retainer_id"], event["track"])
            for event in self.tables["scores"]
            if event["opening"] and event["act_id"] not in self.undone
        }

    def check(self) -> None:
        employers, retainers = map(self._not_voided, ("employers", "retainers"))
        with errors_at("campaign"):
            require(sum(each["is_party"] for each in employers) == 1, "It needs one party.")
            require(
                len(employers) <= limits.EMPLOYERS + 1,
                f"The limit is {limits.EMPLOYERS} employers.",
            )
            require(
                len(retainers) <= limits.RETAINERS, f"The limit is {limits.RETAINERS:,} retainers."
            )
            self._refers_to_the_standing([self.campaign.place_id])
        checks: dict[str, Callable[[Row], None]] = {
            "marks": self._mark,
            "employers": self._employer,
            "retainers": self._retainer,
            "engagements": self._engagement,
            "expeditions": self._expedition,
            "participants": self._participant,
            "awards": self._award,
            "items": self._item,
            "scores": self._score_event,
            "rulings": self._ruling,
            "ledger": self._entry,
            "entries": self._written_entry,
        }
        for table, model in format.TABLES.items():
            links = [field.attname for field in format.fields(model) if field.is_relation]
            number = 0
            try:
                for number, row in enumerate(self.tables[table], start=1):  # noqa: B007
                    if not row.get("voided"):
                        if issubclass(model, GameRow):
                            self._refers_to_the_standing(row[link] for link in links)
                        if table in checks:
                            checks[table](row)
            except (Refusal, ValueError):
                with errors_at(f"{table}/{number}"):
                    raise

    def _not_voided(self, table: str) -> list[Row]:
        return [row for row in self.tables[table] if not row["voided"]]

    def _refers_to_the_standing(self, ids: Iterable[object]) -> None:
        void = any(self.rows[pk].get("voided") for pk in ids if pk)
        require(not void, "It refers to a row that was undone.")

    def _sheet(self, sheet: Row, field_specs: Iterable[FieldSpec]) -> None:
        for spec in field_specs:
            spec.validate(sheet.get(spec.key))

    def _mark(self, row: Row) -> None:
        # Marks outlast a hiring roll that the GM has removed, and count again if it comes back.
        hiring = self.system.hiring or load_system(self.campaign.system_key).hiring
        require(
            hiring is not None and row["cause"] in hiring.causes, "This game has no such cause."
        )

    def _employer(self, row: Row) -> None:
        self._sheet(row["sheet"], self.system.sheets.employer_fields)
        self._history(row["history"], ["away"])
        require(not (row["is_party"] and row["fate"]), "The party can’t die or retire.")
        if self.system.companies:
            self.system.companies.check_state(row["company"])

    def _retainer(self, row: Row) -> None:
        self._sheet(row["sheet"], self.system.sheets.retainer_fields)
        self.system.sheets.retainer_sheet(row["sheet"])
        self._history(row["history"], {*get_args(history.Term)} - {"away"})
        for key in row["scores"]:
            require(key in self.system.scores.tracks, "This game has no such score.")
            require((row["id"], key) in self.opened, "A score has no start in its history.")
        require(row["counted"].keys() <= row["scores"].keys(), "A sum has no score.")
        require(len(row["fight"]) in (0, 3), "A fight has a day, a strength and passes.")
        offer = row["last_offer"]
        require(not offer or offer.keys() >= _BARGAIN, "An offer has a wage, a period and a share.")
        require(not offer or offer.get("employer") in self.rows, "Nobody made its offer.")
        require(offer or row["stance"] != "hesitant", "There is no offer to hesitate over.")
        if row["status"] in (Retainer.Status.CANDIDATE, Retainer.Status.PASSED_OVER):
            require(
                row["place_id"] and row["asks"].keys() >= _BARGAIN,
                "A candidate has a place and terms.",
            )
            require(not row["engagement_id"], "A candidate has never served.")
            return
        latest = self.rows.get(row["engagement_id"], {})
        require(
            latest.get("retainer_id") == row["id"], "Their latest engagement must be their own."
        )
        require(row["revealed"], "One who has served is known to the players.")
        serves = row["status"] in Retainer.IN_SERVICE
        require(serves == (latest["ended"] is None), "Their status and their engagement disagree.")
        if serves:
            lacking = self.system.scores.tracks_for(row["kind"]).keys() - row["scores"].keys()
            require(not lacking, "One who serves has each score of their kind.")

    def _engagement(self, row: Row) -> None:
        retainer = self.rows[row["retainer_id"]]
        is_latest, today = retainer["engagement_id"] == row["id"], self.campaign.today
        require(retainer["engagement_id"], "A candidate has never served.")
        require(is_latest or row["ended"] is not None, "Only the latest engagement can be running.")
        require(bool(row["ending"]) == (row["ended"] is not None), "An end has a day and a cause.")
        last = today if row["ended"] is None else row["ended"]
        require(row["began"] <= last <= today, "Its days are out of order.")
        days = [stretch[0] for stretch in row["timeline"]]
        require(days == sorted(days), "Its timeline is out of order.")
        require(
            row["basis"].keys() <= self.system.scores.tracks.keys(), "This game has no such score."
        )

    def _item(self, row: Row) -> None:
        holders = [row[f"{name}_id"] for name in HOLDER_FIELDS.values() if row[f"{name}_id"]]
        require(len(holders) == 1, "It has exactly one holder.")
        require(row["name"].strip(), "It has a name.")
        is_known = self.rows[holders[0]].get("revealed", True)
        require(not row["count"] or row["revealed"] == is_known, "It is as secret as its holder.")

    def _score_event(self, row: Row) -> None:
        has_score = row["score"] is not None
        require(bool(row["track"]) == has_score, "A score has both a name and a value, or neither.")

    def _expedition(self, row: Row) -> None:
        require(row["hazard"] > 0, "Its rate of pay must be more than nothing.")
        self.check_rules(tuple(row["switches"]), row["house_json"])

    def _award(self, row: Row) -> None:
        sheet = self.rows[row["participant_id"]] if row["participant_id"] else row
        require(records_xp(sheet["sheet_before"]), "It needs the sheet that it was for.")

    def _history(self, stored: list[Any], terms: Collection[str]) -> None:
        facts = history.read(stored)
        require(facts == history.add([], *facts), "Its dated terms are out of order.")
        for fact in facts:
            require(fact.term in terms, f"“{fact.term}” has no place here.")
            require(fact.day <= self.campaign.today, "A dated term lies in the future.")
            require(fact.value >= 0 or fact.term == "heads", "A dated term is below zero.")
            require(bool(fact.per) == (fact.term == "wage"), "A wage, and only that, has a period.")
            require(fact.until is None or fact.term in history.SPANS, "That term has no end.")

    def _participant(self, row: Row) -> None:
        is_retainer = bool(row["retainer_id"])
        require(is_retainer != bool(row["employer_id"]), "It is one employer or one retainer.")
        require(is_retainer == bool(row["engagement_id"]), "A retainer goes under an engagement.")

    def _ruling(self, row: Row) -> None:
        subjects = [row[name] for name in ("retainer_id", "employer_id", "expedition_id")]
        if row["request"]:
            require(row["employer_id"], "A request is made in a character’s name.")
        else:
            require(len(list(filter(None, subjects))) <= 1, "It can have only one subject.")
        if row["engagement_id"]:
            require(row["retainer_id"], "One about an engagement names its retainer.")
        elif row["expedition_id"]:
            done = {effect["do"] for answer in row["answers"] for effect in answer["effects"]}
            require(done <= party_rulings.EFFECTS, "That effect needs an engagement.")
        else:
            has_effects = any(answer["effects"] for answer in row["answers"])
            require(not (row["topic"] or has_effects), "A topic or an effect needs an engagement.")

    def _written_entry(self, row: Row) -> None:
        require(len(row["about"]) <= limits.ENTRY_PEOPLE, "It is about too many people.")
        require(self.rows.keys() >= set(row["about"]), "It is about someone who is not there.")

    def _entry(self, row: Row) -> None:
        way, engagement = ENTRY_KINDS[row["kind"]], self.rows.get(row["engagement_id"])
        named = {**row, "employer": True, "retainer": row["retainer_id"], "payee": row["payee_id"]}
        require(named[way.source] and named[way.target], "It must name both sides.")
        require(not way.debt or (engagement and row["owed_after"] is not None), "It names no debt.")
        require(not row["payee_id"] or row["payee_purse_after"] is not None, "It names no purse.")
