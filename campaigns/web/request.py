"""Types for the requests that the view decorators pass on."""

from collections.abc import Callable

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from campaigns.acts import Draft
from campaigns.models import Campaign, Membership, User


class SignedInRequest(HttpRequest):
    """A request from a user who is signed in."""

    user: User


class MemberRequest(SignedInRequest):
    """A request from a member of a campaign."""

    htmx: HtmxDetails
    member: Membership
    campaign: Campaign
    act: Draft | None
    form_handler: Callable[..., None]
    """Set only by the API, which runs a page's view and then deals with its form itself."""


class ActRequest(MemberRequest):
    """A POST that is being carried out, with the campaign locked."""

    act: Draft
