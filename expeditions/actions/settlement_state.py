"""The state that the steps of a settlement share."""

from collections.abc import Collection, Iterator
from uuid import UUID

from campaigns.acts import Draft
from expeditions.actions import differences, setting_out
from expeditions.actions.report import Account, ExpeditionReport, ReportedPerson
from retainers.models import Employer, Engagement, Expedition, Participant
from rules.refusal import Refusal


class SettlementState:
    """An expedition that is being settled: who was on it, and what each has received so far."""

    def __init__(self, act: Draft, expedition: Expedition | None, report: ExpeditionReport) -> None:
        self.act, self.report, self.show = act, report, act.system.coinage.show
        if not any(person.went for person in report.people):
            raise Refusal("Tick who went.")
        self.is_stored = expedition is not None
        self.amending = bool(expedition and expedition.ended is not None)
        self.system = expedition.system_in(act.campaign) if expedition else act.system
        stored = setting_out.participants(act.campaign, expedition)
        self.rows = {key: act.own(row) for key, row in stored.items()}
        self.settled_before = {key for key, row in self.rows.items() if self.amending and row.went}
        self.expedition = expedition or setting_out.begin(act, report.name, report.began, report.id)
        self.people = [each for each in report.people if each.went or each.key in self.rows]
        for person in self.people:
            if person.key not in self.rows:
                self.rows[person.key] = setting_out.enrol(act, self.expedition, person.account)
        self.engagements = list(map(act.own, report.engagements))
        self._heirs = {each.was_id: each for each in Employer.of(act.campaign).exclude(was=None)}
        self.had = self.figures(self.settled_before) if self.amending else []
        self.working: list[str] = []
        self.paid: dict[UUID, int] = {}
        self.late: list[str] = []
        self.differences: list[str] = []
        self.warnings: list[str] = []

    def figures(self, went: Collection[str]) -> list[tuple[str, differences.Figures]]:
        """The expedition's and then each person's, by name, as their rows now stand."""
        coinage = self.act.system.coinage
        found = [("In all", differences.of_expedition(self.expedition, coinage))]
        for person in self.people:
            row, level = self.rows[person.key], self._level(person.account)
            figures = differences.of_participant(row, person.key in went, level, coinage)
            found.append((person.name, figures))
        return found

    def _level(self, account: Account) -> int:
        holder = self.act.own(account) if isinstance(account, Employer) else account.retainer
        return self.act.system.sheets.level((self.heir(account) or holder).sheet)

    def heir(self, account: Account) -> Employer | None:
        """The character that a retainer has since become, who gets what an amendment adds."""
        heir = None if isinstance(account, Employer) else self._heirs.get(account.retainer_id)
        return heir and self.act.own(heir)

    def retainers(self) -> Iterator[tuple[ReportedPerson, Engagement, Participant]]:
        for person in self.people:
            if isinstance(person.account, Engagement):
                yield person, person.account, self.rows[person.key]

    def explain(self, line: str) -> None:
        self.working.append(line)
        self.act.tell(line)
