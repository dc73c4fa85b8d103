from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import (
    NameField,
    NumberField,
    day_field,
    dice_field,
    money_field,
    share_field,
)
from campaigns.web.forms import TableCell, WorkingForm
from expeditions import preview
from expeditions.actions import setting_out
from expeditions.actions.haul import Haul
from expeditions.actions.report import Account, ExpeditionReport, ReportedPerson, Valuable, key_of
from expeditions.forms import valuables
from retainers.forms.dated import rate_field
from retainers.forms.shares import coins_to_keep_whole, whole_coins_field
from retainers.models import Employer, Engagement, Expedition, Participant
from retainers.models.engagements import in_retinues
from rules import limits
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.shares import show_share
from rules.wages import ORDINARY
from rules.wording import join_names

DAYS_THE_DEPARTED_ARE_LISTED = 30


class PersonRow(NamedTuple):
    """One person's inputs on the form that settles an expedition."""

    key: str
    name: str
    note: str
    is_employer: bool
    went: bool
    to_kin: bool
    share: TableCell
    died: TableCell
    how: TableCell
    bonus: TableCell
    dice: TableCell
    hit: TableCell
    merits: tuple[tuple[str, str, bool], ...]


class SettleForm(WorkingForm):
    """Settles an open expedition or one that was never entered, or amends a settled one."""

    table_template = "expeditions/people.html"
    preview_template = "expeditions/preview.html"
    stale_message = "Nothing is settled yet. Check the working, then confirm."

    class Media:
        css = {"all": ["css/settling.css"]}

    def build(
        self,
        expedition: Expedition | None = None,
        fills: Callable[["SettleForm"], None] | None = None,
    ) -> None:
        """`fills` types into its tables, for a caller that has never seen them."""
        self.expedition, campaign = expedition, self.campaign
        self.amending = bool(expedition and expedition.ended is not None)
        self.began = expedition.began if expedition else campaign.today
        self.verb = "Amend" if self.amending else "Settle"
        self.title = f"{self.verb} {expedition or 'an expedition'}"
        if self.amending:
            self.intro = "Only the differences are posted. Rolls that have been made stand."
        self.id = expedition.id if expedition else self.new_row_id()
        self.redirect_to("expedition", self.id)
        self.rules = expedition.system_in(campaign) if expedition else self.system
        advancement = self.rules.advancement
        self.xp_fields = advancement.field_specs if advancement else ()
        self.merits = advancement.merits if advancement else {}
        self.stored = setting_out.participants(campaign, expedition)
        self.out = set() if expedition else setting_out.already_out(campaign)
        self.usual = {person.key: person for person in map(self._usual, self._accounts())}
        self.initial = {"began": self.began, "days": max(campaign.today - self.began, 1)}
        if expedition:
            self.initial["name"] = expedition.name
        if expedition and expedition.ended is not None:
            self.initial |= {
                name: getattr(expedition, name) for name in ("coins", "held_back", "hazard")
            }
            self.initial["days"] = expedition.ended - expedition.began
        self.haul = Haul.of(expedition)
        self._fill_in_the_coins()
        if fills:
            fills(self)
        self._ask()

    def _fill_in_the_coins(self) -> None:
        """Those settled so far and those that have come home since, each kind by itself."""
        coinage, expedition = self.system.coinage, self.expedition
        settled, counted = (expedition.coins, expedition.coins_counted) if expedition else (0, "")
        self.initial["whole_coins"] = bool(counted)
        if not (counted or self.haul.coins):
            return
        self.initial["coins"] = total = settled + self.haul.worth_in_coins
        # The game's coins may have been changed since these were counted.
        with suppress(Refusal):
            coins = self.haul.coins + Counter(coinage.count(counted) if counted else {})
            if coinage.total(coins) == total:
                self.initial["coins"] = coinage.show_counts(coins)

    def _xp_options(self) -> Sheet:
        if not self.expedition:
            return {}
        key = self.rules.advancement.foes_field if self.rules.advancement else ""
        if self.amending or not key:
            return dict(self.expedition.xp_options)
        return {key: sum(xp for _, xp in self.expedition.foes)}

    def _ask(self) -> None:
        campaign, most = self.campaign, limits.DAYS_IN_AN_ADVANCE
        self.ask_for(
            name=NameField(required=False),
            began=day_field(campaign, "Set out on day"),
            days=NumberField(label="Days gone", min_value=0, max_value=most),
        )
        loot: dict[str, Any] = {
            "coins": money_field(
                campaign,
                "Coins found",
                help_text="Any mix of coins" if len(self.system.coinage.coins) > 1 else "",
            ),
            "held_back": money_field(campaign, "Held back for the party fund"),
        }
        if self.system.pay and self.system.pay.for_hazards:
            loot["hazard"] = self._hazard_field()
        self.ask_for("", **loot)
        self.ask_for_specs("", self.xp_fields, self._xp_options())
        options: dict[str, Any] = {"pay": self._tick("Pay wages now", not self.amending)}
        options["whole_coins"] = whole_coins_field()
        tracks = self.system.scores.tracks.values()
        if raised := [track.label.lower() for track in tracks if "reward" in track.reasons]:
            options["reward"] = self._tick(f"A bonus raises {join_names(raised)}", True)
        if self.system.scores.after_adventure:
            check, _ = self.system.scores.after_adventure
            options["checks"] = self._tick(f"Roll {check.title.lower()}s", True)
            options["modifier"] = NumberField(
                label="Their modifier", min_value=-100, max_value=100, required=False
            )
        self.ask_for("", **options)
        if self.is_bound:
            self.add_checkbox_columns(
                "went", "kin", *(f"merit_{key}" for key in self.merits), among=self.usual
            )
            self.add_table_cells(
                self.usual,
                share=share_field(),
                died=NumberField(required=False),
                how=NameField(required=False),
                bonus=money_field(campaign, ""),
                dice=dice_field(),
                hit=dice_field(),
            )

    def _hazard_field(self) -> forms.Field:
        used = self.expedition.hazard if self.expedition else ORDINARY
        return rate_field(self.system, "The work was", used, initial=ORDINARY)

    def _tick(self, label: str, initial: bool) -> forms.BooleanField:
        return forms.BooleanField(label=label, initial=initial, required=False)

    def _accounts(self) -> Iterator[Account]:
        """All who serve, who went or who have lately left, each under one engagement."""
        since = min(self.began, self.campaign.today - DAYS_THE_DEPARTED_ARE_LISTED)
        settled = {row.engagement_id for row in self.stored.values() if self.amending} - {None}
        shown = Engagement.of(self.campaign).running_or_ended_since(since)
        if settled:
            went = Participant.objects.filter(expedition=self.expedition).values("engagement")
            shown |= Engagement.of(self.campaign).filter(id__in=went)
        self.engagements = shown.with_people()
        chosen = {e.retainer_id: e for e in self.engagements if e.id == e.retainer.engagement_id}
        chosen |= {each.retainer_id: each for each in self.engagements if each.id in settled}
        characters = (
            each
            for each in Employer.of(self.campaign).party_last()
            if each.fate_day is None or each.fate_day >= since or each.id.hex in self.stored
        )
        return in_retinues(characters, chosen.values())

    def _usual(self, account: Account) -> ReportedPerson:
        """What the form starts with: what was settled before, or else what is likely."""
        row = self.stored.get(key_of(account))
        if row and row.went and self.amending:
            return ReportedPerson(
                account, True, row.share, row.died_on, row.to_kin, row.bonus, row.merits
            )
        share, likely = Fraction(1), not self._elsewhere(account)
        if isinstance(account, Engagement):
            share = account.share if account.retainer.takes_share else Fraction()
            likely &= account.retainer.kind not in self.system.stay_home
        death = account.day_of_death
        if self.amending or (death is not None and death < self.began):
            death = None
        went = bool(row and row.went) if self.expedition else likely or death is not None
        return ReportedPerson(account, went, share, death)

    def _elsewhere(self, account: Account) -> str:
        if key_of(account) in self.out:
            return "on another expedition"
        return account.whereabouts

    def rows(self) -> Iterator[PersonRow]:
        went, kin = (set(self.sent.getlist(name)) for name in ("went", "kin"))
        for key, usual in self.usual.items():
            owner = "the party’s" if _serves_all(usual.account) else ""
            cells = self.usual_cells(usual)
            yield PersonRow(
                key=key,
                name=usual.name,
                note=self._elsewhere(usual.account) or owner,
                is_employer=isinstance(usual.account, Employer),
                went=key in went if self.is_bound else usual.went,
                to_kin=key in kin if self.is_bound else usual.to_kin,
                share=self.cell(f"share_{key}", cells["share"]),
                died=self.cell(f"died_{key}", cells["died"]),
                how=self.cell(f"how_{key}", ""),
                bonus=self.cell(f"bonus_{key}", cells["bonus"]),
                dice=self.cell(f"dice_{key}", ""),
                hit=self.cell(f"hit_{key}", ""),
                merits=tuple(self._merits(usual)),
            )

    def usual_cells(self, usual: ReportedPerson) -> dict[str, str]:
        return {
            "share": show_share(usual.share),
            "died": "" if usual.died_on is None else str(usual.died_on),
            "bonus": self.system.coinage.show(usual.bonus) if usual.bonus else "",
        }

    def keepers(self, chosen: str) -> list[tuple[str, str]]:
        """The dead are not offered, but one who has been chosen already stays."""
        people = (
            (key, f"Kept by {person.name}")
            for key, person in self.usual.items()
            if person.died_on is None or key == chosen
        )
        return [(self._common, "Kept by the party"), *people]

    @cached_property
    def _common(self) -> str:
        return Employer.of(self.campaign).party().id.hex

    def usual_valuables(self) -> list[valuables.ValuableRow]:
        """Those that have been settled, and then those that have come home."""
        settled = map(Valuable._make, self.expedition.valuables if self.expedition else ())
        found = self.haul.valuables(self._common) if self.haul.home else []
        return valuables.as_rows(self.campaign, [*settled, *found])

    def _merits(self, usual: ReportedPerson) -> Iterator[tuple[str, str, bool]]:
        for key, merit in self.merits.items() if isinstance(usual.account, Employer) else ():
            ticked = (
                usual.key in self.sent.getlist(f"merit_{key}")
                if self.is_bound
                else key in usual.merits
            )
            yield key, f"{merit.label} +{merit.xp} XP", ticked

    def valuable_rows(self) -> list[valuables.ValuableRow]:
        """Those so far, and an empty one."""
        rows = self.typed_valuables if self.is_bound else self.usual_valuables()
        return [*rows, valuables.ValuableRow()]

    def clean(self) -> None:
        self.valuables, self.typed_valuables = valuables.read(self.campaign, self.sent)
        if errors := [row.error for row in self.typed_valuables if row.error]:
            raise forms.ValidationError(f"A valuable: {errors[0]}")

    def report(self) -> ExpeditionReport:
        typed = self.cleaned_data
        began = self.began if typed["began"] is None else typed["began"]
        went, kin = typed["went"], typed["kin"]
        people = [
            ReportedPerson(
                usual.account,
                went=key in went,
                share=usual.share if (share := typed.get(f"share_{key}")) is None else share,
                died_on=self._death(usual, typed.get(f"died_{key}"), began + typed["days"]),
                revived=key in went
                and usual.died_on is not None
                and usual.account.day_of_death is not None,
                how=typed.get(f"how_{key}", ""),
                to_kin=key in kin,
                bonus=typed.get(f"bonus_{key}") or 0,
                merits=[merit for merit in self.merits if key in typed[f"merit_{merit}"]],
                check_dice=typed.get(f"dice_{key}"),
                hit_dice=typed.get(f"hit_{key}"),
            )
            for key, usual in self.usual.items()
        ]
        numbers: dict[str, Any] = {
            name: typed.get(name) or 0 for name in ("coins", "held_back", "modifier")
        }
        return ExpeditionReport(
            began=began,
            people=people,
            engagements=self.engagements,
            valuables=self.valuables,
            whole_coins=coins_to_keep_whole(self, "coins"),
            id=self.id,
            xp_options=self.sheet(self.xp_fields),
            hazard=typed.get("hazard") or ORDINARY,
            **self.picked("name", "days", "pay", "reward", "checks"),
            **numbers,
        )

    def _death(self, usual: ReportedPerson, typed: int | None, ended: int) -> int | None:
        """One dead on the roster did not come back, unless settled as alive or struck out."""
        known = usual.account.day_of_death
        settled_as_alive = self.amending and usual.came_back
        if typed is None and known is not None and known <= ended:
            return None if settled_as_alive or usual.died_on is not None else known
        return typed

    def working(self) -> dict[str, Any]:
        return preview.outcome(self.request.member, self.expedition, self.report())

    def shown(self) -> str:
        """With the count of expeditions, so that the same one from a second tab is refused."""
        return fingerprint(super().shown(), self.is_bound and Expedition.of(self.campaign).count())

    def answers(self) -> dict[str, Any]:
        return {"report": self.report()}


def _serves_all(account: Account) -> bool:
    return isinstance(account, Engagement) and account.employer.is_party
