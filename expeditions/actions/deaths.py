"""Recording deaths on an expedition, and reversing those entered by mistake."""

from expeditions.actions.report import Account, ReportedPerson
from expeditions.actions.settlement_state import SettlementState
from retainers.actions import (
    arrivals,
    corrections,
    departures,
    engagements,
    epitaphs,
    rulings,
    succession,
)
from retainers.models import Employer, Engagement, Participant
from rules.refusal import Refusal


def record_deaths(home: SettlementState) -> None:
    """Retainers first, so that none of the dead is asked whom they will serve."""
    act, report = home.act, home.report
    for person in sorted(home.people, key=lambda each: isinstance(each.account, Employer)):
        row, day = home.rows[person.key], person.died_on if person.went else None
        if day is not None and day != row.died_on:
            if not report.began <= day <= report.ended:
                span = f"day {report.began} to day {report.ended}"
                raise Refusal(
                    f"{person.name} can only have died from {span}.", f"died_{person.key}"
                )
            try:
                _record_death(home, person, day)
            except Refusal as refusal:
                raise Refusal(f"{person.name}: {refusal.message}", f"died_{person.key}") from None
        if day is not None and person.how and person.account.day_of_death is not None:
            epitaphs.set_cause_of_death(act, act.own(person.account), person.how)
        if day is None and person.revived:
            _revive(home, person.account)
        act.change(row, died_on=day)


def _revive(home: SettlementState, account: Account) -> None:
    """A death that was entered by mistake, so wages run on as if it had not been."""
    act = home.act
    if isinstance(account, Employer):
        act.change(act.own(account), fate="", fate_day=None, fate_note="", epitaph="")
        act.tell(f"{account} is alive after all.")
        for engagement in home.engagements:
            if engagement.leader_id == account.id:
                rulings.close(act, engagement.retainer, succession.MASTERLESS.topic)
    elif act.own(account.leader).fate:
        raise Refusal(
            f"{account.retainer}’s employer is gone. Rehire them from the roll of the fallen."
        )
    else:
        post = engagements.Position(account.employer, account.leader, account.terms)
        arrivals.rehire(act, account, post, account.ended)


def _record_death(home: SettlementState, person: ReportedPerson, day: int) -> None:
    act, account = home.act, person.account
    if isinstance(account, Employer):
        led = [e for e in home.engagements if e.leader_id == account.id and e.ended is None]
        if account.fate:
            act.change(act.own(account), fate="died", fate_day=day)
        else:
            succession.record_death(act, act.own(account), led, day, person.how)
    elif account.ended is None or not _ended_in_death(account, home.rows[person.key]):
        departures.die(act, account, day, note=person.how or home.expedition.name)
    elif account.ended != day:
        corrections.redate(act, account, account.began, day)


def _ended_in_death(engagement: Engagement, row: Participant) -> bool:
    """They may have been raised since, and be serving another spell."""
    return engagement.day_of_death is not None or row.died_on == engagement.ended
