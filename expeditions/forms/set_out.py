from collections.abc import Iterator
from typing import Any, NamedTuple

from campaigns.web.fields import NameField, day_field
from campaigns.web.forms import ActForm
from expeditions.actions import setting_out
from expeditions.actions.report import key_of, name_of
from retainers.models import Employer, Engagement
from retainers.models.engagements import in_retinues


class GoingRow(NamedTuple):
    key: str
    name: str
    note: str
    is_employer: bool
    going: bool


class SetOutForm(ActForm):
    title = verb = "Set out"
    can_go_stale = False  # Each tick is checked against who is there when it is sent.
    intro = "You can also skip this, and say who went when they are back."
    table_template = "expeditions/going.html"

    def build(self) -> None:
        everyone = in_retinues(
            Employer.of(self.campaign).in_play(),
            Engagement.of(self.campaign).running().with_people(),
        )
        self.accounts = {key_of(account): account for account in everyone}
        self.ask_for(name=NameField(required=False), day=day_field(self.campaign, "On day"))
        self.add_checkbox_columns("going", among=self.accounts)

    def rows(self) -> Iterator[GoingRow]:
        out, ticked = (
            setting_out.already_out(self.campaign),
            set(self.sent.getlist("going")),
        )
        for key, account in self.accounts.items():
            note = "out already" if key in out else account.whereabouts
            is_employer = isinstance(account, Employer)
            usual = not note and (
                isinstance(account, Employer) or account.retainer.kind not in self.system.stay_home
            )
            going = key in ticked if self.is_bound else usual
            yield GoingRow(key, name_of(account), note, is_employer, going)

    def answers(self) -> dict[str, Any]:
        going = self.cleaned_data["going"]
        return self.picked("name", "day") | {
            "going": [a for key, a in self.accounts.items() if key in going]
        }
