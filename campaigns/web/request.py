"""Types for the requests that the view decorators pass on."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from campaigns.acts import Draft
from campaigns.models import Campaign, Membership, User


class SignedInRequest(HttpRequest):
    """A request from a user who is signed in."""

    user: User


class TableRequest(SignedInRequest):
    """A request from a member of a campaign."""

    htmx: HtmxDetails
    member: Membership
    campaign: Campaign
    act: Draft | None


class ActRequest(TableRequest):
    """A POST that is being carried out, with the campaign locked."""

    act: Draft
