from django import template

from campaigns import sightings
from campaigns.models import Membership

register = template.Library()


@register.filter
def known_links(member: Membership) -> str:
    """In words, the links that would be revoked if this member left."""
    return sightings.describe(sightings.known_to(member))
