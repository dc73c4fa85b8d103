"""When a player character dies or retires, and what becomes of their retinue."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import arrivals, belongings, departures, employers, items, ledger, rulings
from retainers.actions.engagements import Position, as_of_text
from retainers.models import Employer, Engagement, Retainer, Seat
from rules.effects import Answer, Ask, Leave
from rules.refusal import Refusal

Lot = Employer | Literal["release", "step up", "heir"]
"""A new employer, release, becoming the new character, or serving whoever does."""

RELEASED = "was released"
MASTERLESS = Ask(
    topic="masterless",
    text="has lost their employer.",
    answers=(Answer(label="Released", effects=(Leave(how=RELEASED),)),),
)


def record_death(
    act: Draft, employer: Employer, retinue: Sequence[Engagement], day: int, how: str = ""
) -> None:
    """A death whose consequences can wait: each retainer comes up for a ruling."""
    _leave_play(act, employer, "died", day, how)
    for engagement in retinue:
        rulings.open_ruling(act, engagement, MASTERLESS)
        rulings.raise_event(act, engagement, "employer_died")


@action(Act.Kind.SERVICE)
def settle_retinue(act: Draft, employer: Employer, **choices: Any) -> None:
    """One who steps up passes to the same player."""
    heir = reassign_retinue(act, employer, **choices)
    if heir and (seat := Seat.objects.filter(employer=employer).first()):
        act.also(Seat(employer_id=heir.id, member_id=seat.member_id).save)


def reassign_retinue(
    act: Draft,
    employer: Employer,
    lots: Mapping[Engagement, Lot],
    fate: str = "",
    day: int | None = None,
    how: str = "",
    bequeath: bool = False,
    leave_gear: bool = False,
    options: Mapping[str, object] | None = None,
) -> Employer | None:
    """Give each retainer their lot, and return any new character.

    With `bequeath`, what the purse holds beyond its debts goes to the heir, or else the fund.
    With `leave_gear`, their items go the same way.
    """
    if employer.is_party:
        raise Refusal("The party goes on.")
    if employer.fate:
        act.tell(f"{act.own(employer)}’s affairs were settled")
    else:
        _leave_play(act, employer, fate, act.today if day is None else day, how)
        for engagement, lot in lots.items():
            if fate == "died" and lot not in ("release", "step up"):
                rulings.raise_event(act, engagement, "employer_died")
    stepping = [engagement for engagement, lot in lots.items() if lot == "step up"]
    if len(stepping) > 1:
        raise Refusal("Only one retainer can step up as the new character.")
    heir = (
        _step_up(act, stepping[0], _within(stepping[0], day), options or {}) if stepping else None
    )
    leaders = [each for each in Employer.of(act.campaign).in_play() if each.id != employer.id]
    for engagement, lot in lots.items():
        if lot == "release":
            departures.leave(act, engagement, RELEASED, _within(engagement, day))
        elif lot != "step up":
            new = lot if isinstance(lot, Employer) else heir or leaders[-1]
            leader = (heir or leaders[0]) if new.is_party else new
            post = Position(act.own(new), act.own(leader), engagement.terms)
            arrivals.transfer(act, engagement, post, _within(engagement, day))
    if bequeath:
        _bequeath(act, employer, heir or leaders[-1], list(lots))
    if leave_gear and belongings.pass_on(act, employer, to := heir or leaders[-1]):
        act.tell(f"{employer}’s gear passes to {to.mid_sentence}.")
    return heir


def _leave_play(act: Draft, employer: Employer, fate: str, day: int, how: str) -> None:
    act.change(employer, fate=fate, fate_day=day, fate_note=how)
    act.pin(act.campaign, "today")
    act.tell(f"{employer} {fate}{as_of_text(act, day)}" + (f": {how}" if how else ""))


def _within(engagement: Engagement, day: int | None) -> int | None:
    return None if day is None else max(day, engagement.began)


def _step_up(
    act: Draft, engagement: Engagement, day: int | None, options: Mapping[str, object]
) -> Employer:
    """The retainer's record stays, with its history, and the new character points to it."""
    retainer = engagement.retainer
    act.tell(f"{retainer} stepped up as a player character.")
    departures.end(act, engagement, "stepped up", day)
    rulings.close(act, retainer)
    act.change(retainer, status=Retainer.Status.STEPPED_UP, absence="")
    party = [
        each.sheet
        for each in Employer.of(act.campaign).in_play()
        if not each.is_party and each.id != engagement.leader_id
    ]
    sheet = act.system.leadership.as_employer_sheet(retainer.sheet, options, party)
    if (key := act.system.scores.loyalty_key) in retainer.scores:
        track = act.system.scores.tracks[key]
        act.tell_gm(f"{retainer} keeps {track.label} {track.show(retainer.scores[key])}.")
    character = employers.add_employer(act, retainer.name, sheet, was=retainer, arms=retainer.arms)
    _keep_equipped(act, retainer, character)
    return character


def _keep_equipped(act: Draft, retainer: Retainer, character: Employer) -> None:
    """It is one person, so nothing comes off, and the sheet that their player sees keeps its AC."""
    sheet = retainer.sheet
    items.load(act, [retainer, character])
    for item in items.held_by(act, retainer):
        was_in_use = item.in_use
        moved = items.move(act, item, character)
        if was_in_use:
            act.change(moved, in_use=True)
    act.change(retainer, sheet=sheet)


def _bequeath(act: Draft, employer: Employer, heir: Employer, settled: list[Engagement]) -> None:
    debts = {each.id: each.owed for each in Engagement.of(act.campaign).filter(employer=employer)}
    debts |= {each.id: each.owed for each in settled if each.employer_id == employer.id}
    spare = employer.purse - sum(owed for owed in debts.values() if owed > 0)
    if spare > 0:
        ledger.post(act, "transfer", spare, employer, payee=heir, memo="Bequeathed")
        act.tell(f"{act.system.coinage.show(spare)} passes to {heir.mid_sentence}.")
