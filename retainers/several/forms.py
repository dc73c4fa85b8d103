"""The forms for one retainer, each made to carry the ids of several."""

from campaigns.web.forms import ActForm
from campaigns.web.request import TableRequest
from retainers.loyalty.forms import CheckForm, ShiftForm
from retainers.models import Engagement
from retainers.pay.forms import PayAllForm
from retainers.service.forms import DismissForm
from retainers.service.terms_forms import TermsForm
from rules.wording import listed


class Several(ActForm):
    def __init__(self, request: TableRequest, chosen: list[Engagement]) -> None:
        self.names = listed([each.retainer.name for each in chosen])
        super().__init__(request, chosen)
        self.carried = {**self.carried, "chosen": ",".join(each.id.hex for each in chosen)}


class CheckSeveralForm(Several, CheckForm):
    def build(self, engagements: list[Engagement]) -> None:
        super().build([each for each in engagements if each.ended is None])


class PaySeveralForm(Several, PayAllForm):
    def seen(self) -> str:
        """The roster can't know who will be ticked, so it sends what it shows owed to all."""
        debts = Engagement.of(self.campaign).filter(owed__gt=0)
        return str(sum(debts.values_list("owed", flat=True)))


class ShiftSeveralForm(Several, ShiftForm):
    def build(self, chosen: list[Engagement]) -> None:  # type: ignore[override]
        kinds = {each.retainer.kind for each in chosen}
        self.ask_about({k: t for k, t in self.system.tracks.items() if kinds.intersection(t.kinds)})
        self.title = f"A shift for {self.names}"


class DismissSeveralForm(Several, DismissForm):
    def build(self, chosen: list[Engagement]) -> None:  # type: ignore[override]
        self.title = f"Dismiss {self.names}"
        self.ask_about([each for each in chosen if each.ended is None])


class TransferSeveralForm(Several, TermsForm):
    verb = "Transfer"

    def build(self, chosen: list[Engagement]) -> None:
        self.title = f"Transfer {self.names}"
        self.intro = "Their terms go with them, and any debt stays behind." * self.system.pays_wages
        self.ask_for_employer()
        others = (each for each in self.employers if each.id != chosen[0].employer_id)
        self.initial["employer"] = str(next(others, self.employers[0]).id)
