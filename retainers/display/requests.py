"""Requests, as their asker sees them and as the GM does."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.utils.http import urlencode

from campaigns.models import Campaign, Membership
from campaigns.web.links import link
from retainers.actions import granting, loyalty, offers, requests
from retainers.models import Ruling
from retainers.models.rulings import RequestKind, RulingQuerySet
from rules.capabilities.recruiting import Search
from rules.wording import percent

ANSWERS_LISTED = 10
LAPSED = "Events have overtaken it"


class OwnRequest(NamedTuple):
    """A request, for its asker. `answer` is empty while it waits."""

    id: UUID
    kind: str
    day: int
    retainer_id: UUID | None
    text: str
    answer: str
    can_withdraw: bool


class RollButton(NamedTuple):
    key: str
    label: str
    chance: str


class RequestOptions(NamedTuple):
    """What the GM has besides yes and no. `form_url` leads to the full form, if there is one."""

    rolls: tuple[RollButton, ...] = ()
    form_url: str = ""
    roll_url: str = ""
    price: str = ""
    objections: tuple[str, ...] = ()


def asked_by(member: Membership) -> RulingQuerySet:
    """One who only looks has asked nothing."""
    theirs = Ruling.of(member.campaign).requests().filter(asker=member.id)
    return theirs.none() if member.looking_at else theirs.select_related("employer")


def own_request(request: Ruling) -> OwnRequest:
    return OwnRequest(
        id=request.id,
        kind=request.request,
        day=request.day,
        retainer_id=request.retainer_id,
        text=f"{request.subject} {request.text}",
        answer="" if request.open else request.answer or LAPSED,
        can_withdraw=request.stands,
    )


def own_requests(member: Membership) -> list[OwnRequest]:
    """Those that stand, and then those that were settled last."""
    theirs = asked_by(member)
    settled = theirs.last_settled_first()[:ANSWERS_LISTED]
    found = dict.fromkeys([*theirs.standing_requests().reverse(), *settled])
    return [own_request(each) for each in found]


def news_by_retainer(member: Membership) -> dict[UUID | None, list[OwnRequest]]:
    """For each retainer's card: the requests that wait, and today's latest if it is answered."""
    news: dict[UUID | None, list[OwnRequest]] = {}
    for each in own_requests(member):
        theirs = news.setdefault(each.retainer_id, [])
        is_fresh = each.day == member.campaign.today and not any(one.answer for one in theirs)
        if each.can_withdraw or (is_fresh and each.answer != requests.WITHDRAWN):
            theirs.append(each)
    return news


def options_by_id(campaign: Campaign, ids: list[UUID]) -> dict[UUID, RequestOptions]:
    found = Ruling.of(campaign).filter(pk__in=ids).with_subjects() if ids else ()
    return {each.id: _options(campaign, each) for each in found}


def _options(campaign: Campaign, request: Ruling) -> RequestOptions:
    form = link("grant_request", campaign, request.id)
    roll = link("roll_for_request", campaign, request.id)
    match request.request:
        case RequestKind.OFFER:
            return _of_an_offer(campaign, request)._replace(form_url=form, roll_url=roll)
        case RequestKind.ORDER:
            rolls = tuple(_checks(campaign, request))
            return RequestOptions(rolls, f"{form}?check={rolls[0].key}" if rolls else "", roll)
        case RequestKind.SEARCH:
            query = urlencode({"source": request.terms["source"]})
            return RequestOptions(form_url=f"{form}?{query}", price=_price(campaign, request))
        case RequestKind.SIGN_UP:
            return RequestOptions()
    return RequestOptions(form_url=form)


def _of_an_offer(campaign: Campaign, request: Ruling) -> RequestOptions:
    assert request.retainer
    post = granting.offered_post(campaign, request)
    objections = tuple(offers.objections(campaign, request.retainer, post, {}))
    if not (prepared := offers.prepare(campaign, request.retainer, post, {})):
        return RequestOptions(objections=objections)
    accepts = sum((each.odds for each in prepared.chances() if each.tone == "good"), Fraction())
    roll = RollButton(granting.HIRING_ROLL, "Hiring roll", percent(accepts))
    return RequestOptions((roll,), objections=objections)


def _checks(campaign: Campaign, request: Ruling) -> Iterator[RollButton]:
    served = requests.engagement_of(request)
    for check in granting.checks_for_order(campaign.system, served):
        chance = loyalty.prepare(campaign, check, served, {}).chance_of_passing
        yield RollButton(check.key, check.label, percent(chance))


def _price(campaign: Campaign, request: Ruling) -> str:
    assert request.place
    recruiting, terms = campaign.system.recruiting, request.terms
    size = recruiting.size_of(request.place.size, request.place.large)
    plan = recruiting.plan(Search(terms["source"], size, terms["job"]))
    price = plan.price(campaign.system.coinage)
    return f"{plan.save.label} save or {price}" if plan.save and price else price
