"""What a player may do to their own retinue or company, in a campaign that lets them."""

from uuid import UUID

from django.db.models import F

from campaigns.acts.rights import Right, right
from campaigns.models import Membership
from retainers.models import Employer, Engagement, Retainer, Ruling, Seat, WrittenEntry
from retainers.models.engagements import EngagementQuerySet, in_retinue_of
from retainers.models.items import Holder

NOT_YOURS = "They are not in your retinue."


@right("pay", NOT_YOURS)
def to_pay(member: Membership, employer: UUID) -> bool:
    """A debt stays with its employer, whomever the retainer serves now."""
    return member.campaign.players_manage and _plays(member, employer)


@right("manage", NOT_YOURS)
def to_manage(member: Membership, retainer: UUID) -> bool:
    return managed_by(member).running().filter(retainer=retainer).exists()


@right("settle", NOT_YOURS)
def to_settle(member: Membership, engagement: UUID) -> bool:
    """To pay what the party owes to one of its hires, which is all that a leader may spend."""
    return managed_by(member).filter(pk=engagement).exists()


@right("command", "That is not your company to command.")
def to_command(member: Membership, employer: UUID) -> bool:
    rules = member.campaign.system.companies
    return bool(rules and rules.players_command) and _plays(member, employer)


@right("lead", "They are not in your company.")
def to_lead(member: Membership, retainer: UUID) -> bool:
    leaders = Engagement.objects.running().filter(retainer=retainer).values_list("leader")
    return any(to_command.test(member, leader) for (leader,) in leaders)


@right("stock", "Only the GM can do that with what is kept in a place.")
def to_stock(member: Membership, place: UUID) -> bool:
    return False


def right_over(holder: Holder) -> Right:
    """The one that it takes to do anything with what they hold."""
    if isinstance(holder, Retainer):
        return to_manage
    return to_pay if isinstance(holder, Employer) else to_stock


@right("describe", "They are not one of yours.")
def to_describe(member: Membership, person: UUID) -> bool:
    """Arms and epitaphs: for a player's character, and those whom it last employed or led.

    They bear on no rule, so the campaign need not let players manage.
    """
    latest = Engagement.objects.filter(retainer=person, retainer__engagement=F("id"))
    masters = latest.values_list("employer", "leader").first() or ()
    return Seat.objects.filter(member=member, pk__in=[person, *masters]).exists()


@right("write", "Only a member can write in the journal.")
def to_write(member: Membership, campaign: UUID) -> bool:
    return not member.is_watcher


@right("rewrite", "Only its author or the GM can change that.")
def to_rewrite(member: Membership, entry: UUID) -> bool:
    return WrittenEntry.objects.filter(pk=entry, by_player=True, act__member=member.id).exists()


@right("ask", "That is not your character.")
def to_ask(member: Membership, character: UUID) -> bool:
    """A request changes nothing by itself, so the campaign need not let players manage."""
    return _plays(member, character)


@right("withdraw", "Only its asker or the GM can withdraw that.")
def to_withdraw(member: Membership, request: UUID) -> bool:
    return Ruling.objects.filter(pk=request, asker=member).exists()


def _plays(member: Membership, employer: UUID) -> bool:
    return Seat.objects.filter(member=member, pk=employer).exists()


def managed_by(member: Membership) -> EngagementQuerySet:
    """The engagements of a player's retinue, past ones too, if the campaign lets them manage it."""
    engagements = retinue_of(member)
    return engagements if member.campaign.players_manage else engagements.none()


def retinue_of(member: Membership) -> EngagementQuerySet:
    played = Seat.objects.filter(member=member).values_list("employer", flat=True)
    return Engagement.of(member.campaign).filter(in_retinue_of(played))
