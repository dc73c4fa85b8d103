"""Forms that act on many retainers at once."""

from typing import Any

from campaigns.web.forms import ActForm
from campaigns.web.request import MemberRequest
from retainers.actions import bulk
from retainers.forms.conditions import ConditionForm
from retainers.forms.factors import UNCHANGED, FactorFields
from retainers.forms.loyalty import CheckForm, ShiftForm
from retainers.forms.pay import PayAllForm
from retainers.forms.service import DismissForm
from retainers.forms.table_rolls import DamageForm, SheetCheckForm
from retainers.forms.terms import TermsForm
from retainers.models import Engagement, Retainer
from rules.refusal import Refusal
from rules.wording import join_names


def _names(engagements: list[Engagement]) -> str:
    return join_names([each.retainer.name for each in engagements])


class BulkForm(ActForm):
    def __init__(self, request: MemberRequest, chosen: list[Engagement], **options: Any) -> None:
        super().__init__(request, chosen, **options)
        self.carried = {**self.carried, "chosen": ",".join(each.id.hex for each in chosen)}

    @staticmethod
    def still_serving(chosen: list[Engagement]) -> list[Engagement]:
        """A ticked row may be no more than an old debt."""
        if not (found := bulk.serving(chosen)):
            raise Refusal(f"That service has ended for {_names(chosen)}.")
        return found

    @classmethod
    def people(cls, chosen: list[Engagement]) -> list[Retainer]:
        """Those who still serve, each sharing the one copy of their engagement."""
        for each in (serving := cls.still_serving(chosen)):
            each.retainer.engagement = each
        return [each.retainer for each in serving]


class BulkPeopleForm(ActForm):
    """A form about the ticked retainers themselves, and not their service."""

    def __init__(self, request: MemberRequest, people: list[Retainer], **options: Any) -> None:
        super().__init__(request, people, **options)
        ids = (each.engagement_id.hex for each in people if each.engagement_id)
        self.carried = {**self.carried, "chosen": ",".join(ids)}


class BulkSaveForm(BulkPeopleForm, SheetCheckForm):
    pass


class BulkDamageForm(BulkPeopleForm, DamageForm):
    pass


class BulkConditionForm(BulkPeopleForm, ConditionForm):
    pass


class BulkCheckForm(BulkForm, CheckForm):
    def build(self, engagements: list[Engagement]) -> None:
        serving = self.still_serving(engagements)
        if not (fit := [each for each in serving if each.is_fit_to_check]):
            raise Refusal(f"Nobody who is down or absent makes a check: {_names(serving)}.")
        super().build(fit)


class BulkPayForm(BulkForm, PayAllForm):
    def seen(self) -> str:
        """The roster can't know who will be ticked, so it sends what it shows owed to all."""
        debts = Engagement.of(self.campaign).unpaid()
        return str(sum(debts.values_list("owed", flat=True)))


class BulkShiftForm(BulkForm, ShiftForm):
    def build(self, chosen: list[Engagement]) -> None:  # type: ignore[override]
        scored = [each for each in self.still_serving(chosen) if each.retainer.makes_checks]
        if not scored:
            raise Refusal("None of them has a score to shift.")
        kinds = {each.retainer.kind for each in scored}
        self.ask_about(
            {k: t for k, t in self.system.scores.tracks.items() if kinds.intersection(t.kinds)}
        )
        self.title = f"A shift for {_names(scored)}"


class BulkFactorsForm(BulkForm, FactorFields):
    intro = "Only what you pick here changes."
    can_go_stale = False  # It starts from nobody's picks.

    def build(self, chosen: list[Engagement]) -> None:
        self.ask_about(self.still_serving(chosen), (UNCHANGED, "Leave as it is"))
        self.initial = dict.fromkeys(self.fields, UNCHANGED)


class BulkDismissForm(BulkForm, DismissForm):
    def build(self, chosen: list[Engagement]) -> None:  # type: ignore[override]
        leaving = self.still_serving(chosen)
        self.title = f"Dismiss {_names(leaving)}"
        self.ask_about(leaving)
        self.subjects = chosen


class BulkTransferForm(BulkForm, TermsForm):
    verb = "Transfer"
    can_go_stale = False  # It names spells of service, and passes over any that have ended.

    def build(self, chosen: list[Engagement]) -> None:
        moving = self.still_serving(chosen)
        self.title = f"Transfer {_names(moving)}"
        if self.system.pay:
            self.intro = "Their terms go with them, and any debt stays behind."
        self.ask_for_employer()
        others = (each for each in self.employers if each.id != moving[0].employer_id)
        self.initial["employer"] = str(next(others, self.employers[0]).id)
