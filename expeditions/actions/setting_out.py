"""Starting an expedition."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign
from expeditions.actions import food, party
from expeditions.actions.report import Account, key_of, name_of
from retainers.actions.engagements import as_of_text
from retainers.models import Employer, Expedition, Participant
from rules.refusal import Refusal
from rules.wording import join_names


@action(Act.Kind.EXPEDITION)
def set_out(
    act: Draft, name: str, going: Sequence[Account], day: int | None = None, pk: UUID | None = None
) -> Expedition:
    if not going:
        raise Refusal("Tick who goes.")
    _object_if_out(act, going)
    expedition = begin(act, name, act.today if day is None else day, pk)
    for account in going:
        enrol(act, expedition, account)
    act.headline(f"{expedition} set out{as_of_text(act, day)}")
    act.tell(f"{_names(going)} went.")
    food.feed(act, expedition, party.present(act, going), act.today - expedition.began)
    return expedition


@action(Act.Kind.EXPEDITION)
def regroup(
    act: Draft, expedition: Expedition, joining: Sequence[Account], leaving: Sequence[Account]
) -> None:
    """Some join on the way, and some are sent home."""
    expedition = party.require_under_way(act, expedition)
    rows = {key: act.own(row) for key, row in participants(act.campaign, expedition).items()}
    there = {key for key, row in rows.items() if row.went}
    joining = [each for each in joining if key_of(each) not in there]
    leaving = [each for each in leaving if key_of(each) in there]
    if not joining and len(leaving) == len(there):
        raise Refusal("That would leave nobody. To end the expedition, come home.")
    _object_if_out(act, joining)
    for account in joining:
        act.change(rows.get(key_of(account)) or enrol(act, expedition, account), went=True)
    for account in leaving:
        act.change(rows[key_of(account)], went=False)
    if joining:
        act.tell(f"{_names(joining)} joined {expedition}")
    if leaving:
        act.tell(f"{_names(leaving)} went home from {expedition}")


def _names(accounts: Sequence[Account]) -> str:
    return join_names([name_of(account) for account in accounts], 12)


def _object_if_out(act: Draft, going: Sequence[Account]) -> None:
    out = already_out(act.campaign)
    if twice := [name_of(account) for account in going if key_of(account) in out]:
        act.insist([f"On another expedition already: {join_names(twice)}."])


def begin(act: Draft, name: str, day: int, pk: UUID | None = None) -> Expedition:
    """A table that has stopped counting food is not asked again."""
    act.rely_on(act.campaign, "today")
    last = Expedition.of(act.campaign).values_list("food", flat=True).last()
    expedition = Expedition(
        name=name or f"The expedition of {act.campaign.calendar.date(day)}"[:120],
        began=day,
        place_id=act.campaign.place_id,
        food=last if last == Expedition.Food.IGNORED else Expedition.Food.UNDECIDED,
    )
    return act.add(expedition, pk)


def enrol(act: Draft, expedition: Expedition, account: Account) -> Participant:
    if isinstance(account, Employer):
        who = {"employer_id": account.id}
    else:
        who = {"retainer_id": account.retainer_id, "engagement_id": account.id}
    return act.add(Participant(expedition_id=expedition.id, **who))


def participants(campaign: Campaign, expedition: Expedition | None) -> dict[str, Participant]:
    found = Participant.of(campaign).filter(expedition=expedition.id) if expedition else ()
    return {each.key: each for each in found}


def still_on(expedition: Expedition) -> set[str]:
    """The keys of those who went, and have not been sent home."""
    went = Participant.objects.filter(expedition=expedition.id, went=True)
    return {
        (employer or retainer).hex
        for employer, retainer in went.values_list("employer", "retainer")
    }


def already_out(campaign: Campaign) -> set[str]:
    """The keys of everyone on an open expedition."""
    going = Participant.of(campaign).out().values_list("employer", "retainer")
    return {(employer or retainer).hex for employer, retainer in going}
