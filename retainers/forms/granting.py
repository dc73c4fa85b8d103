"""The GM's own form for what a player has asked, filled in with their terms."""

from fractions import Fraction
from typing import Any, NamedTuple

from campaigns.models import Campaign
from campaigns.web.forms import ActForm
from retainers.actions import granting, requests
from retainers.actions.preconditions import require_waiting
from retainers.forms.loyalty import CheckForm
from retainers.forms.offers import OfferForm
from retainers.forms.pay import BonusForm
from retainers.forms.searches import SearchForm
from retainers.forms.service import ChangeTermsForm, DismissForm
from retainers.models import Ruling
from retainers.models.rulings import RequestKind
from rules.refusal import Refusal


class FullForm(NamedTuple):
    form: type[ActForm]
    about: object
    initial: dict[str, Any]


def full_form(campaign: Campaign, request: Ruling) -> FullForm:
    require_waiting(request)
    terms, character = request.terms, str(request.employer_id)
    match request.request:
        case RequestKind.OFFER:
            employer = granting.offered_post(campaign, request).employer
            who = {"employer": str(employer.id), "leader": character}
            heads = {"heads": terms["heads"]} if "heads" in terms else {}
            return FullForm(OfferForm, request.retainer, who | heads | _pay(terms))
        case RequestKind.SEARCH:
            return FullForm(SearchForm, request.place, {"job": terms["job"], "payer": character})
        case RequestKind.ORDER:
            return FullForm(CheckForm, [requests.engagement_of(request)], {})
        case RequestKind.BONUS:
            return FullForm(BonusForm, requests.engagement_of(request), {"amount": terms["amount"]})
        case RequestKind.RAISE:
            return FullForm(ChangeTermsForm, requests.engagement_of(request), _pay(terms))
        case RequestKind.DISMISSAL:
            return FullForm(DismissForm, requests.engagement_of(request), {})
    raise Refusal("This needs only a yes or a no.")


def _pay(terms: dict[str, Any]) -> dict[str, Any]:
    return {"wage": terms["wage"], "per": terms["per"], "share": Fraction(terms["share"])}
