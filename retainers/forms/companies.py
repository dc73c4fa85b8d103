from typing import Any

from campaigns.fingerprints import fingerprint
from campaigns.memberships import must_be_gm
from campaigns.web.forms import ActForm
from retainers.actions.company_members import company, rules_of
from retainers.models import Employer
from rules.refusal import Refusal


class OrderForm(ActForm):
    stale_message = "The company has changed since you opened this. Look again, then send it."

    def build(self, employer: Employer) -> None:
        self.key, self.about = self.carry("order"), self.carry("about")
        if not (order := rules_of(self.campaign).orders.get(self.key)):
            raise Refusal("This game has no such order.")
        if order.gm_only:
            must_be_gm(self.request.member)
        self.company = company(self.campaign, employer)
        names = {member.key: member.name for member in self.company.members}
        self.title, self.verb = (
            f"{order.label}: {names.get(self.about, employer.name)}",
            order.label,
        )
        self.field_specs = order.field_specs(self.company, self.about)
        self.ask_for_specs("", self.field_specs, {})

    def seen(self) -> str:
        return fingerprint(self.company.sheet, self.company.state, self.company.members)

    def is_stale(self, seen: str) -> bool:
        """A button on the board has shown no form to go stale."""
        return bool(seen) and super().is_stale(seen)

    def answers(self) -> dict[str, Any]:
        return {"key": self.key, "about": self.about, "options": self.sheet(self.field_specs)}
