"""Leaving service, for a while or for good."""

from campaigns.acts import Draft
from retainers.hiring import reputation
from retainers.loading import running
from retainers.models import Engagement, Retainer
from retainers.pay import paydays, wages
from retainers.rulings import docket
from retainers.service.engaging import checked_day, dating
from rules.wages import Duty


def end(act: Draft, engagement: Engagement, how: str, day: int | None, note: str = "") -> None:
    """Stop the wages. What is owed stays owed."""
    act.pin(engagement.employer, "away")
    act.pin(engagement.employer, "fate")
    act.pin(act.campaign, "calendar_json")
    act.change(engagement, ended=checked_day(act, engagement, day), ending=how, ending_note=note)
    wages.retime(act, engagement, engagement.stretches)
    paydays.excuse(act, engagement)


def leave(
    act: Draft,
    engagement: Engagement,
    how: str = "was dismissed",
    day: int | None = None,
    note: str = "",
) -> None:
    _depart(act, engagement, Retainer.Status.GONE, how, day, note)
    if bears_a_grudge(engagement):
        act.change(engagement, aggrieved=False)
        docket.consult(act, engagement, "left_aggrieved")


def bears_a_grudge(engagement: Engagement) -> bool:
    """Whether they were ill-treated, and have a character to blame."""
    return engagement.aggrieved and not engagement.leader.is_party


def die(
    act: Draft, engagement: Engagement, day: int | None = None, note: str = "", how: str = "died"
) -> None:
    _depart(act, engagement, Retainer.Status.DEAD, how, day, note)
    mourn(act, engagement, engagement.retainer.heads)


def mourn(act: Draft, engagement: Engagement, deaths: int) -> None:
    """What deaths in a retinue do to the party's name. An animal's does nothing."""
    if engagement.retainer.kind != "animal":
        docket.consult(act, engagement, "death", deaths=deaths)
        reputation.count_a_death(act)


def set_leave(act: Draft, engagement: Engagement, duty: Duty, day: int | None = None) -> None:
    retainer = running(engagement).retainer
    wages.amend(act, engagement, checked_day(act, engagement, day), duty=duty)
    on_duty = duty == "serving"
    act.change(retainer, status=Retainer.Status.SERVING if on_duty else Retainer.Status.ON_LEAVE)
    act.tell(
        f"{retainer} {'is back from leave' if on_duty else f'went on {duty}'}{dating(act, day)}"
    )


def _depart(
    act: Draft, engagement: Engagement, status: str, how: str, day: int | None, note: str
) -> None:
    end(act, running(engagement), how, day, note)
    docket.close(act, engagement.retainer)
    act.change(engagement.retainer, status=status, absence="")
    act.tell(f"{engagement.retainer} {how}{dating(act, day)}" + (f": {note}" if note else ""))
    if engagement.owed > 0:
        act.tell(f"{engagement.employer} still owes {act.system.coinage.show(engagement.owed)}.")


def set_absence(act: Draft, engagement: Engagement, how: str) -> None:
    """Take one who still serves out of the party, or with an empty `how` bring them back."""
    act.rely_on(running(engagement), "ended")
    act.change(engagement.retainer, absence=how)
    act.tell(f"{engagement.retainer} {how or 'is back with the party'}")
