"""What a player asks of the GM: making a request, withdrawing it, and closing it with its cause.

A request's `text` and `answer` are read by its asker, so they are made of public facts alone.
"""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.dispatch import receiver

from campaigns.acts import Draft, action
from campaigns.acts.private import refresh_pages_of
from campaigns.acts.signals import finishing
from campaigns.models import Act, Campaign, Place
from retainers.actions.preconditions import SETTLED
from retainers.models import Employer, Engagement, Participant, Retainer, Ruling
from retainers.models.retainers import terms_from_json
from retainers.models.rulings import SIGNED_UP, RequestKind
from rules import limits
from rules.effects import Answer
from rules.kinds import NOT_PEOPLE
from rules.refusal import Refusal
from rules.system import System
from rules.terms import Terms

WITHDRAWN = "Withdrawn"

_YES_AND_NO = {
    RequestKind.OFFER: ("Hired", "No"),
    RequestKind.SEARCH: ("Search", "No"),
    RequestKind.ORDER: ("They do", "They won’t"),
    RequestKind.BONUS: ("Give it", "No"),
    RequestKind.RAISE: ("Raise it", "No"),
    RequestKind.DISMISSAL: ("Dismiss", "No"),
    RequestKind.SIGN_UP: ("Yes", "No"),
}


@action(Act.Kind.RULING)
def ask(
    act: Draft,
    kind: RequestKind,
    character: Employer,
    retainer: Retainer | None = None,
    place: Place | None = None,
    **terms: Any,
) -> Ruling:
    """Put a request to the GM in a character's name. `terms` are those of `RequestTerms`."""
    request = Ruling(
        request=kind,
        asker=act.member,
        employer=character,
        retainer=retainer,
        place=place,
        day=act.today,
        terms={name: value for name, value in terms.items() if value is not None},
        answers=[Answer(label=label).model_dump(mode="json") for label in _YES_AND_NO[kind]],
    )
    require_its_cause(act, request)
    request.text = _describe(act.system, request)
    _refuse_too_many(act, request)
    act.tell_gm(f"Asked of the GM: {character} {request.text}")
    return act.add(request)


def _refuse_too_many(act: Draft, new: Ruling) -> None:
    theirs = list(Ruling.of(act.campaign).standing_requests().filter(asker=act.member))
    if any(_is_the_same(each, new) for each in theirs):
        raise Refusal("You have asked that already. Withdraw it, to ask afresh.")
    if sum(each.open for each in theirs) >= limits.REQUESTS_WAITING:
        raise Refusal(
            f"Up to {limits.REQUESTS_WAITING} of your requests can wait at once. "
            "Withdraw one, or wait for the GM."
        )


def _is_the_same(one: Ruling, other: Ruling) -> bool:
    """Orders and searches can differ in their words. Of the rest, one at a time is enough."""
    facts = ["request", "employer_id", "retainer_id"]
    if one.request in (RequestKind.ORDER, RequestKind.SEARCH):
        facts.append("text")
    return all(getattr(one, name) == getattr(other, name) for name in facts)


@action(Act.Kind.RULING)
def withdraw(act: Draft, request: Ruling) -> None:
    if not request.stands:
        raise Refusal(SETTLED)
    close_request(act, request, WITHDRAWN)
    act.tell_gm(f"Withdrawn: {request.subject} {request.text}")


def close_request(act: Draft, request: Ruling, answer: str) -> None:
    act.change(request, open=False, answer=answer, closed_by_id=act.record.id)


def engagement_of(request: Ruling) -> Engagement:
    """The engagement of the retainer whom it is about."""
    assert request.retainer
    assert request.retainer.engagement
    request.retainer.engagement.retainer = request.retainer
    return request.retainer.engagement


def raised_terms(engagement: Engagement, request: Ruling) -> Terms:
    asked = request.terms
    return replace(
        engagement.terms, wage=asked["wage"], per=asked["per"], share=Fraction(asked["share"])
    )


def _describe(system: System, request: Ruling) -> str:
    """It continues a sentence that the character's name opens."""
    terms, whom = request.terms, request.retainer
    match request.request:
        case RequestKind.ORDER:
            return f"asks {whom} to “{terms['words']}”."
        case RequestKind.OFFER:
            whose = " for the party" if terms.get("for_party") else ""
            heads = f"{terms['heads']:,} of " if "heads" in terms else ""
            pay = f", at {terms_from_json(terms).describe(system.coinage)}" if system.pay else ""
            text = f"offers to hire {heads}{whom}{whose}{pay}."
        case RequestKind.SEARCH:
            recruiting = system.recruiting
            sought = f", for {recruiting.jobs[terms['job']].label}" if terms["job"] else ""
            source = recruiting.sources[terms["source"]].label
            text = f"asks for a search in {request.place}: {source}{sought}."
        case RequestKind.BONUS:
            text = f"offers {whom} a bonus of {system.coinage.show(terms['amount'])}."
        case RequestKind.RAISE:
            raised = raised_terms(engagement_of(request), request)
            text = f"offers {whom} a raise, to {raised.describe(system.coinage)}."
        case RequestKind.DISMISSAL:
            text = f"proposes to dismiss {whom}."
        case _:
            text = "signs up for the next expedition."
    return f"{text} “{terms['words']}”" if terms.get("words") else text


def require_its_cause(act: Draft, request: Ruling) -> None:
    """Refuse a request that makes no sense as things stand."""
    if fault := _fault(act, request):
        raise Refusal(fault)


def _fault(act: Draft, request: Ruling) -> str | None:
    assert request.employer
    character = act.latest(request.employer)
    if character.fate:
        return f"{character} has {character.fate}."
    if request.request == RequestKind.SEARCH:
        return _fault_of_search(act, request)
    if not request.retainer:
        return None
    retainer = act.latest(request.retainer)
    if request.request != RequestKind.OFFER:
        return _fault_of_service(act, request, retainer)
    if retainer.status != Retainer.Status.CANDIDATE or not retainer.revealed:
        return f"{retainer} is no longer looking for work."
    if request.terms.get("heads", 1) > retainer.heads:
        return f"There are only {retainer.heads:,} of {retainer}."
    return None


def _fault_of_search(act: Draft, request: Ruling) -> str | None:
    assert request.place
    recruiting, place, source = (
        act.system.recruiting,
        act.latest(request.place),
        request.terms["source"],
    )
    size = recruiting.size_of(place.size, place.large)
    if source in recruiting.sources and request.terms["job"] in recruiting.jobs_at(source, size):
        return None
    return f"Nobody is to be found that way in {place}."


def _fault_of_service(act: Draft, request: Ruling, retainer: Retainer) -> str | None:
    served = act.latest(retainer.engagement) if retainer.engagement else None
    has_changed_hands = act.was(retainer, "engagement") != retainer.engagement_id
    if (
        not served
        or served.ended is not None
        or request.employer_id not in (served.employer_id, served.leader_id)
        or (has_changed_hands and not act.record.is_undo)
    ):
        return f"{retainer} is no longer in that service."
    if retainer.kind in NOT_PEOPLE and request.request != RequestKind.DISMISSAL:
        return f"That would mean nothing to {retainer}."
    if request.request != RequestKind.RAISE:
        return None
    if not act.system.pay:
        return "This game has no wages."
    raised = raised_terms(served, request)
    if raised.from_cut and raised.share > 1:
        return "A share of the employer’s cut can’t pass 100%."
    if not raised.improves_on(served.terms, act.campaign.calendar):
        now = served.terms.describe(act.system.coinage)
        return f"{retainer} has {now}. Raise the wage or the share, and lower neither."
    return None


@receiver(finishing)
def keep_requests_true(act: Draft, **signal: Any) -> None:
    """Whatever path an act took, close the requests that it has settled, and tell their askers."""
    has_new_rules = bool(act.changed(Campaign, "house_json"))
    went = {each.employer_id for each in act.added(Participant)} - {None}
    reopened = [each for each in act.changed(Ruling, "open", "answer") if each.stands]
    # Undoing a change of rules puts back the requests that stood under the old ones.
    is_restored = has_new_rules and act.record.is_undo
    if not is_restored and (has_new_rules or went or reopened or _may_have_ended_a_cause(act)):
        stored = Ruling.of(act.campaign).standing_requests().with_subjects()
        for request in dict.fromkeys([*map(act.own, stored), *reopened]):
            if request.stands and not request.voided:
                _review(act, request, request.employer_id in went, has_new_rules)
    touched = [*act.added(Ruling), *act.changed(Ruling, "open", "answer", "text", "voided")]
    refresh_pages_of(act, (each.asker_id for each in touched if each.request))


def _may_have_ended_a_cause(act: Draft) -> bool:
    return bool(
        act.changed(Retainer, "status", "revealed", "engagement", "kind", "heads")
        or act.changed(Engagement, "ended", "leader", "wage", "per", "share", "from_cut")
        or act.changed(Employer, "fate")
        or act.changed(Place, "size", "large")
    )


def _review(act: Draft, request: Ruling, has_set_out: bool, has_new_rules: bool) -> None:
    if request.request == RequestKind.SIGN_UP and has_set_out:
        close_request(act, request, "Set out")
    elif _fault(act, request):
        close_request(act, request, "")
    elif has_new_rules and request.answer != SIGNED_UP:
        act.change(request, text=_describe(act.system, request))
