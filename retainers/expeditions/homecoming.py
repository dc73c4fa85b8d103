"""An expedition that is being settled: who was on it, and what each has had so far."""

from collections.abc import Iterator

from campaigns.acts import Draft
from retainers import loading
from retainers.expeditions import setting_out
from retainers.expeditions.report import Account, Person, Report
from retainers.models import Employer, Engagement, Expedition, Participant
from rules.refusal import Refusal


class Homecoming:
    def __init__(self, act: Draft, expedition: Expedition | None, report: Report) -> None:
        self.act, self.report, self.show = act, report, act.system.coinage.show
        if not any(person.went for person in report.people):
            raise Refusal("Tick who went.")
        self.amending = bool(expedition and expedition.ended is not None)
        self.rows = setting_out.participants(act.campaign, expedition)
        self.settled_before = {key for key, row in self.rows.items() if self.amending and row.went}
        self.expedition = expedition or setting_out.begin(act, report.name, report.began, report.id)
        self.people = [each for each in report.people if each.went or each.key in self.rows]
        for person in self.people:
            if person.key not in self.rows:
                self.rows[person.key] = setting_out.enrol(act, self.expedition, person.account)
        self.engagements = report.engagements
        self.had = {key: (row.coins + row.bonus, row.xp) for key, row in self.rows.items()}
        self.characters = loading.every_employer(act.campaign)
        self.working: list[str] = []
        self.paid: dict[object, int] = {}

    def heir(self, account: Account) -> Employer | None:
        """The character that a retainer has since become, who gets what an amendment adds."""
        if isinstance(account, Employer):
            return None
        return next(
            (self.act.own(e) for e in self.characters if e.was_id == account.retainer_id), None
        )

    def retainers(self) -> Iterator[tuple[Person, Engagement, Participant]]:
        for person in self.people:
            if isinstance(person.account, Engagement):
                yield person, person.account, self.rows[person.key]

    def explain(self, line: str) -> None:
        self.working.append(line)
        self.act.tell(line)
