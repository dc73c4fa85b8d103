"""Creating a campaign, and changing its settings and calendar."""

from collections.abc import Iterable, Mapping
from uuid import UUID, uuid4

from django.db import transaction

from campaigns.acts import Draft, acting, action
from campaigns.models import Act, Campaign, Membership, Place, User, direct_writes
from house_rules.switches import change_switches
from retainers.actions import purses, scores, wages
from retainers.actions.employers import new_employer
from retainers.models import Employer, Engagement, Retainer
from rules.calendar import Calendar
from rules.games import first_switches


@transaction.atomic
def create_campaign(
    gm: User,
    name: str,
    system_key: str,
    today: int = 1,
    town: str = "",
    pk: UUID | None = None,
    players_manage: bool = True,
) -> Campaign:
    """Start a campaign, with its party and perhaps its first place."""
    switches = sorted(first_switches(system_key))
    with direct_writes():
        campaign = Campaign.objects.create(
            id=pk or uuid4(),
            name=name,
            system_key=system_key,
            today=today,
            switches=switches,
            players_manage=players_manage,
        )
    Membership.objects.create(campaign=campaign, user=gm, role=Membership.Role.OWNER)
    with acting(campaign.id, gm) as act:
        act.record.kind, act.record.undoable = Act.Kind.SETUP, False
        new_employer(act, "The party", {}, is_party=True)
        if town:
            act.change(act.campaign, place=act.add(Place(name=town)))
        act.tell(f"{name} began")
    return act.campaign


@action(Act.Kind.SETUP)
def change_settings(
    act: Draft,
    switches: Iterable[str],
    balances: Mapping[Employer, int] | None = None,
    **settings: str | bool,
) -> None:
    """`balances` are what the purses hold, if this starts tracking them."""
    campaign = act.campaign
    shown_before = campaign.loyalty_shown
    act.change(campaign, **settings)
    change_switches(act, switches)
    act.tell("The campaign’s settings were changed")
    purses.open_purses(act, balances or {})
    if campaign.loyalty_shown != shown_before:
        for retainer in Retainer.of(campaign).ever_hired():
            scores.publish(act, act.own(retainer))


@action(Act.Kind.SETUP)
def change_calendar(act: Draft, calendar: Calendar) -> None:
    """A longer week or pay month spreads a wage over more days, from today on."""
    old = act.campaign.calendar
    calendar = calendar.replacing(old, act.today).with_same_weekdays(old, act.today)
    if calendar.model_dump() == old.model_dump():
        return
    act.change(act.campaign, calendar_json=calendar.model_dump_json())
    act.pin(act.campaign, "today")
    wages.follow_calendar(act, Engagement.of(act.campaign).running().with_people())
    act.tell(f"The calendar was changed, and today is {act.campaign.date}")
    if act.system.pay:
        weekly, monthly = (
            calendar.date(calendar.next_payday(cycle, act.today) or 0)
            for cycle in ("week", "month")
        )
        act.tell(f"The next weekly payday is {weekly}; the next monthly one is {monthly}.")
