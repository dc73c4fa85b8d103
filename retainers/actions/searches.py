"""Searching a place for candidates."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Place
from retainers.actions import ledger, sheets
from retainers.actions.candidates import new_candidate
from retainers.models import Employer, Item, Retainer
from rules.capabilities.recruiting import Search
from rules.items import as_text
from rules.people import Personality
from rules.searches import WEEKS, SearchPlan, SearchResult
from rules.wording import join_names, pluralize

REMEMBERED = 60
"""How many of the latest retainers a new applicant is made to differ from."""


def prepare(
    campaign: Campaign,
    place: Place,
    source: str,
    job: str = "",
    payer: Employer | None = None,
    cost: int | None = None,
    weeks: int = WEEKS,
) -> tuple[Search, SearchPlan]:
    """What a search would roll. A `cost` is the GM's price in place of the game's."""
    recruiting = campaign.system.recruiting
    party = [each.sheet for each in Employer.of(campaign).in_play() if not each.is_party]
    seeker = payer.sheet if payer and not payer.is_party else None
    asked = Search(source, recruiting.size_of(place.size, place.large), job, party, seeker, weeks)
    plan = recruiting.plan(asked)
    return asked, plan if cost is None else replace(plan, cost=cost, fee=None)


@action(Act.Kind.HIRING)
def search(
    act: Draft,
    place: Place,
    source: str,
    job: str = "",
    payer: Employer | None = None,
    cost: int | None = None,
    weeks: int = WEEKS,
    dice: Mapping[str, Sequence[int] | None] | None = None,
) -> list[Retainer]:
    """Look for candidates, who stay hidden from the players until they are revealed.

    `dice` has real dice for any of the plan's rolls. With no `payer`, nothing is paid.
    """
    recruiting, coinage = act.system.recruiting, act.system.coinage
    asked, plan = prepare(act.campaign, place, source, job, payer, cost, weeks)
    result = plan.roll(act.rng, dice or {}, coinage, act.campaign.calendar.week)
    turnout = recruiting.turnout(asked, result, recruiting.generator(act.rng, _met(act.campaign)))
    sheets.check_retainer_limit(act, len(turnout))
    found = [
        new_candidate(
            act,
            place,
            kind=each.kind,
            sheet=each.sheet,
            asks=each.asks,
            starts=dict(each.scores),
            heads=each.heads,
            arrives=act.today + wait if wait else None,
            **each.personality._asdict(),
        )
        for wait, each in turnout
    ]
    label = recruiting.sources[source].label
    _report(act, place, result, found)
    sought = f", for {recruiting.jobs[job].label}" if job else ""
    act.tell_gm(" ".join([f"{label}{sought}.", *result.working]))
    if payer and result.price:
        memo = "Looking for hired help"
        ledger.post(act, "expense", result.price, payer, outsider=place.name, memo=memo)
        act.tell(f"{payer} paid {coinage.show(result.price)} to look for hired help in {place}")
    return found


def _met(campaign: Campaign) -> str:
    texts = [name for name in Personality._fields if name != "gear"]
    latest = list(Retainer.of(campaign).reverse()[:REMEMBERED].values_list("id", *texts))
    held = Item.of(campaign).by_holder([pk for pk, *_ in latest])
    gear = [as_text((item.name, item.count) for item in theirs) for theirs in held.values()]
    return "\n".join(text[:500] for text in chain(gear, *(row[1:] for row in latest)))


def _report(act: Draft, place: Place, result: SearchResult, found: Sequence[Retainer]) -> None:
    if not found:
        act.tell_gm(f"Nobody turned up in {place}")
        return
    later = [f"{heads:,} on day {act.today + wait}" for wait, heads in result.arrivals if wait]
    verb = "will come to" if later else "turned up in"
    act.tell_gm(f"{pluralize(result.heads, 'candidate')} {verb} {place}")
    if later:
        act.tell_gm(f"They arrive: {join_names(later)}.")
    names = join_names(list(dict.fromkeys(each.name for each in found)), 6)
    if sum(each.heads for each in found) < result.heads:
        names = f"{len(found)} of them stand out: {names}"
    act.tell_gm(f"{names}.")
