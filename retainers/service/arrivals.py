"""The ways into service that take no offer: already serving, a transfer, a return."""

from collections.abc import Mapping
from typing import Any

from campaigns.acts import Draft
from retainers.loading import running
from retainers.loyalty import scores
from retainers.models import Engagement, Retainer
from retainers.pay import wages
from retainers.rulings import docket
from retainers.service import departures, engaging, sheets
from retainers.service.engaging import Post
from retainers.service.slots import Slots
from rules.blanks import Sheet
from rules.kinds import KINDS
from rules.refusal import Refusal
from rules.wages import during


def enlist(
    act: Draft,
    name: str,
    post: Post,
    kind: str = "retainer",
    sheet: Sheet | None = None,
    day: int | None = None,
    starting: Mapping[str, int] | None = None,
    prepaid_days: int = 0,
    **rest: Any,
) -> Retainer:
    """Add someone who already serves."""
    sheets.make_room(act, 1)
    if rest.get("heads", 1) > 1 and KINDS[kind].fills_slot and act.system.companies:
        raise Refusal("Each in a company has a slot and a die. Add them one at a time.", "heads")
    retainer = sheets.new_retainer(act, name, kind, sheet or {}, **rest)
    _announce(act, retainer, "entered the service of", post, day)
    engagement = engaging.engage(act, retainer, post, day, starting)
    if prepaid_days:
        if not post.terms.daily_wage(act.campaign.calendar):
            raise Refusal(
                "There is no wage by the day, week or month for a patron to prepay.", "wage"
            )
        until = engagement.began + prepaid_days
        wages.retime(
            act, engagement, during(engagement.stretches, engagement.began, until, prepaid=True)
        )
        act.tell(f"A patron has paid the ordinary wage until day {until}.")
    return retainer


def transfer(act: Draft, old: Engagement, post: Post, day: int | None = None) -> None:
    """What is owed stays with the old employer. Wounds, leave and absence carry over."""
    retainer = running(old).retainer
    if (post.employer.id, post.leader.id) == (old.employer_id, old.leader_id):
        raise Refusal(f"{retainer} serves {post.employer} already.", "employer")
    _announce(act, retainer, f"passed from {old.employer.mid_sentence} to", post, day)
    status, absence, duty = retainer.status, retainer.absence, old.stretches[-1].duty
    departures.end(act, old, "was transferred", day)
    new = engaging.engage(act, retainer, post, day)
    act.change(retainer, status=status, absence=absence)
    docket.carry_over(act, new)
    wages.amend(act, new, new.began, duty=duty)
    engaging.scale_pay(act, new, old.pay_percent, new.began)
    scores.rebase(act, new, old.basis, f"Passed to {post.leader}")


def rehire(act: Draft, old: Engagement, post: Post, day: int | None = None) -> None:
    """Take back one who left or died. Their scores and history carry on."""
    retainer = old.retainer
    if old.ended is None or retainer.engagement_id != old.id:
        raise Refusal(f"{retainer} is in service already.")
    if retainer.status == Retainer.Status.STEPPED_UP:
        raise Refusal(f"{retainer} is a player character now.")
    day = act.today if day is None else day
    if day < old.ended:
        raise Refusal(f"{retainer}’s last service ended on day {old.ended}.", "day")
    _announce(act, retainer, "returned to the service of", post, day)
    if retainer.status == Retainer.Status.DEAD:
        docket.close(act, retainer)
        act.change(retainer, hp=max(retainer.hp, 1))
    basis, new = old.basis, old
    if post.employer.id == old.employer_id:
        engaging.resume(act, old, post, day)
    else:
        new = engaging.engage(act, retainer, post, day)
    scores.rebase(act, new, basis, f"Rehired by {post.leader}")


def _announce(act: Draft, retainer: Retainer, verb: str, post: Post, day: int | None) -> None:
    act.tell(f"{retainer} {verb} {post.employer.mid_sentence}{engaging.dating(act, day)}")
    coinage = act.system.coinage
    upkeep = f", with {coinage.show(post.terms.upkeep)} a day in upkeep" * bool(post.terms.upkeep)
    if act.system.pays_wages:
        act.tell(f"The terms: {post.terms.describe(coinage)}{upkeep}.")
    act.insist(Slots.of(act).objections(retainer, post.leader))
    Slots.of(act).seat(retainer, post.leader)
