"""What a change of rules does to sheets: fields are gained and lost, and values must fit."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.acts import Draft
from campaigns.models import Campaign
from retainers.models import Employer, Retainer
from rules import limits, refitting
from rules.field_specs import Sheet
from rules.system import System


@dataclass
class SheetChanges:
    """Whatever a sheet can't keep is written in the GM's notes on that person."""

    campaign: Campaign
    old: System
    new: System

    def after(self, person: Employer | Retainer) -> Sheet:
        old, new = self.old.sheets, self.new.sheets
        if isinstance(person, Employer):
            return refitting.refitted(person.sheet, old.employer_layout, new.employer_layout)
        sheet = refitting.refitted(person.sheet, old.retainer_layout, new.retainer_layout)
        return new.within_the_rules(sheet)

    def notes(self) -> Iterator[tuple[str, str]]:
        """What would happen, and to whom. One who has stepped up is named as a character."""
        characters = Employer.of(self.campaign).characters()
        retainers = Retainer.of(self.campaign).exclude(status=Retainer.Status.STEPPED_UP)
        for person in (*characters, *retainers) if self._are_any else ():
            for loss in self._losses(person):
                yield loss.what, f"{person} ({loss.detail})" if loss.detail else str(person)

    def apply(self, act: Draft) -> None:
        if self._are_any:
            for employer in Employer.of(self.campaign):
                self._refit(act, act.own(employer))
            for retainer in Retainer.of(self.campaign):
                self._refit(act, act.own(retainer))

    @property
    def _are_any(self) -> bool:
        return self.old.sheets.what_a_sheet_may_hold() != self.new.sheets.what_a_sheet_may_hold()

    def _losses(self, person: Employer | Retainer) -> list[refitting.Loss]:
        old, new = (
            each.employer_layout if isinstance(person, Employer) else each.retainer_layout
            for each in (self.old.sheets, self.new.sheets)
        )
        return list(refitting.losses(person.sheet, self.after(person), old, new))

    def _refit(self, act: Draft, person: Employer | Retainer) -> None:
        if lost := "; ".join(loss.note for loss in self._losses(person)):
            notes = f"{person.gm_notes}\nUntil the rules changed on day {act.today}: {lost}."
            act.change(person, gm_notes=notes.strip()[: limits.NOTE])
        act.change(person, sheet=self.after(person))
