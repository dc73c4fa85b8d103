"""Entering service, and the terms of it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.acts import Draft
from campaigns.prepared import prepared
from retainers.loading import running
from retainers.loyalty import scores
from retainers.models import Employer, Engagement, Retainer
from retainers.pay import wages
from rules.refusal import Refusal
from rules.terms import Terms
from rules.wages import Stretch, amended, begun


@dataclass(frozen=True)
class Post:
    """A place in someone's service. `leader` lends the CHA and the slot."""

    employer: Employer
    leader: Employer
    terms: Terms


def engage(
    act: Draft,
    retainer: Retainer,
    post: Post,
    day: int | None = None,
    starting: Mapping[str, int] | None = None,
) -> Engagement:
    """Begin service. The caller has heard the game's objections, and tells the journal."""
    day = act.today if day is None else day
    employer, terms = post.employer, post.terms
    first = Stretch(
        day,
        heads=retainer.heads,
        employer_away=employer.away,
        **wages.rates(terms, act.campaign.calendar),
    )
    engagement = Engagement(
        retainer=retainer,
        employer=employer,
        leader=post.leader,
        began=day,
        basis=act.system.starting_scores(post.leader.sheet),
        **asdict(terms),
    )
    act.add(engagement)
    _take_up(act, engagement)
    wages.retime(act, engagement, [first])
    scores.open_scores(act, engagement, starting)
    return engagement


def resume(act: Draft, engagement: Engagement, post: Post, day: int) -> None:
    """Take up an ended engagement again, with its debt, and with nothing earned in between."""
    assert engagement.ended is not None
    timeline = amended(engagement.stretches, engagement.ended, duty="unpaid leave")
    timeline = amended(
        timeline,
        day,
        duty="serving",
        heads=engagement.retainer.heads,
        percent=100,
        employer_away=post.employer.away,
        **wages.rates(post.terms, act.campaign.calendar),
    )
    reopened = {
        "ended": None,
        "ending": "",
        "ending_note": "",
        "leader": post.leader,
        "pay_percent": 100,
    }
    act.change(engagement, **reopened, **asdict(post.terms))
    _take_up(act, engagement)
    wages.retime(act, engagement, timeline)
    scores.open_scores(act, engagement)


def _take_up(act: Draft, engagement: Engagement) -> None:
    retainer = engagement.retainer
    act.rely_on(retainer, "revealed")
    for employer in (engagement.employer, engagement.leader):
        act.rely_on(employer, "away")
        act.rely_on(employer, "fate")
    act.rely_on(act.campaign, "calendar_json")
    act.change(
        retainer,
        engagement=engagement,
        status=Retainer.Status.SERVING,
        revealed=True,
        absence="",
        stance="",
        takes_share=retainer.takes_share or engagement.share > 0,
    )


def change_terms(
    act: Draft,
    engagement: Engagement,
    terms: Terms,
    day: int | None = None,
    pay_percent: int | None = None,
    generous: bool | None = None,
) -> None:
    retainer = running(engagement).retainer
    day = checked_day(act, engagement, day)
    if terms.share > engagement.share:
        act.change(retainer, takes_share=True)
    act.change(engagement, **asdict(terms))
    act.rely_on(act.campaign, "calendar_json")
    wages.amend(act, engagement, day, **wages.rates(terms, act.campaign.calendar))
    if generous is not None:
        act.change(engagement, generous=generous)
    act.tell(f"{retainer} now serves for {terms.describe(act.system.coinage)}{dating(act, day)}")
    if pay_percent and pay_percent != engagement.pay_percent:
        scale_pay(act, engagement, pay_percent, day)
        act.tell(f"{act.system.pay_scales[engagement.pay_percent]} applies.")


def scale_pay(act: Draft, engagement: Engagement, percent: int, day: int) -> None:
    act.change(engagement, pay_percent=percent)
    wages.amend(act, engagement, day, percent=percent)


@prepared
def _clashing(retainer: UUID, besides: UUID, began: int) -> QuerySet[Engagement]:
    earlier = Engagement.objects.filter(retainer=retainer, ended__gt=began).exclude(pk=besides)
    return earlier.order_by("-rank")[:1]


def redate(act: Draft, engagement: Engagement, began: int, ended: int | None = None) -> None:
    """Correct the first and last day of the latest engagement, and post the difference."""
    retainer = engagement.retainer
    if engagement.ended is not None:
        ended = engagement.ended if ended is None else ended
        if ended < began:
            raise Refusal(f"Service can’t end before it began, on day {began}.", "ended")
        act.change(engagement, ended=ended)
    for clash in _clashing(retainer.id, engagement.id, began):
        raise Refusal(f"{retainer} served {clash.employer} until day {clash.ended}.", "began")
    owed = engagement.owed
    act.change(engagement, began=began)
    wages.retime(act, engagement, begun(engagement.stretches, began))
    until = "" if engagement.ended is None else f" to day {engagement.ended}"
    act.tell(f"{retainer}’s service now runs from day {began}{until}")
    if difference := engagement.owed - owed:
        more = "more" if difference > 0 else "less"
        act.tell(f"{act.system.coinage.show(abs(difference))} {more} was earned.")


def checked_day(act: Draft, engagement: Engagement, day: int | None) -> int:
    """A day within the engagement. None is today."""
    if day is not None and not engagement.began <= day <= act.today:
        raise Refusal(f"Choose a day from {engagement.began}, when service began, to today.", "day")
    return act.today if day is None else day


def dating(act: Draft, day: int | None) -> str:
    return "" if day in (None, act.today) else f", as of day {day}"
