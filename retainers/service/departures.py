"""Leaving service, for a while or for good."""

from campaigns.acts import Draft
from retainers.loading import service_of
from retainers.models import Engagement, Retainer
from retainers.pay import paydays, wages
from retainers.rulings import docket
from retainers.service.engaging import checked_day, dating


def end(act: Draft, engagement: Engagement, how: str, day: int | None, note: str = "") -> None:
    """Stop the wages and drop the open rulings. What is owed stays owed."""
    act.pin(engagement.employer, "away")
    act.pin(engagement.employer, "fate")
    act.pin(act.campaign, "calendar_json")
    act.change(engagement, ended=checked_day(act, engagement, day), ending=how, ending_note=note)
    wages.retime(act, engagement, engagement.stretches)
    paydays.excuse(act, engagement)
    docket.close(act, engagement.retainer)


def leave(
    act: Draft,
    retainer: Retainer,
    how: str = "was dismissed",
    day: int | None = None,
    note: str = "",
) -> None:
    engagement = _depart(act, retainer, Retainer.Status.GONE, how, day, note)
    if engagement.aggrieved and not engagement.leader.is_party:
        act.change(engagement, aggrieved=False)
        docket.consult(act, engagement, "left_aggrieved")


def die(act: Draft, retainer: Retainer, day: int | None = None, note: str = "") -> None:
    docket.consult(act, _depart(act, retainer, Retainer.Status.DEAD, "died", day, note), "death")


def _depart(
    act: Draft, retainer: Retainer, status: str, how: str, day: int | None, note: str
) -> Engagement:
    engagement = service_of(retainer)
    end(act, engagement, how, day, note)
    act.change(retainer, status=status, absence="")
    act.tell(f"{retainer} {how}{dating(act, day)}" + (f": {note}" if note else ""))
    if engagement.owed > 0:
        act.tell(f"{engagement.employer} still owes {act.system.coinage.show(engagement.owed)}.")
    return engagement


def set_absence(act: Draft, retainer: Retainer, how: str) -> None:
    """Take one who still serves out of the party, or with an empty `how` bring them back."""
    act.rely_on(service_of(retainer), "ended")
    act.change(retainer, absence=how)
    act.tell(f"{retainer} {how or 'is back with the party'}")
