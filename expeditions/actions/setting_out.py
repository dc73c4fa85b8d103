"""Starting an expedition."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign
from expeditions.actions.report import Account, key_of, name_of
from retainers.actions.engagements import as_of_text
from retainers.models import Employer, Expedition, Participant
from rules.refusal import Refusal
from rules.wording import join_names


@action(Act.Kind.EXPEDITION)
def set_out(act: Draft, name: str, going: Sequence[Account], day: int | None = None) -> Expedition:
    if not going:
        raise Refusal("Tick who goes.")
    out = already_out(act.campaign)
    if twice := [name_of(account) for account in going if key_of(account) in out]:
        act.insist([f"On another expedition already: {join_names(twice)}."])
    expedition = begin(act, name, act.today if day is None else day)
    for account in going:
        enrol(act, expedition, account)
    act.headline(f"{expedition} set out{as_of_text(act, day)}")
    act.tell(f"{join_names([name_of(account) for account in going], 12)} went.")
    return expedition


def begin(act: Draft, name: str, day: int, pk: UUID | None = None) -> Expedition:
    act.rely_on(act.campaign, "today")
    expedition = Expedition(
        name=name or f"The expedition of {act.campaign.calendar.date(day)}"[:120],
        began=day,
        place_id=act.campaign.place_id,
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


def already_out(campaign: Campaign) -> set[str]:
    """The keys of everyone on an open expedition."""
    under_way = Expedition.of(campaign).under_way().order_by().values("id")
    going = Participant.objects.filter(expedition__in=under_way).values_list("employer", "retainer")
    return {(employer or retainer).hex for employer, retainer in going}
