"""Parsing one row of a roster into a `Recruit`."""

import re
from collections.abc import Callable
from dataclasses import replace

from exchange.roster_import import cells, classes, identity, statuses
from exchange.roster_import.classes import EMPLOYER
from exchange.roster_import.columns import IGNORED, NOTES, normalize_name, sheet_column
from exchange.roster_import.questions import ImportQuestion
from exchange.roster_import.rows import TEXTS, ImportRow, Recruit
from rules import limits
from rules.capabilities.equipment import Carrier
from rules.capabilities.pay import scales_of
from rules.capabilities.sheets import SheetLayout
from rules.field_specs import Sheet, fill
from rules.items import check_stacks
from rules.kinds import KINDS, SWITCH_LABELS
from rules.refusal import Refusal
from rules.terms import PERIODS, USUAL_PAYDAY, Terms
from rules.wages import ORDINARY

PER = ImportQuestion("per", "A bare wage is", [(per, f"By the {per}") for per in PERIODS])
EVERYONE = ImportQuestion(
    "kind",
    "These rows are",
    (("retainer", "All retainers"), (EMPLOYER, "All employers")),
    unsaid="As each row says",
)


class RowReader(ImportRow):
    """Reads a row's cells into a recruit's sheet, scores and terms."""

    def read(self) -> Recruit:
        name = self.take("name", cells.words)
        if "name" not in self.cells:
            self.fault("name", Refusal("This row has no name."))
        recruit = Recruit(self.row, name or "", "retainer")
        stated = self.word("kind", classes.KINDS) or classes.KINDS.get(
            normalize_name(self.text("class"))
        )
        everyone = self.questions.offer(EVERYONE)
        if (everyone or stated) == EMPLOYER:
            recruit.kind = EMPLOYER
        else:
            self.attempt("status", identity.read_status, self, recruit)
            self.attempt("heads", identity.read_heads, self, recruit)
            recruit.kind = (everyone if stated == EMPLOYER else stated) or (
                self.attempt("class", identity.read_kind, self, recruit) or "retainer"
            )
        if self.is_struck and recruit.status not in statuses.ENDED:
            self.attempt("name", identity.ask_about_struck, self, recruit)
        if recruit.kind == EMPLOYER:
            self._build(
                recruit, self.system.sheets.employer_layout, self.system.sheets.employer_sheet
            )
        else:
            self.read_service(recruit)
        notes = [self.take("gm_notes", str) or "", *self.left_over()]
        recruit.record["gm_notes"] = "\n".join(filter(None, notes))
        if len(recruit.record["gm_notes"]) > limits.NOTE:
            self.fault("gm_notes", Refusal(f"The notes pass {limits.NOTE:,} characters."))
        recruit.given = self.used
        self._find_doubts(recruit)
        return recruit

    def _find_doubts(self, recruit: Recruit) -> None:
        """What can be imported, but may not be what the GM expects."""
        for key, (column, _) in self.cells.items():
            if key not in (*self.used, NOTES, IGNORED):
                self.doubt(column, "It has no place on this sheet, and goes to the notes.")
        sheets = self.system.sheets
        trade = sheets.retainer_layout.trade_field
        title = recruit.sheet.get(trade.key) if trade else None
        has_a_level = sheets.level(recruit.sheet) or re.search(r"\d", str(title))
        has_classes = sheets.retainer_layout.class_field is not trade
        if title and has_a_level and has_classes and sheet_column(trade) not in self.used:
            self.doubt(None, f"“{title}” is no class in this game, and is kept as a title.")
        is_told = "status" in self.used or recruit.status != "serving"
        if recruit.record.get("hp", 1) <= 0 and not is_told:
            self.doubt(None, "They would be in service. For the dead, add a “Status” column.")

    def read_service(self, recruit: Recruit) -> None:
        system, record = self.system, recruit.record
        employer = self.take("employer", cells.words) or ""
        is_nobody = normalize_name(employer) in {"none", "nobody", "noone"}
        recruit.employer = "" if is_nobody else employer or self.section.employer
        recruit.leader = self.take("leader", cells.words) or ""
        if record["heads"] > 1 and KINDS[recruit.kind].fills_slot and system.companies:
            self.fault("heads", Refusal("Each in a company has a slot and a die. Give each a row."))
        record |= {key: self.take(key, cells.words, limits.NOTE) or "" for key in TEXTS}
        record |= {
            key: on for key in SWITCH_LABELS if (on := self.take(key, cells.yes_or_no)) is not None
        }
        for key, track in system.scores.tracks_for(recruit.kind).items():
            score = self.take(f"score.{key}", cells.whole_number, *track.ends)
            recruit.scores |= {} if score is None else {key: score}
        hit_points = (
            self.take("hp", cells.whole_numbers, system.sheets.least_hp, limits.HIT_POINTS) or []
        )

        def finish(sheet: Sheet) -> Sheet:
            full_hp = system.sheets.retainer_layout.full_hp_field
            if full_hp and hit_points and hit_points[-1] > 0:
                sheet.setdefault(full_hp.key, hit_points[-1])
            sheet = fill(system.sheets.retainer_fields, sheet)
            for key, score in recruit.scores.items():
                sheet = system.sheets.with_score(sheet, key, score)
            return system.sheets.retainer_sheet(sheet)

        self._build(recruit, system.sheets.retainer_layout, finish)
        record |= {"hp": hit_points[0]} if hit_points else {}
        self.attempt("gear", self._equip, recruit, bool(hit_points))
        recruit.sheet = self.take("ac", self.armour.worn, recruit.sheet) or recruit.sheet
        recruit.terms = self._terms(system.recruiting.usual_terms(recruit.kind))
        if recruit.terms.share:
            record.setdefault("takes_share", True)
        scales = {normalize_name(name): percent for percent, name in scales_of(system.pay).items()}
        recruit.pay_percent = (
            self.take("pay_scale", cells.one_of, scales, "a pay scale of this game") or ORDINARY
        )
        recruit.owed = self.headed("owed", self.amounts.balance) or 0

    def _equip(self, recruit: Recruit, has_hit_points: bool) -> None:
        """An animal's figures, and then their gear, fill in whatever the row doesn't state."""
        equipment, layout = self.system.equipment, self.system.sheets.retainer_layout
        stated = {key for key, spec in layout.by_key.items() if sheet_column(spec) in self.used}
        if has_hit_points and layout.full_hp_field:
            stated.add(layout.full_hp_field.key)
        heads, gear = recruit.record["heads"], recruit.record["gear"]
        carrier = Carrier(self.with_stated_damage(recruit.sheet), recruit.kind, heads, recruit.name)
        creature = equipment.as_creature(carrier, stated)
        recruit.scores = self.system.scores.fitting(creature.scores, recruit.kind) | recruit.scores
        stacks = equipment.read(gear, heads)
        check_stacks(stacks)
        sheet, recruit.stacks = equipment.outfit(
            carrier._replace(sheet=creature.sheet), stacks, stated
        )
        recruit.sheet = self.with_stated_damage(sheet)

    def with_stated_damage(self, sheet: Sheet) -> Sheet:
        """A roster's damage is the weapon's own, as the sheet stores it."""
        return sheet

    def _build(
        self, recruit: Recruit, layout: SheetLayout, finish: Callable[[Sheet], Sheet]
    ) -> None:
        sheet = {
            key: value
            for key, spec in layout.by_key.items()
            if (value := self.take(sheet_column(spec), classes.for_field, spec)) is not None
        }
        sheet = (self.take("class", classes.character_class, layout, sheet) or {}) | sheet
        try:
            recruit.sheet = finish(sheet)
        except Refusal as refusal:
            self.fault(f"sheet.{refusal.field}", Refusal(refusal.message))
            recruit.sheet = fill(layout.by_key.values(), {})
        if layout.level_field and layout.level_field.key in sheet:
            self.used.add(sheet_column(layout.level_field))

    def _terms(self, usual: Terms) -> Terms:
        """No wage or upkeep is made up. A share that is left out is the usual one."""
        wage, per = self.headed("wage", self.amounts.rate) or (0, "")
        per = self.take("per", cells.period) or per
        if wage and not per:
            reason = "This wage has no period. Say whether it is by the day, week or month."
            per = self.attempt("wage", self.questions.insist, PER, reason) or ""
        share, from_cut = self.headed("share", cells.share), self.take("from_cut", cells.yes_or_no)
        terms = replace(usual, wage=wage, per=per or usual.per, upkeep=self._upkeep())
        terms = replace(terms, share=terms.share if share is None else share)
        if from_cut and terms.share > 1:
            self.fault("share", Refusal("A share of the employer’s cut can’t pass 100%."))
        payday = self.word("payday", classes.PAYDAYS) or USUAL_PAYDAY.get(terms.per, "")
        return replace(
            terms,
            from_cut=usual.from_cut and terms.share < 1 if from_cut is None else from_cut,
            payday="" if payday == "none" else payday,
            autopay=bool(self.take("autopay", cells.yes_or_no)),
        )

    def _upkeep(self) -> int:
        upkeep, per = self.headed("upkeep", self.amounts.rate) or (0, "")
        if upkeep and per not in {"", "day"}:
            self.fault(
                "upkeep",
                Refusal(f"This is by the {per}. Give upkeep a day, or send it to the notes."),
            )
        return upkeep
