from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.web.fields import NameField, NumberField, ParsedField, money_field
from campaigns.web.forms import EditForm
from retainers.actions.ledger import describe_balance
from retainers.models import Employer
from rules import limits
from rules.calendar import Calendar
from rules.games import first_switches, load_system, system_names
from rules.months import MOST_DAYS, parse_months, show_months
from rules.wording import join_names


class GameGallery(forms.RadioSelect):
    """A card for each game, which says what it tracks."""

    template_name = "setup/gallery.html"

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        system = load_system(value, first_switches(value))
        return super().create_option(name, value, *args, **kwargs) | {"system": system}


class SampleForm(forms.Form):
    system_key = forms.ChoiceField(
        label="Game",
        choices=lambda: list(system_names().items()),
        initial=lambda: next(iter(system_names())),
        widget=GameGallery,
    )
    key = forms.SlugField(max_length=64, widget=forms.HiddenInput)


class CampaignForm(SampleForm):
    use_required_attribute = False

    name = NameField()
    town = NameField(
        "Starting town",
        required=False,
        initial="Home town",
        help_text="Where the party first hires.",
    )
    today = NumberField(
        label="Today is day", initial=1, min_value=0, max_value=limits.LAST_DAY, required=False
    )


class SettingsForm(EditForm):
    title = "Settings"
    table_template = "setup/links.html"

    def build(self) -> None:
        campaign, switches = self.campaign, self.system.switches
        self.intro = f"{self.system.name}. {self.system.credit}"
        secret = [t.label.lower() for t in self.system.scores.tracks.values() if not t.public]
        self.own = ["name", "tracks_purses", "players_manage"]
        self.own += ["loyalty_shown"] if secret else []
        self.initial = {name: getattr(campaign, name) for name in self.own}
        self.initial |= {f"switch_{key}": key in campaign.switches for key in switches}
        first: dict[str, Any] = {"name": NameField()}
        if secret:
            first["loyalty_shown"] = forms.ChoiceField(
                label=f"Players see {join_names(secret)}", choices=Campaign.LoyaltyShown.choices
            )
        self.ask_for(**first)
        ticks: dict[str, Any] = {
            f"switch_{key}": forms.BooleanField(label=s.label, help_text=s.hint, required=False)
            for key, s in switches.items()
        }
        self.ask_for(
            "Options",
            players_manage=forms.BooleanField(
                label="Players manage their own retinues",
                required=False,
                help_text="Hit points, gear, rolls, marching order, pay and public notes.",
            ),
            **ticks,
            tracks_purses=forms.BooleanField(
                label="Track purses",
                required=False,
                help_text="A payment that a purse can’t cover is then refused.",
            ),
        )
        self.unopened: dict[str, Employer] = {}
        if not campaign.tracks_purses:
            self._ask_for_opening_balances()

    def _ask_for_opening_balances(self) -> None:
        coinage = self.system.coinage
        fields: dict[str, Any] = {}
        for each in Employer.of(self.campaign).party_last():
            if each.fate and not each.purse:
                continue
            name, label = (
                f"opening_{each.id.hex}",
                f"{each} ({each.fate})" if each.fate else each.name,
            )
            hint = (
                f"By the ledger it {describe_balance(coinage, each.purse)}." if each.purse else ""
            )
            self.unopened[name] = each
            fields[name] = money_field(self.campaign, label, help_text=hint)
            fields[name].widget.attrs["placeholder"] = coinage.show(max(each.purse, 0))
        self.ask_for("Opening balances: what each purse holds today", **fields)

    def seen(self) -> str:
        """The settings alone, which come first: a new character does not make them stale."""
        return ".".join(super().seen().split(".")[: len(self.initial)])

    def answers(self) -> dict[str, Any]:
        typed = self.cleaned_data
        switches = [key for key in self.system.switches if typed[f"switch_{key}"]]
        balances = {
            each: max(each.purse, 0) if typed[name] is None else typed[name]
            for name, each in self.unopened.items()
            if typed["tracks_purses"]
        }
        return self.picked(*self.own) | {"switches": switches, "balances": balances}


class CalendarForm(EditForm):
    title = "The calendar"
    intro = "Dates are only names for the campaign’s days, so nothing that has happened moves."

    def build(self) -> None:
        calendar = self.campaign.calendar
        number, month, year = calendar.locate(self.campaign.today)
        self.initial = {
            "week": calendar.week,
            "pay_month": calendar.pay_month,
            "months": show_months(calendar.months),
        }
        self.initial |= {"number": number, "month": month.name, "year": year}
        hint = (
            "One to a line: “Frost, 30”. Monthly pay falls on the first of each. "
            "Festivals have no payday: “Founders day”, or “Yule, 5, festival”. "
            "Leap days: “Shieldmeet, every 4 years”, or “February, 28, +1 Gregorian”."
        )
        self.ask_for(
            months=ParsedField(
                parse_months,
                label="Months and festivals",
                required=True,
                max_length=limits.NOTE,
                widget=forms.Textarea({"rows": 12}),
                help_text=hint,
            )
        )
        days: dict[str, Any] = {"min_value": 1, "max_value": MOST_DAYS}
        self.ask_for(
            week=NumberField(label="Days in a week", **days),
            pay_month=NumberField(label="Days that a monthly wage covers", **days),
        )
        self.ask_for(
            "Today is",
            number=NumberField(label="Day", min_value=1),
            month=NameField("Month", required=False, help_text="Empty for the first"),
            year=NumberField(min_value=-limits.LAST_DAY, max_value=limits.LAST_DAY),
        )

    def answers(self) -> dict[str, Any]:
        typed, calendar = self.cleaned_data, Calendar(**self.picked("week", "pay_month", "months"))
        month = typed["month"] or calendar.months[0].name
        return {
            "calendar": calendar.aligned_to(
                self.campaign.today, typed["number"], month, typed["year"]
            )
        }
