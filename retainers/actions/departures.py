"""Leaving service, for a while or for good."""

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import belongings, paydays, reputation, rulings, wages
from retainers.actions.absences import with_absence
from retainers.actions.engagements import as_of_text, checked_day, day_of_service
from retainers.actions.preconditions import require_running
from retainers.models import Engagement, Retainer
from rules.history import LEAVES
from rules.kinds import NOT_PEOPLE
from rules.wages import Duty


def end(act: Draft, engagement: Engagement, how: str, day: int | None, note: str = "") -> None:
    """Stop the wages. What is owed stays owed."""
    act.pin(engagement.employer, "away")
    act.pin(engagement.employer, "fate")
    # One who changes kind after leaving is not given its scores, which an undo would need.
    act.pin(engagement.retainer, "kind")
    act.change(engagement, ended=checked_day(act, engagement, day), ending=how, ending_note=note)
    wages.recount(act, engagement)
    paydays.defer_pay(act, engagement)


@action(Act.Kind.SERVICE)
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
        rulings.raise_event(act, engagement, "left_aggrieved")


def bears_a_grudge(engagement: Engagement) -> bool:
    """Whether they were ill-treated, and have a character to blame."""
    return engagement.aggrieved and not engagement.leader.is_party


@action(Act.Kind.SERVICE)
def die(
    act: Draft, engagement: Engagement, day: int | None = None, note: str = "", how: str = "died"
) -> None:
    _depart(act, engagement, Retainer.Status.DEAD, how, day, note)
    record_deaths_against_party(act, engagement, engagement.retainer.heads)


def record_deaths_against_party(act: Draft, engagement: Engagement, deaths: int) -> None:
    """What deaths in a retinue do to the party's name. An animal's or a cart's does nothing."""
    if engagement.retainer.kind not in NOT_PEOPLE:
        rulings.raise_event(act, engagement, "death", deaths=deaths)
        reputation.count_a_death(act)


@action(Act.Kind.SERVICE)
def set_leave(
    act: Draft,
    engagement: Engagement,
    duty: Duty,
    day: int | None = None,
    until: int | None = None,
) -> None:
    """Begin or end a leave; or, with `until`, enter one that is over. Other leaves stand."""
    retainer, day = engagement.retainer, day_of_service(act, engagement, day)
    if duty == "serving":
        act.tell(f"{retainer} is back from leave{as_of_text(act, day)}")
    elif until is None:
        act.tell(f"{require_running(engagement).retainer} went on {duty}{as_of_text(act, day)}")
    else:
        act.tell(f"{retainer} was on {duty} from day {day} until day {until}")
    begins = None if duty == "serving" else duty
    wages.record(act, engagement, with_absence(retainer.facts, LEAVES, begins, day, until))


def _depart(
    act: Draft, engagement: Engagement, status: str, how: str, day: int | None, note: str
) -> None:
    act.tell(f"{engagement.retainer} {how}{as_of_text(act, day)}" + (f": {note}" if note else ""))
    end(act, require_running(engagement), how, day, note)
    rulings.close_on_leaving(act, engagement.retainer)
    act.change(engagement.retainer, status=status, absence="")
    if engagement.owed > 0:
        act.tell_gm(f"{engagement.employer} still owes {act.system.coinage.show(engagement.owed)}.")
    belongings.ask_about(act, engagement)


@action(Act.Kind.SERVICE)
def set_absence(act: Draft, engagement: Engagement, how: str) -> None:
    """Take one who still serves out of the party, or with an empty `how` bring them back."""
    act.rely_on(require_running(engagement), "ended")
    act.change(engagement.retainer, absence=how)
    rulings.review_absence(act, engagement.retainer)
    act.tell(f"{engagement.retainer} {how or 'is back with the party'}")
