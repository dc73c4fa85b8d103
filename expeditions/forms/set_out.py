"""Who goes on an expedition, and who joins or leaves it on the way."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from campaigns.fingerprints import fingerprint
from campaigns.models import Campaign
from campaigns.web.fields import NameField, day_field
from campaigns.web.forms import ActForm
from expeditions.actions import setting_out
from expeditions.actions.report import Account, key_of, name_of
from retainers.models import Employer, Engagement, Expedition, Ruling
from retainers.models.rulings import RequestKind


class GoingRow(NamedTuple):
    """`goes_with` is the key of the character whose tick brings them."""

    key: str
    name: str
    note: str
    is_employer: bool
    going: bool
    goes_with: str


class Muster:
    """Everyone who could go: each character followed by those whom they lead."""

    def __init__(self, campaign: Campaign) -> None:
        self._stay_home, self.out = campaign.system.stay_home, setting_out.already_out(campaign)
        led = defaultdict[object, list[Account]](list)
        for engagement in Engagement.of(campaign).running().with_people():
            led[engagement.leader_id].append(engagement)
        everyone: list[Account] = []
        for character in Employer.of(campaign).in_play().characters():
            everyone += [character, *led.pop(character.id, ())]
        everyone += [each for rest in led.values() for each in rest]
        self.accounts = {key_of(account): account for account in everyone}

    def note(self, key: str) -> str:
        return "out already" if key in self.out else self.accounts[key].whereabouts

    def would_go(self, key: str) -> bool:
        account = self.accounts[key]
        stays = isinstance(account, Engagement) and account.retainer.kind in self._stay_home
        return not (stays or self.note(key))

    def leader(self, key: str) -> str:
        account = self.accounts[key]
        return account.leader_id.hex if isinstance(account, Engagement) else ""

    def with_retinues(self, keys: set[str]) -> set[str]:
        return keys | {k for k in self.accounts if self.leader(k) in keys and self.would_go(k)}


class GoingForm(ActForm):
    """A table of everyone, with a tick for each who goes."""

    table_template = "expeditions/going.html"
    there: frozenset[str] = frozenset()

    def muster_everyone(self, muster: Muster | None) -> None:
        self.muster = muster or Muster(self.campaign)
        self.add_checkbox_columns("going", among=self.muster.accounts)

    def is_ticked_at_first(self, key: str) -> bool:
        return self.muster.would_go(key)

    def rows(self) -> Iterator[GoingRow]:
        ticked, muster = set(self.sent.getlist("going")), self.muster
        for key, account in muster.accounts.items():
            is_there = key in self.there
            is_shared = isinstance(account, Engagement) and account.employer.is_party
            note = account.whereabouts if is_there else muster.note(key)
            yield GoingRow(
                key=key,
                name=name_of(account),
                note=note or ("the party’s" if is_shared else ""),
                is_employer=isinstance(account, Employer),
                going=key in ticked if self.is_bound else self.is_ticked_at_first(key),
                goes_with=muster.leader(key) if is_there or muster.would_go(key) else "",
            )

    def accounts(self, keys: set[str] | frozenset[str]) -> list[Account]:
        return [account for key, account in self.muster.accounts.items() if key in keys]


class SetOutForm(GoingForm):
    title = verb = "Set out"
    can_go_stale = False  # Each tick is checked against who is there when it is sent.
    intro = "A character’s tick brings those whom they lead."

    def build(self, muster: Muster | None = None) -> None:
        self.id = self.new_row_id()
        self.redirect_to("expedition", self.id)
        self.ask_for(name=NameField(required=False), day=day_field(self.campaign, "On day"))
        self.muster_everyone(muster)
        signed = Ruling.of(self.campaign).standing_requests().filter(request=RequestKind.SIGN_UP)
        keys = {pk.hex for pk in signed.values_list("employer", flat=True)}
        keys = set(filter(self.muster.would_go, keys & self.muster.accounts.keys()))
        self.signed_up = self.muster.with_retinues(keys)
        if keys:
            self.intro = f"Those who have signed up are ticked. {self.intro}"

    def is_ticked_at_first(self, key: str) -> bool:
        return key in self.signed_up if self.signed_up else super().is_ticked_at_first(key)

    def answers(self) -> dict[str, Any]:
        going = self.accounts(self.cleaned_data["going"])
        return self.picked("name", "day") | {"going": going, "pk": self.id}


class RegroupForm(GoingForm):
    title = "Who is on it"
    intro = "Tick those who join. Untick those who are sent home."

    def build(self, expedition: Expedition, muster: Muster | None = None) -> None:
        self.muster_everyone(muster)
        self.there = frozenset(setting_out.still_on(expedition) & self.muster.accounts.keys())

    def is_ticked_at_first(self, key: str) -> bool:
        return key in self.there

    def seen(self) -> str:
        return fingerprint(sorted(self.there))

    def answers(self) -> dict[str, Any]:
        going = self.cleaned_data["going"]
        return {
            "joining": self.accounts(going - self.there),
            "leaving": self.accounts(self.there - going),
        }
